"""A store of fights, and one fight being played: what the CLI, the TUI and other programs all drive."""

import secrets
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from time import monotonic
from types import TracebackType
from typing import TYPE_CHECKING, Self

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from phasekeeper.domain.change import require_entry
from phasekeeper.domain.entries import Amended, Entry, Played
from phasekeeper.domain.fight import Fork, Request, handle, hangs_on_dice, open_fight
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.rulebook import BadInput, Refusal
from phasekeeper.domain.state import PARTY
from phasekeeper.domain.step import Instruction, Step
from phasekeeper.domain.timeline import advance, standing
from phasekeeper.domain.tries import action_of
from phasekeeper.forecasts.asked import Asked
from phasekeeper.language.interpreter import understand
from phasekeeper.language.verb import Answer, Question
from phasekeeper.progress import Progress
from phasekeeper.projections.amendment import amendment
from phasekeeper.projections.games import view_of
from phasekeeper.projections.narration import as_recorded
from phasekeeper.projections.throws import in_brief, unused_dice
from phasekeeper.projections.view import Json
from phasekeeper.store.application import StoredRow
from phasekeeper.store.catalogue import Catalogue, Overview
from phasekeeper.store.database import LOCK_TIMEOUT, Conflict, StoreFailure, Unconfirmed
from phasekeeper.store.history import Failure, History
from phasekeeper.store.location import connect
from phasekeeper.store.records import GENESIS, Damaged, seal
from phasekeeper.store.refusals import Refusals
from phasekeeper.store.room import sealed
from phasekeeper.text import as_sought, instead, numbered

if TYPE_CHECKING:  # opening a stored fight reads no roster or log file
    from phasekeeper.rosters.document import Document
    from phasekeeper.rosters.party import Resting
    from phasekeeper.rosters.roster import Roster
    from phasekeeper.store.logfile import Reading


class Reply(Struct, frozen=True):
    data: Json  # as `--json` prints it
    lines: Sequence[str]  # the same for people
    refusal: Refusal | None = None
    subject: object = None

    @classmethod
    def refusing(cls, refusal: Refusal) -> Self:
        lines = f"Refused ({refusal.rule}): {refusal.message}".splitlines()
        return cls({"ok": False, "rule": refusal.rule, "message": refusal.message}, lines, refusal)

    def noting(self, notes: Sequence[str]) -> Self:
        """With what there is to say about the files that were read."""
        return replace(self, data=self.data | {"notes": notes}, lines=[*self.lines, *notes]) if notes else self

    @property
    def ok(self) -> bool:
        return self.refusal is None

    @property
    def entry(self) -> int | None:
        """The entry that was recorded, if one was."""
        number: int | None = self.data.get("entry")
        return number


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def salt() -> str:
    return secrets.token_hex(16)


