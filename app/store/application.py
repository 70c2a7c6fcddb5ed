"""The eventsourcing application, taught to store msgspec bytes."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from hashlib import sha256
from itertools import chain
from typing import Any, cast

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import (
    AggregateRecorder,
    EventStore,
    InfrastructureFactory,
    Mapper,
    Recording,
    StoredEvent,
)
from eventsourcing.utils import Environment, EnvType
from msgspec import Struct

from phasekeeper.domain.entries import FORMAT
from phasekeeper.domain.games import RULESETS, of_games
from phasekeeper.domain.timeline import Fight

ENTRY, LISTING, EXPORT = f"entry.{FORMAT}", f"listing.{FORMAT}", "export"

# Raise this when the shape of any state changes. Older snapshots are then ignored and made again.
SNAPSHOT_VERSION = 4

STREAMING_PAGE = 500


class StoredRow(Struct, frozen=True, gc=False):
    """What the library calls a domain event."""

    originator_id: str
    originator_version: int
    topic: str
    state: bytes


class Snapshot(Struct, frozen=True):
    originator_id: str
    originator_version: int
    fight: Fight


class RowMapper(Mapper[str]):
    """The stock mapper imports a class named in each row. Ours trusts a row with nothing."""

    def to_stored_event(self, domain_event: DomainEventProtocol[str]) -> StoredEvent:
        row = cast(StoredRow, domain_event)
        return StoredEvent(row.originator_id, row.originator_version, row.topic, row.state)

    def to_domain_event(self, stored_event: StoredEvent) -> StoredRow:
        state = stored_event.state
        if not isinstance(state, bytes):  # SQLite lets a hand-edited row hold text, or nothing
            state = str(state).encode()  # type: ignore[unreachable,unused-ignore]
        return StoredRow(str(stored_event.originator_id), stored_event.originator_version, stored_event.topic, state)


class StoredRows(EventStore[str]):
    """The stock store reads a whole stream into memory. This one reads it a page at a time."""

    def get(
        self,
        originator_id: str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Iterator[StoredRow]:
        if limit or desc:
            found = self.recorder.select_events(originator_id, gt=gt, lte=lte, desc=desc, limit=limit or STREAMING_PAGE)
            return cast(Iterator[StoredRow], map(self.mapper.to_domain_event, found))
        return chain.from_iterable(self.pages(originator_id, gt or 0, lte))

    def pages(self, stream: str, after: int, last: int | None) -> Iterator[Sequence[StoredRow]]:
        while page := self.page(stream, after, last):
            yield page
            if len(page) < STREAMING_PAGE:
                return
            after = page[-1].originator_version

    def page(self, stream: str, after: int, last: int | None) -> Sequence[StoredRow]:
        return list(self.get(stream, gt=after, lte=last, limit=STREAMING_PAGE))

    def one(self, stream: str, version: int) -> StoredRow | None:
        return next(self.get(stream, gt=version - 1, lte=version, limit=1), None)


class Snapshots(EventStore[str]):
    """A disposable cache. A snapshot is passed over if it is damaged, of another version, or of another log.

    Its topic names its game.
    """

    def __init__(self, mapper: Mapper[str], recorder: AggregateRecorder, entries: StoredRows) -> None:
        super().__init__(mapper, recorder)
        self._entries = entries

    def put(self, domain_events: Sequence[DomainEventProtocol[str]], **kwargs: Any) -> list[Recording[str]]:
        rows = []
        for snapshot in cast(Sequence[Snapshot], domain_events):
            stream, version = snapshot.originator_id, snapshot.originator_version
            rules, body = snapshot.fight.state.rules, msgspec.json.encode(snapshot.fight)
            rows.append(
                StoredRow(f"{stream}/{SNAPSHOT_VERSION}", version, rules, self._seal(stream, version, body) + body)
            )
        return super().put(rows, **kwargs)

    def get(
        self,
        originator_id: str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Iterator[Snapshot]:
        """The newest sound snapshot up to `lte`, which is all that the library's Repository asks for."""
        stream = f"{originator_id}/{SNAPSHOT_VERSION}"
        while row := cast(StoredRow | None, next(super().get(stream, gt=gt, lte=lte, desc=True, limit=1), None)):
            if fight := self._sound(originator_id, row):
                yield Snapshot(originator_id, fight.version, fight)
                return
            lte = row.originator_version - 1

    def _seal(self, stream: str, version: int, body: bytes) -> bytes:
        """Covers the entry too, whose own hash covers all before it."""
        entry = self._entries.one(stream, version)
        return sha256((entry.state if entry else b"") + body).digest()

    def _sound(self, stream: str, row: StoredRow) -> Fight | None:
        seal, body = row.state[:32], row.state[32:]
        if row.topic not in RULESETS or seal != self._seal(stream, row.originator_version, body):
            return None
        try:
            fight = _fight_decoder(row.topic)(body)
        except msgspec.DecodeError:
            return None
        return fight if fight.version == row.originator_version else None


@cache
def _fight_decoder(rules: str) -> Callable[[bytes], Fight]:
    return msgspec.json.Decoder(of_games(Fight, rules)).decode


def settings(**more: str) -> Environment:
    """All that the library is told. By itself it would read os.environ, where a stray variable could do anything."""
    return Environment(Fights.name, {"IS_SNAPSHOTTING_ENABLED": "y", "ORIGINATOR_ID_TYPE": "text", **more})


class Fights(Application[str]):
    name = "phasekeeper"  # names the tables in PostgreSQL
    events: StoredRows
    snapshots: Snapshots

    def __init__(self, factory: InfrastructureFactory[Any]) -> None:
        self.factory = factory
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        return self.factory.env

    def construct_factory(self, env: Environment) -> InfrastructureFactory[Any]:
        return self.factory

    def construct_mapper(self) -> RowMapper:
        return RowMapper(self.construct_transcoder())

    def construct_event_store(self) -> StoredRows:
        return StoredRows(self.mapper, self.recorder)

    def construct_snapshot_store(self) -> Snapshots:
        return Snapshots(self.mapper, self.factory.aggregate_recorder(purpose="snapshots"), self.events)
