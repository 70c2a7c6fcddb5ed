"""Who has a seat at a fight, and what the seats have asked of the GM.

These rows are a stream of their own. They are outside the hash chain, and no export or fork carries them.
"""

import secrets
from typing import Literal

import msgspec
from msgspec import Struct

from phasekeeper.store.application import StoredRow
from phasekeeper.store.database import Conflict
from phasekeeper.store.records import Damaged
from phasekeeper.store.stream import Stream

TOPIC = "seating.1"
TRIES = 5


class LinkIssued(Struct, frozen=True, tag=True):
    """It takes the place of the seat's last link."""

    seat: str
    secret: str


class HandedOver(Struct, frozen=True, tag=True):
    who: str
    seat: str


class ApprovalSwitched(Struct, frozen=True, tag=True):
    on: bool


class Asked(Struct, frozen=True, tag=True):
    """A command that waits for the GM. It takes the place of the seat's last one."""

    seat: str
    tap: str
    command: str
    after: int  # the entry that it was made against


class Answered(Struct, frozen=True, tag=True):
    request: Asked
    outcome: Literal["played", "declined", "withdrawn"]


Change = LinkIssued | HandedOver | ApprovalSwitched | Asked | Answered

_decode = msgspec.json.Decoder(Change).decode


class Seating:
    def __init__(self, fight: Stream) -> None:
        self._stream = Stream(fight.database, f"{fight.id}/seats")
        self.version = 0
        self.secrets: dict[str, str] = {}  # by seat
        self.handed: dict[str, str] = {}  # combatants who are played from another's seat
        self.approving = False
        self.requests: dict[str, Asked] = {}  # by seat, the oldest first
        self.declined: dict[str, Asked] = {}  # by seat, until it asks again

    def refresh(self) -> bool:
        """Take in what other processes have added, and say whether there was any."""
        before = self.version
        for row in self._stream.rows(before + 1):
            try:
                self._apply(_decode(row.state))
            except (msgspec.DecodeError, UnicodeError):
                # It may be the row that revoked a link, so it cannot be passed over.
                raise Damaged("This fight's seats cannot be read. Go on in a fork, which has new ones.") from None
            self.version = row.originator_version
        return self.version != before

    def add(self, change: Change) -> None:
        for tries_left in reversed(range(TRIES)):
            self.refresh()
            row = StoredRow(self._stream.id, self.version + 1, TOPIC, msgspec.json.encode(change))
            try:
                self._stream.database.save([row])
                break
            except Conflict:
                if not tries_left:
                    raise
        self.refresh()

    def issue(self, seat: str) -> None:
        self.add(LinkIssued(seat, secrets.token_urlsafe(16)))

    def seat_with(self, secret: str) -> str | None:
        given = secret.encode(errors="replace")
        return next((seat for seat, own in self.secrets.items() if secrets.compare_digest(own.encode(), given)), None)

    def _apply(self, change: Change) -> None:
        match change:
            case LinkIssued(seat, secret):
                self.secrets[seat] = secret
                self.requests.pop(seat, None)
            case HandedOver(who, seat):
                self.handed[who] = seat
            case ApprovalSwitched(on):
                self.approving = on
            case Asked(seat):
                self.declined.pop(seat, None)
                self.requests.pop(seat, None)
                self.requests[seat] = change
            case Answered(request, outcome) if self.requests.get(request.seat) == request:
                del self.requests[request.seat]
                if outcome == "declined":
                    self.declined[request.seat] = request
