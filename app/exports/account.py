"""All that an export for people may draw on. The seed is not here, nor anything that its audience may not know."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from phasekeeper.domain.entries import Amended, Disputed, Entry, Ruled
from phasekeeper.domain.games import RULESETS
from phasekeeper.language.interpreter import reader_of
from phasekeeper.projections.audience import audience
from phasekeeper.projections.explanation import Explanation, referred_to
from phasekeeper.projections.narration import Told
from phasekeeper.projections.recap import Chapter, recap
from phasekeeper.projections.statistics import Section, statistics
from phasekeeper.projections.view import MARKS, Board
from phasekeeper.store.chain import Progress
from phasekeeper.store.history import History


class Scene(Struct, frozen=True):
    explanation: Explanation
    board: Board  # as the table saw it just after the entry


class Case(Struct):
    """An entry that was disputed, and the entries that bear on that: each a number and its story."""

    about: int
    open: bool
    course: list[tuple[int, str]]


class Account:
    def __init__(self, history: History, *, players: bool, progress: Progress | None = None) -> None:
        self._history = history
        self._audience = audience(history, history.fight, reader_of(history), players=players)
        self._players = players
        self._progress = progress
        self._cases: dict[int, Case] = {}
        self.name = history.name
        self.head = history.head
        self.warning = history.failure.notice if players and history.failure else history.warning
        self.board = self._audience.board(history.fight.state)
        whose = "as the players know it" if players else "the GM's record"
        self.caption = f"{RULESETS[history.fight.state.rules].title} · {history.fight.version} entries · {whose}"

    def scenes(self) -> Iterator[Scene]:
        history = self._history
        self._cases.clear()
        for entry in history.entries():
            state = history.at(entry.number).state
            if explanation := self._audience.explain(entry.number):
                self._note(entry, explanation)
                yield Scene(explanation, self._audience.board(state))
            if self._progress:
                self._progress(entry.number, history.fight.version)

    def told(self, number: int) -> Told | None:
        return self._audience.told(self._history.entry(number))

    def cases(self) -> Iterator[tuple[Case, Explanation]]:
        """The disputes that `scenes` came across, each with the entry that it is about."""
        return ((case, found) for case in self._cases.values() if (found := self._audience.explain(case.about)))

    def recap(self) -> list[Chapter]:
        return recap(self._history, self._history.fight, self._progress)

    def statistics(self) -> Sequence[Section]:
        """None for the players: damage dealt gives a foe's defences away."""
        return () if self._players else statistics(self._history, self._history.fight).sections

    def _note(self, entry: Entry, explanation: Explanation) -> None:
        about, told = referred_to(entry), explanation.told
        if isinstance(entry, Disputed) and entry.about not in self._cases:
            still_open = any(each.about == entry.about for each in self._history.fight.disputes)
            self._cases[entry.about] = Case(entry.about, still_open, [])
        if isinstance(entry, Disputed | Ruled | Amended):
            closed = [each.about for each in entry.closes] if isinstance(entry, Amended) else []
            story = f"(Undone) {told.text}" if told.status == "struck" else told.text
            for number in self._cases.keys() & {about, *closed}:
                self._cases[number].course.append((entry.number, story))


def board_cells(board: Board) -> list[list[str]]:
    """With the headings first. A row whose numbers are withheld has blanks."""
    gauges = max(([gauge.name.upper() for gauge in row.gauges] for row in board.rows), key=len, default=[])
    rows = [
        [
            f"{MARKS[row.standing]} {row.name}".strip(),
            *([f"{gauge.now}/{gauge.full}" for gauge in row.gauges] + [""] * len(gauges))[: len(gauges)],
            *row.values,
            ", ".join(row.tags),
        ]
        for row in board.rows
    ]
    return [["Combatant", *gauges, *board.columns, "State"], *rows]
