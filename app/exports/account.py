"""All that an export for people may draw on. The seed is not here, nor anything that its audience may not know."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec import Struct

from phasekeeper.domain.entries import Amended, Disputed, Entry, Ruled
from phasekeeper.domain.games import AnyState
from phasekeeper.domain.plural import counted
from phasekeeper.domain.rulebook import TITLES
from phasekeeper.language.interpreter import reader_of
from phasekeeper.progress import Progress
from phasekeeper.projections.audience import Audience, audience
from phasekeeper.projections.explanation import Explanation, referred_to
from phasekeeper.projections.narration import Told
from phasekeeper.projections.recap import Chapter, recap
from phasekeeper.projections.statistics import Section, statistics
from phasekeeper.projections.view import MARKS, Board
from phasekeeper.store.forks import fork_notice
from phasekeeper.store.history import History


class Scene(Struct, frozen=True, dict=True):
    """An entry, and the state just after it. Each format pays only for what it asks."""

    audience: Audience
    entry: Entry
    state: AnyState

    @cached_property
    def explanation(self) -> Explanation:
        found = self.audience.explain(self.entry.number)
        assert found, "a scene is an entry that the audience is told of"
        return found

    @cached_property
    def told(self) -> Told:
        found = self.audience.told(self.entry)
        assert found, "a scene is an entry that the audience is told of"
        return found

    @property
    def clock(self) -> str:
        return self.audience.time(self.state)

    @cached_property
    def board(self) -> Board:
        return self.audience.board(self.state)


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
        self.fork = fork_notice(history)
        self.board = self._audience.board(history.fight.state)
        whose = "as the players know it" if players else "the GM's record"
        length = counted(history.fight.version, "entry", "entries")
        self.caption = f"{TITLES[history.fight.state.rules]} · {length} · {whose}"

    def scenes(self) -> Iterator[Scene]:
        history = self._history
        self._cases.clear()
        for number in range(1, history.fight.version + 1):
            scene = Scene(self._audience, history.entry(number), history.at(number).state)
            if not self._players or self._audience.told(scene.entry):
                self._note(scene)
                yield scene
            if self._progress:
                self._progress(number, history.fight.version)

    def told(self, number: int) -> Told | None:
        return self._audience.told(self._history.entry(number))

    def explain(self, number: int) -> Explanation | None:
        return self._audience.explain(number)

    def cases(self) -> Iterator[tuple[Case, Told]]:
        """The disputes that `scenes` came across, each with the entry that it is about."""
        return ((case, told) for case in self._cases.values() if (told := self.told(case.about)))

    def recap(self) -> list[Chapter]:
        return recap(self._history, self._history.fight, self._progress)

    def statistics(self) -> Sequence[Section]:
        """None for the players: damage dealt gives a foe's defences away."""
        return () if self._players else statistics(self._history, self._history.fight).sections

    def _note(self, scene: Scene) -> None:
        entry = scene.entry
        if isinstance(entry, Disputed) and entry.about not in self._cases:
            still_open = any(each.about == entry.about for each in self._history.fight.disputes)
            self._cases[entry.about] = Case(entry.about, still_open, [])
        if isinstance(entry, Disputed | Ruled | Amended):
            closed = [each.about for each in entry.closes] if isinstance(entry, Amended) else []
            story = f"(Undone) {scene.told.text}" if scene.told.status == "struck" else scene.told.text
            for number in self._cases.keys() & {referred_to(entry), *closed}:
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