class Session:
    """One open fight. Use it from one thread at a time."""

    def __init__(self, history: History, notes: Sequence[str] = ()) -> None:
        self.history = history
        self.notes = notes  # about the files that it has just been made from
        self._in_doubt: tuple[str, StoredRow] | None = None

    @property
    def name(self) -> str:
        return self.history.name

    @property
    def state(self) -> AnyState:
        return self.history.fight.state

    def send(self, text: str, *, at_table: bool = False, progress: Progress | None = None) -> Reply:
        """Run one command. When this returns, what it recorded is durable; if it is refused, nothing changed.

        `at_table` leaves a hit waiting for its damage when the roll was typed, and a forecast for a screen to play.
        """
        try:
            reply = self._persist(text, progress, at_table=at_table)
        except Refusal as refusal:
            if isinstance(refusal, Unconfirmed):
                self._in_doubt = (text, refusal.row)
            return Reply.refusing(refusal)
        self._in_doubt = None
        return self.warned(reply)

    def forecast(self, asked: Asked, progress: Progress | None = None) -> Reply:
        """As the command of that name, but it raises `Refusal`."""
        from phasekeeper.language.forecast_answers import forecast

        self.history.refresh()
        answer = forecast(self.history, asked.checked(self.history.fight.version))
        return self.warned(self._answered(answer.finish(progress) if answer.finish else answer))

    def sample(self, asked: Asked, number: int) -> "Session":
        """One fight of a forecast, held in memory."""
        from phasekeeper.forecasts.sample import sample, setup_at

        asked = replace(asked, fights=number).checked(self.history.fight.version)
        return Session(sample(self.history, setup_at(self.history, asked.at, asked.seed, asked.spread), number))

    def warned(self, reply: Reply) -> Reply:
        """Whatever is read from a log that failed verification says so."""
        warning = self.history.warning
        return (
            replace(reply, data=reply.data | {"warning": warning}, lines=[warning, *reply.lines]) if warning else reply
        )

    def record(self, request: Request, time: datetime | None = None) -> Reply:
        history, fight = self.history, self.history.fight
        commands = request.commands if isinstance(request, Instruction) else ()
        actions = {f"{action_of(each)} {each.maker(fight.state)}" for each in commands}
        refusals = Refusals(history.stream)
        try:
            entry = handle(fight, history, request, time or now(), salt(), refusals.of(actions))
        except Refusal as refusal:
            if hangs_on_dice(fight, request, refusal, salt()):
                refusals.add(actions)
            raise
        history.append(entry)
        with suppress(StoreFailure):  # the entry is stored, and must not be given again
            refusals.clear(actions)
        return self.reply_to(entry)

    def party(self, rest: "Resting" = "none") -> "Document":
        """As it would come to another fight."""
        from phasekeeper.rosters.party import survivors

        commands = (each for step in standing(self.history, self.history.fight) for each in step.instruction.commands)
        sheets = reversed([*filter(None, (getattr(each, "sheet", None) for each in commands))])
        sides = {sheet.name: sheet.side for sheet in sheets if sheet.name not in self.state.combatants}
        return survivors(self.state, self.name, rest, left=[who for who, side in sides.items() if side == PARTY])

    def reply_to(self, entry: Entry) -> Reply:
        history, view = self.history, view_of(self.state)
        story, steps, more = as_recorded(entry, history, history.fight), list[Step](), Json()
        if isinstance(entry, Played):
            steps = [entry.step]
        elif isinstance(entry, Amended):
            found = amendment(history, entry)
            steps = [found.named.now.step] if found.named.now else []
            more = {
                "revised": list(entry.revised),
                "new_rolls": sorted(each.number for each in found.new_rolls),
                "effects": to_builtins(found.effects),
                "closes": sorted({each.about for each in entry.closes}),
            }
        outcome = view.outcome([event for step in steps for event in step.events])
        if unused := unused_dice(entry):
            story, more = f"{story} Dice not used ({in_brief(unused)}).", more | {"unused": to_builtins(unused)}
        data = {"ok": True, "entry": entry.number} | view.clock(self.state) | outcome | more
        return Reply(data | {"story": story}, numbered(entry.number, story))

    def _persist(self, text: str, progress: Progress | None, *, at_table: bool) -> Reply:
        """When another writer gets there first, the command is decided again after his."""
        deadline = monotonic() + LOCK_TIMEOUT
        while True:
            try:
                return self._send(text, progress, at_table=at_table)
            except Conflict:
                if monotonic() > deadline:
                    raise

    def _send(self, text: str, progress: Progress | None, *, at_table: bool) -> Reply:
        self.history.refresh()
        if landed := self._landed(text):
            return self.reply_to(landed)
        parsed = understand(self.history, text, at_table=at_table)
        if not isinstance(meaning := parsed.meaning, Question):
            return self.record(meaning).noting(parsed.notes)
        answer = meaning.answer()
        return self._answered(answer.finish(progress) if answer.finish and not at_table else answer)

    def _answered(self, answer: Answer) -> Reply:
        data = {"ok": True} | view_of(self.state).clock(self.state) | answer.data
        return Reply(data, answer.lines, subject=answer.subject)

    def _landed(self, text: str) -> Entry | None:
        """A command that is given again after a lost connection must not be played twice."""
        if self._in_doubt is None or self._in_doubt[0] != text:
            return None
        row = self._in_doubt[1]
        number = row.originator_version
        if number > self.history.fight.version or list(self.history.stream.rows(number, number)) != [row]:
            return None
        return self.history.entry(number)


