"""A skill's Moves as a list to tick in the combatant form, with the slots and the points that are left."""

from collections.abc import Collection, Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from phasekeeper.domain.novus.catalogue import PUBLISHED, Move
from phasekeeper.domain.novus.moves import slots
from phasekeeper.domain.novus.state import NovusState
from phasekeeper.domain.plural import counted
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.rosters.fields import Fields, Source
from phasekeeper.rosters.novus.kept import keep, kept
from phasekeeper.tui.novus.card import Settled, card_lines, problem_line
from phasekeeper.tui.novus.moves import PASTE, move_line
from phasekeeper.tui.novus.pasting import paste_cards
from phasekeeper.tui.paint import Span, line
from phasekeeper.tui.panel import Panel
from phasekeeper.tui.setup.choosing import tick
from phasekeeper.tui.setup.form import Picked, Picking
from phasekeeper.tui.widgets.menu import Item, Menu
from phasekeeper.tui.widgets.painted import Text


class MovePicker(Panel[Picked]):
    """Someone with Character Points pays for what is newly ticked. Without any, it counts as paid for already."""

    DEFAULT_CSS = """
    MovePicker #room { height: 1; padding: 0 1; }
    MovePicker #about { height: 6; padding: 0 1; border-top: solid $foreground 25%; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "tick"), Binding("ctrl+s", "done"), Binding("p", "paste")]

    def __init__(self, picking: Picking) -> None:
        skill, given, owner, state, in_fight = picking
        super().__init__(f"Moves for {skill.get('name') or 'this skill'}")
        self.add_class("tall")
        own, whole = Fields(skill, Source(str)), Fields(owner, Source(str))
        self._slots = slots(own.number("ranks", 0, 0, 999), whole.number("training", 0, 0, 2))
        self._points = whole.number("points", 0, low=0)
        self._in_fight = in_fight
        self._known = PUBLISHED | (state.moves if isinstance(state, NovusState) else {})
        self._known = ({} if in_fight else {move.name.casefold(): move for move in kept().moves}) | self._known
        self._ticked = {name.casefold(): name for name in own.texts("moves")}
        self._had = {name.casefold() for name in Fields(given, Source(str)).texts("moves")}
        self._room, self._menu, self._about = Text(id="room"), Menu(), Text(id="about")

    def body(self) -> ComposeResult:
        yield self._room
        yield self._menu
        yield self._about

    def on_mount(self) -> None:
        paste = [] if self._in_fight else [("p", "paste cards")]
        self.keys.show([("enter", "tick"), ("ctrl+s", "done"), *paste, ("escape", "close")])
        self._redraw()

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self.action_paste(event.text)

    def on_menu_moved(self) -> None:
        more = "F5 in the fight takes more cards." if self._in_fight else "Paste cards from your book here, or press p."
        move = self._menu.value
        self._about.show(card_lines(move) if isinstance(move, Move) else [line(more)])

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        message.stop()
        self.action_tick()

    def action_tick(self) -> None:
        move = self._menu.value
        if not isinstance(move, Move):
            (self.action_paste if move == PASTE else self.action_done)()
            return
        fold, problem = move.name.casefold(), ""
        if fold in self._ticked:
            del self._ticked[fold]
        elif self._points and self._price({*self._ticked, fold}) > self._points:
            left = counted(self._points - self._price(self._ticked), "point")
            problem = f"{move.name} costs {move.cost}, with only {left} left. Give more points first."
        else:
            self._ticked[fold] = move.name
        self._redraw(problem)

    def action_paste(self, pasted: str = "") -> None:
        if not self._in_fight:
            paste_cards(self.app, self._own, self._take, pasted, must_keep=True)

    def action_done(self) -> None:
        paid = self._price(self._ticked) if self._points else 0
        self.dismiss(Picked(list(self._ticked.values()), {"points": self._points - paid} if paid else {}))

    def _take(self, settled: Settled) -> None:
        try:
            keep(settled.move)
        except Refusal as refusal:
            self._redraw(refusal.message)
        else:
            self._known[settled.move.name.casefold()] = settled.move
            self._redraw()

    @property
    def _own(self) -> dict[str, Move]:
        return {fold: move for fold, move in self._known.items() if move is not PUBLISHED.get(fold)}

    def _advanced(self, names: Collection[str]) -> Sequence[Move]:
        return [move for fold, move in self._known.items() if fold in names and not move.basic]

    def _price(self, ticked: Collection[str]) -> int:
        return sum(move.cost for move in self._advanced(set(ticked) - self._had))

    def _redraw(self, problem: str = "") -> None:
        left, price = self._slots - len(self._advanced(self._ticked)), self._price(self._ticked)
        room = (
            Span(f"{left} of {counted(self._slots, 'slot')} left", "bold")
            if left >= 0
            else Span(f"{-left} too many for {counted(self._slots, 'slot')}", "bold bad")
        )
        points = (
            f"{self._points - price} of {counted(self._points, 'point')} left"
            if self._points
            else "no points to spend, so they count as paid for"
        )
        self._room.show([line(room, " · ", Span(points, "bold" if self._points else "dim"))])
        moves = sorted(self._advanced(self._known), key=lambda move: (move.name.casefold() in PUBLISHED, move.name))
        items = [Item((tick(move.name.casefold() in self._ticked), *move_line(move)), move) for move in moves]
        paste = [] if self._in_fight else [Item(line(Span("+ Paste cards…", "accent")), PASTE)]
        self._menu.show([Item(line(Span("Done", "bold good")), "done"), *items, *paste], self._menu.cursor)
        self.on_menu_moved()
        if problem:
            self._about.show([problem_line(problem)])
