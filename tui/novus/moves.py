"""The Moves of a fight and of the GM's own catalogue: pasting cards, setting them up, and learning them."""

from collections.abc import Iterator
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from phasekeeper.domain.novus.catalogue import PUBLISHED, Move
from phasekeeper.domain.novus.moves import misfit, slots, slots_used
from phasekeeper.domain.plural import counted
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.language.novus.rulings import card_command
from phasekeeper.language.preview import trial
from phasekeeper.language.words import quote
from phasekeeper.projections.novus.moves import NOT_SET_UP, figures
from phasekeeper.rosters.novus.kept import catalogue_path, forget, keep, kept
from phasekeeper.rosters.novus.moves import move_table
from phasekeeper.session import Session
from phasekeeper.tui.draft import Draft
from phasekeeper.tui.novus.card import CardPanel, Settled, card_lines, problem_line
from phasekeeper.tui.novus.choices import Choices
from phasekeeper.tui.novus.combatants import novus_state
from phasekeeper.tui.novus.pasting import paste_cards
from phasekeeper.tui.paint import Line, Span, fit, line
from phasekeeper.tui.panel import Panel
from phasekeeper.tui.widgets.menu import Item, Menu
from phasekeeper.tui.widgets.painted import Text

PASTE = "paste"


def move_line(move: Move, *notes: Span) -> Line:
    warning = Span("" if move.is_set_up else f"  {NOT_SET_UP}", "warn")
    return line(
        Span(fit(move.name, 20), "bold"),
        f"{move.cost or '':>2}  ",
        Span(fit(figures(move), 32), "dim"),
        warning,
        *notes,
    )


