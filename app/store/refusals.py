"""Refusals that hung on the engine's dice. Each waits beside the snapshots until its maker next takes that action."""

from collections import Counter
from collections.abc import Collection

from phasekeeper.store.application import StoredRow
from phasekeeper.store.stream import Stream

REFUSED, COUNTED = "refused", "counted"


class Refusals:
    """Read afresh for each command, since another process may have sent the last."""

    def __init__(self, stream: Stream) -> None:
        self._database, self._id = stream.database, f"{stream.id}/refusals"
        with self._database.guarded():
            rows = self._database.app.snapshots.recorder.select_events(self._id)
        self._rows, self._waiting = len(rows), Counter[bytes]()
        for row in rows:
            self._waiting[row.state] = self._waiting[row.state] + 1 if row.topic == REFUSED else 0

    def of(self, actions: Collection[str]) -> int:
        return max((self._waiting[each.encode()] for each in actions), default=0)

    def add(self, actions: Collection[str]) -> None:
        self._note(REFUSED, actions)

    def clear(self, actions: Collection[str]) -> None:
        self._note(COUNTED, [each for each in actions if self._waiting[each.encode()]])

    def _note(self, topic: str, actions: Collection[str]) -> None:
        for each in actions:
            self._rows += 1
            self._database.note(StoredRow(self._id, self._rows, topic, each.encode()))