class Store:
    """The fights in one database: a SQLite path, a postgresql:// URL or ":memory:".

    The default is PHASEKEEPER_DB, or else a file in the user's data folder. Methods raise `Refusal`.
    A `read_only` store must exist already, and refuses every write. Without `create`, one that does not exist is
    made only when it gets its first fight.
    """

    def __init__(self, location: str | Path | None = None, *, read_only: bool = False, create: bool = True) -> None:
        self.catalogue = Catalogue(connect(location, read_only=read_only, create=create))

    def fights(self, words: str = "", *, archived: bool = False) -> list[Overview]:
        """Those that have all the `words` in their name, their rules or the names of their combatants."""

        def fits(fight: Overview) -> bool:
            lacking = [
                each for each in as_sought(words).split() if each not in as_sought(f"{fight.name} {fight.rules}")
            ]
            cast = as_sought(" ".join(self.catalogue.cast(fight.name))) if lacking else ""
            return all(each in cast for each in lacking)

        return list(filter(fits, self.catalogue.overviews(archived=archived)))

    def open(self, name: str) -> Session:
        return Session(self.catalogue.open(name))

    def create(
        self,
        name: str,
        rules: str | None = None,
        rosters: Iterable[str | Path] = (),
        *,
        options: Iterable[str] = (),
        seed: int | None = None,
        party: Iterable[str | Path] = (),
        carry_from: str | None = None,
        rest: "Resting" = "none",
    ) -> Session:
        """`rules` may be left out if the files tell them.

        `party` are rosters whose combatants are all on the party's side. `carry_from` is an earlier fight
        whose party comes along, as it is after that much `rest`.
        """
        from phasekeeper.rosters.files import open_documents, read_documents
        from phasekeeper.rosters.party import carry, on_party_side

        if rules is not None and rules not in RULESETS:
            raise BadInput(f'There are no rules called "{rules}". {instead(rules, RULESETS)}')
        documents = [*map(on_party_side, open_documents(map(Path, party))), *open_documents(map(Path, rosters))]
        if carry_from is not None:
            carried, options = self.open(carry_from).party(rest), [option.casefold() for option in options]
            if lacking := [option for option in carried.options if option not in options]:
                note = f"{carried.name} had {', '.join(lacking)}, which this fight lacks. `option NAME` turns one on."
                carried = replace(carried, notes=(*carried.notes, note))
            documents = carry(carried, documents)
        return self.create_from(name, read_documents(documents, rules), options=options, seed=seed)

    def create_from(
        self,
        name: str,
        roster: "Roster",
        *,
        options: Iterable[str] = (),
        seed: int | None = None,
        time: datetime | None = None,
    ) -> Session:
        dice = salt() if seed is None else str(seed)
        options = dict.fromkeys(option.casefold() for option in options)
        opening = open_fight(roster.rules, options, roster.commands, dice, time or now())
        return Session(self.catalogue.add(name, roster.rules, [sealed(opening, GENESIS)]), roster.notes)

    def fork(self, name: str, new_name: str, at: int) -> Session:
        parent = self.catalogue.open(name)
        require_entry(parent.fight, at)
        fight = parent.at(at)
        entry = handle(fight, parent, Fork(parent.name), now(), salt())
        record, snapshot = seal(entry, parent.record(at).hash), advance(fight, entry, parent)
        failure = parent.failure if parent.failure and parent.failure.entry <= at else None
        return Session(
            self.catalogue.add(new_name, fight.state.rules, [record], [snapshot], (parent.stream, at), failure)
        )

    def copy_in(self, session: Session, name: str) -> Session:
        """Store a fight that is open from another store."""
        rows = session.history.stream.rows(1, session.history.fight.version)
        return Session(
            self.catalogue.add(name, session.state.rules, (row.state for row in rows), failure=session.history.failure)
        )

    def import_log(self, path: str | Path, name: str | None = None, progress: Progress | None = None) -> Session:
        """All of it or, if any line is damaged, nothing."""
        from phasekeeper.store.logfile import read_log

        reading = read_log(Path(path), progress)
        if reading.fault:
            raise reading.fault
        return self.take_in(reading, name or Path(path).stem, progress)

    def take_in(self, reading: "Reading", name: str, progress: Progress | None = None) -> Session:
        """Store the whole part of a log. It is verified, and a failure stays with it."""
        from phasekeeper.store.verification import verify_records

        if not reading.records:
            raise reading.fault or Damaged("The log holds no entry.")
        fault = verify_records(name, reading.records, progress).fault
        failure = Failure(fault.entry or 1, fault.message) if fault else None
        return Session(self.catalogue.add(name, reading.rules, reading.records, reading.snapshots, failure=failure))

    def close(self) -> None:
        self.catalogue.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self.close()