class MovesPanel(Panel[Draft]):
    """It stays open while cards go on the record, since several are usually pasted at once."""

    DEFAULT_CSS = "MovesPanel #about { height: 7; padding: 0 1; border-top: solid $foreground 25%; }"
    KEYS = (("enter", "set up"), ("p", "paste cards"), ("l", "learn"), ("delete", "stop keeping"))
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "paste"),
        Binding("l", "learn"),
        Binding("delete,backspace", "forget"),
    ]

    def __init__(self, session: Session, selected: str | None, pasted: str = "") -> None:
        super().__init__("Moves")
        self.add_class("tall")
        self._session, self._selected, self._pasted = session, selected, pasted
        self._kept = kept()
        self._lost: dict[str, str] = {}  # by Move, why the fight would not take it. The next card must not hide that
        self._doomed = ""  # the Move that one more Delete takes out of the catalogue
        self._menu, self._about = Menu(), Text(id="about")

    def body(self) -> ComposeResult:
        yield self._menu
        yield self._about

    def on_mount(self) -> None:
        self._redraw()
        if self._pasted:
            self.action_paste(self._pasted)

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self.action_paste(event.text)

    def on_menu_moved(self) -> None:
        self._describe()

    def _describe(self, problem: str = "") -> None:
        self._doomed, move = "", self._menu.value
        problems = [problem_line(each) for each in (problem, *self._lost.values(), self._kept.problem) if each]
        where = line(
            "Paste cards from your book here, or press Enter to type one. Those that you keep go in ",
            str(catalogue_path()),
        )
        self._about.show([*problems, *(card_lines(move) if isinstance(move, Move) else [where])])

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        message.stop()
        if isinstance(move := message.value, Move):
            self.app.push_screen(CardPanel(move, "Set up a Move"), self._take)
        else:
            self.action_paste()

    def action_paste(self, pasted: str = "") -> None:
        known = {move.name.casefold(): move for move in self._kept.moves} | novus_state(self._session).moves
        paste_cards(self.app, known, self._take, pasted)

    def action_forget(self) -> None:
        if not isinstance(move := self._menu.value, Move) or not self._is_kept(move.name):
            return
        if self._doomed != move.name:
            self._doomed = move.name
            warning = f"Delete again takes {move.name} out of your catalogue. Fights that have it keep it."
            self._about.show([line(Span(warning, "warn"))])
            return
        try:
            forget(move.name)
        except Refusal as refusal:
            self._redraw(refusal.message)
        else:
            self._redraw()

    def action_learn(self) -> None:
        if not isinstance(move := self._menu.value, Move):
            return
        if move.basic:
            self._redraw(f"{move.name} is a Basic Move, which everyone with a rank has.")
        elif move not in novus_state(self._session).catalogue:
            self._redraw(f"{move.name} is not in this fight yet. Enter brings it in.")
        elif items := sorted(self._learners(move), key=lambda item: item.greyed):
            title = f"Who learns {move.name}, for {counted(move.cost, 'point')}?"
            self.app.push_screen(Choices(self._session, title, items), self._learn)
        else:
            self._redraw("Nobody here has a Combat Skill to learn it for.")

    def _learners(self, move: Move) -> Iterator[Item]:
        state = novus_state(self._session)
        for fighter in sorted(state.combatants.values(), key=lambda each: each.name != self._selected):
            sheet = fighter.sheet
            for skill in sheet.skills:
                draft = Draft(f"{quote(sheet.name)}: learn {quote(move.name)} for {quote(skill.name)}")
                left = slots(skill.ranks, sheet.training) - slots_used(state, skill)
                room = f"{counted(max(0, left), 'slot')} and {counted(sheet.points, 'point')} left"
                room = "has it" if skill.has(move.name) else room
                weapons = [each for each in sheet.weapons if each.skill == skill.name]
                if weapons and all(misfit(move, each) for each in weapons):
                    room += f", but it needs {misfit(move, weapons[0])}"
                text = line(Span(fit(sheet.name, 20), "bold"), fit(skill.name, 20), room)
                yield Item(text, draft, greyed=bool(trial(self._session.history, draft.text).breaches))

    def _learn(self, draft: Draft | None) -> None:
        """One that is refused goes to the input line, where the GM can allow it."""
        if draft and trial(self._session.history, draft.text).breaches:
            self.dismiss(draft._replace(send=False))
        elif draft:
            reply = self._session.send(draft.text)
            self._redraw()
            self._about.show([line(Span(text, "good" if reply.ok else "bad")) for text in reply.lines])

    def _take(self, settled: Settled | None) -> None:
        if settled is None:
            return
        move, state, problem = settled.move, novus_state(self._session), ""
        self._lost.pop(move.name, None)
        is_new = move_table(move) not in map(move_table, state.catalogue)
        if is_new and (refusal := self._session.send(card_command(state, move)).refusal):
            self._lost[move.name] = f"The fight has not taken {move.name}. {refusal.message}"
        built_in = move_table(move) in map(move_table, PUBLISHED.values()) and not self._is_kept(move.name)
        try:
            if settled.keep and not built_in:
                keep(move)
        except Refusal as refusal:
            problem = refusal.message
        self._redraw(problem, at=move.name)

    def _is_kept(self, name: str) -> bool:
        return any(each.name.casefold() == name.casefold() for each in self._kept.moves)

    def _redraw(self, problem: str = "", at: str = "") -> None:
        self._kept = kept()
        state = novus_state(self._session)
        known = {move.name.casefold() for move in state.moves.values()}
        sections = {
            "Yours": sorted(state.moves.values(), key=lambda move: move.is_set_up),
            "In your catalogue, and not in this fight yet": [
                each for each in self._kept.moves if each.name.casefold() not in known
            ],
            "Built in": [move for name, move in PUBLISHED.items() if name not in known],
        }
        items = [Item(line(Span("+ Paste cards…", "bold accent")), PASTE)]
        for title, moves in sections.items():
            items += [Item(line(Span(title, "accent")))] if moves else []
            items += [Item(move_line(move, Span("  kept" * self._is_kept(move.name), "good")), move) for move in moves]
        names = [getattr(item.value, "name", "") for item in items if item.value]
        self._menu.show(items, names.index(at) if at and at in names else self._menu.cursor)
        self._describe(problem)
