"""Where the seats' commands come in: each is played at once, refused, or left for the GM."""

from collections import OrderedDict
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from phasekeeper.domain.entries import Disputed, Played, Ruled
from phasekeeper.domain.fight import Contest
from phasekeeper.domain.rulebook import LOG, STORE, BadInput, Refusal
from phasekeeper.domain.state import PARTY
from phasekeeper.domain.step import Instruction, Step
from phasekeeper.language.preview import trial_on
from phasekeeper.projections.players.chronicle import Chronicle
from phasekeeper.seats.games import KITS
from phasekeeper.seats.seat import Seat
from phasekeeper.session import Reply, Session
from phasekeeper.store.database import Conflict
from phasekeeper.store.seating import Answered, Asked, Seating
from phasekeeper.text import tidy

TAPS_KEPT = 1000
STALE = "The fight has moved on since you chose that, so this tap did nothing. Look again, then choose."


class Tap(Struct, frozen=True, forbid_unknown_fields=True):
    id: Annotated[str, Meta(pattern=r"^[\w-]{1,64}$")]
    after: Annotated[int, Meta(ge=1)]  # the last entry that the player's page had
    command: str
    ask: bool = False  # for the GM's permission


class Outcome(Struct, frozen=True, omit_defaults=True):
    """All that a seat is answered. What happened reaches it as it reaches everyone, in the players' log."""

    status: Literal["played", "waiting", "refused", "stale"]
    message: str = ""
    rule: str = ""
    may_ask: bool = False


class Desk:
    """Use it from one thread at a time. The server and the GM's screen each have their own, and meet in the store."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.seating = Seating(session.history.stream)
        self._answered: OrderedDict[tuple[str, str], Outcome] = OrderedDict()

    def places(self) -> dict[str, list[str]]:
        """Each seat with its combatants. It has the name of one of the party."""
        found: dict[str, list[str]] = {}
        for who, each in self.session.state.combatants.items():
            if each.sheet.side == PARTY:
                found.setdefault(self.seating.handed.get(who, who), []).append(who)
        return found

    def secrets(self) -> dict[str, str]:
        """By seat. One that has none yet is given it."""
        self.seating.refresh()
        for name in self.places():
            if name not in self.seating.secrets:
                self.seating.issue(name)
        return {name: self.seating.secrets[name] for name in self.places()}

    def seat(self, name: str) -> Seat:
        grammar = KITS[self.session.state.rules].grammar
        return Seat(self.session.history, name, self.places().get(name, ()), grammar)

    def send(self, name: str, tap: Tap) -> Outcome:
        """Raises `Refusal` only if the store fails, in words that are not for players."""
        if (name, tap.id) not in self._answered:
            try:
                outcome = self._take(name, tap)
            except Conflict:
                outcome = self._take(name, tap)  # which now meets what the other writer did
            self._answered[name, tap.id] = outcome
            if len(self._answered) > TAPS_KEPT:
                self._answered.popitem(last=False)
        return self._answered[name, tap.id]

    def withdraw(self, name: str) -> None:
        self.seating.refresh()
        if request := self.seating.requests.get(name):
            self.seating.add(Answered(request, "withdrawn"))

    def fault(self, request: Asked) -> Refusal | None:
        """For the GM: why it cannot be played as it is."""
        try:
            draft = Step(self.session.history.fight.next_entry, self._instruction(request))
        except Refusal as refusal:
            return refusal
        return next(iter(trial_on(self.session.state, draft).breaches), None)

    def grant(self, request: Asked, reason: str = "") -> Reply:
        """`reason` is the GM's permission. Raises `Refusal` if it is not played."""
        self.seating.refresh()
        if self.seating.requests.get(request.seat) != request:
            raise BadInput(f"{request.seat} has taken that back.")
        reply = self.session.record(replace(self._instruction(request), reason=tidy(reason)))
        self.seating.add(Answered(request, "played"))
        return reply

    def decline(self, request: Asked) -> None:
        self.seating.add(Answered(request, "declined"))

    def has_moved_on(self, chronicle: Chronicle, after: int) -> bool:
        """Disputes change nothing, and what the players are not told of must not show in a refusal."""
        history = self.session.history
        since = map(history.entry, range(history.fight.version, after, -1))
        return after > history.fight.version or any(
            (isinstance(entry, Played) and entry.step.instruction.sender) or chronicle.told(entry)
            for entry in since
            if not isinstance(entry, Disputed | Ruled)
        )

    def _instruction(self, request: Asked) -> Instruction:
        instruction = self.seat(request.seat).read(request.command)
        assert isinstance(instruction, Instruction), "a dispute never waits"
        return instruction

    def _take(self, name: str, tap: Tap) -> Outcome:
        self.session.history.refresh()
        self.seating.refresh()
        seat = self.seat(name)
        tried = seat.trial(tap.command)
        if not tried.breaches and isinstance(request := seat.read(tap.command), Contest):
            return self._dispute(request)
        if self.has_moved_on(seat.chronicle, tap.after):
            return Outcome("stale", STALE)
        may_ask = tried.state is not None
        if tried.breaches and not (tap.ask and may_ask):
            return Outcome("refused", tried.breaches[0].message, tried.breaches[0].rule, may_ask)
        if not (tried.breaches or self.seating.approving) and self._played(seat, tap.command):
            self.withdraw(name)
            return Outcome("played")
        self.seating.add(Asked(name, tap.id, tap.command, tap.after))
        return Outcome("waiting")

    def _played(self, seat: Seat, command: str) -> bool:
        """If only a secret stands in its way, the GM is left to settle it."""
        try:
            self.session.record(seat.read(command))
        except Refusal as refusal:
            if refusal.rule in (STORE, LOG):
                raise
            return False
        return True

    def _dispute(self, contest: Contest) -> Outcome:
        raised = ((each.about, each.text, each.by) for each in self.session.history.fight.disputes)
        if (contest.about, contest.text, contest.by) not in raised:
            self.session.record(contest)
        return Outcome("played")
