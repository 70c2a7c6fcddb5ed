"""A form for one table of a roster. It is made from the game's keys, and learns what is wrong by reading it."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from copy import deepcopy
from pkgutil import resolve_name
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Input

from phasekeeper.domain.games import AnyState
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.rosters.fields import Cell, Key, Values, as_cell
from phasekeeper.tui.draft import refusal_line
from phasekeeper.tui.games import PICKERS
from phasekeeper.tui.paint import Line, Span, line
from phasekeeper.tui.panel import Panel
from phasekeeper.tui.setup.cells import Cells, Slot, label_of
from phasekeeper.tui.widgets.command_line import Field
from phasekeeper.tui.widgets.painted import Text

_HINTS = {
    "count": "How many of these",
    "side": "party, for those whose numbers the players may see",
}
_KINDS = {"number": "A whole number", "flag": "yes or no", "texts": "Names, with commas between", "text": "Text"}


class Review(NamedTuple):
    """How a table would be received."""

    refusal: Refusal | None = None
    figured: Mapping[str, object] = {}  # the values that keys left empty come to
    state: AnyState | None = None  # of the fight that the table is for


class Picking(NamedTuple):
    """What one of `PICKERS` is opened with."""

    table: Values
    given: Values  # the table as it was when its form opened
    owner: Values  # the table that lists it
    state: AnyState | None
    in_fight: bool


class Picked(NamedTuple):
    names: list[str]
    owner: Values  # the keys of the owner's table that change with them


class Entry(Field):
    """It acts on the form's keys itself. As bindings they would overtake, or fall behind, a fast typist's letters."""

    def __init__(self, actions: Mapping[str, Callable[[], None]]) -> None:
        super().__init__()
        self._actions = actions

    def on_key(self, event: events.Key) -> None:
        if action := self._actions.get(event.key):
            event.stop()
            event.prevent_default()
            action()


class Form(Panel[Values]):
    DEFAULT_CSS = """
    Form #entry { height: 1; background: $panel; }
    Form #label { width: 24; height: 1; }
    Form #entry Field { width: 1fr; }
    Form #verdict { height: 3; padding: 0 1; }
    """

    def __init__(
        self,
        title: str,
        keys: Mapping[str, Key],
        usual: Sequence[str],
        table: Values,
        review: Callable[[Values], Review],
        save: Callable[[Values], str] | None = None,
        *,
        owner: "Form | None" = None,
        in_fight: bool = False,
    ) -> None:
        """`usual` keys come first, in that order. `save` keeps the table in the library, and says where.

        `owner` is the form of the table that lists this one.
        """
        super().__init__(title)
        self.add_class("tall")
        self._title = title
        self.table = deepcopy(table)
        self._given, self._keys, self._usual, self._review = table, keys, usual, review
        self._save = save
        self._owner, self._in_fight = owner, in_fight
        self._state: AnyState | None = None  # as of the last sound review
        self._for_owner: Values = {}  # what changes in the owner's table if this one is kept
        self._cells = Cells(keys, usual, self.table)
        self._label, self._verdict = Text(id="label"), Text(id="verdict")
        self._field = Entry(
            {
                "enter": self._enter,
                "tab": lambda: self._step(1),
                "shift+tab": lambda: self._step(-1),
                "down": lambda: self._go(self._cells.above_or_below(1)),
                "up": lambda: self._go(self._cells.above_or_below(-1)),
                "ctrl+d": self._drop,
                "ctrl+s": self._done,
                "ctrl+k": self._keep,
            }
        )
        self._warned = False  # that closing would lose something

    def body(self) -> ComposeResult:
        yield self._cells
        yield Horizontal(self._label, self._field, id="entry")
        yield self._verdict

    def on_mount(self) -> None:
        self._arrive()

    def on_input_changed(self, message: Input.Changed) -> None:
        message.stop()
        self._take()

    def on_painted_clicked(self, message: Cells.Clicked) -> None:
        message.stop()
        self._go(message.target)
        if message.button and (slot := self._cells.slot).key.kind == "tables":
            self._open(slot)
        elif message.button and self._is_picked:
            self._pick()

    def action_close(self) -> None:
        if self.table == self._given or self._warned:
            self.dismiss(None)
        else:
            self._warned = True
            self._verdict.show([line(Span("^S keeps what you typed. Escape again throws it away.", "warn"))])

    @property
    def _is_picked(self) -> bool:
        """Whether the key at the cursor has a list to choose from."""
        return self._owner is not None and self._cells.slot.key.name in PICKERS

    def _pick(self) -> None:
        assert self._owner
        self._take()
        name = self._cells.slot.key.name

        def keep(picked: Picked | None) -> None:
            if picked:
                self.table[name], self._for_owner = picked
                if not picked.names:
                    del self.table[name]
            self._arrive()

        picking = Picking(self.table, self._given, self._owner.table, self._owner._state, self._in_fight)
        self.app.push_screen(resolve_name(PICKERS[name])(picking), keep)

    def _enter(self) -> None:
        if (slot := self._cells.slot).key.kind == "tables":
            self._open(slot)
        elif self._is_picked:
            self._pick()
        else:
            self._step(1)

    def _step(self, step: int) -> None:
        self._go((self._cells.cursor + step) % len(self._cells.slots))

    def _drop(self) -> None:
        slot = self._cells.slot
        if slot.item is not None:
            del self.table[slot.key.name][slot.item]
        elif slot.key.kind != "tables":
            self.table.pop(slot.key.name, None)
        self._arrive()

    def _done(self) -> None:
        self._go(self._cells.cursor)
        refusal = self._review(self.table).refusal
        # A rule that is broken can still be lifted, which is not for a form to decide.
        if refusal and not refusal.liftable:
            self._judge(insisting=True)
        else:
            self.dismiss(self.table)

    def _keep(self) -> None:
        self._go(self._cells.cursor)
        if self._save and self._review(self.table).refusal:
            self._judge(insisting=True)
        elif self._save:
            try:
                self._verdict.show([line(Span(self._save(self.table), "good"))])
            except Refusal as refusal:
                self._verdict.show([refusal_line(refusal)])

    def _go(self, place: Hashable) -> None:
        self._take()
        key = self._cells.slot.key
        fitting = [each for each in key.choices if each.casefold().startswith(self._field.value.strip().casefold())]
        if key.kind == "text" and self._field.value.strip() and len(fitting) == 1:
            self.table[key.name] = fitting[0]
        if isinstance(place, int):
            self._cells.cursor = place
        self._arrive()

    def _take(self) -> None:
        key, typed = self._cells.slot.key, self._field.value.strip()
        if key.kind == "tables":
            self._field.value = ""
        elif typed != as_cell(self.table.get(key.name)):
            self.table[key.name] = Cell(typed)
            if not typed:
                del self.table[key.name]
            self._judge()

    def _arrive(self) -> None:
        self._cells.lay_out()
        slot = self._cells.slot
        is_list = slot.key.kind == "tables"
        self._label.show([line(Span(f" {label_of(slot.key.name)} >", "bold accent"))])
        self._field.value = "" if is_list else as_cell(self.table.get(slot.key.name))
        self._field.select_all()
        self._field.placeholder = "Enter opens it" if is_list else "Enter lists them" if self._is_picked else ""
        moves = ([("enter", "open")] if is_list else []) + ([("ctrl+d", "remove")] if slot.item is not None else [])
        moves += [("ctrl+k", "keep in library")] if self._save else []
        moves += [("enter", "list")] if self._is_picked else []
        self.keys.show([("ctrl+s", "done"), *moves, ("tab", "next"), ("down", "row"), ("escape", "close")])
        self._judge()

    def _judge(self, *, insisting: bool = False) -> None:
        self._warned = False
        unnamed = {"name": self._title} if "name" in self._keys and not insisting else {}
        review, key = self._review(unnamed | self.table), self._cells.slot.key
        self._cells.figured = review.figured or self._cells.figured
        self._state = review.state or self._state
        self._cells.repaint()
        choices = _KINDS["flag"] if key.kind == "flag" else ", ".join(key.choices)
        hint = ". ".join(filter(None, (key.meaning, choices))) or _HINTS.get(key.name) or _KINDS.get(key.kind, "")
        problems = review.refusal.message.splitlines() if review.refusal else []
        # Nobody is told that a key is missing before they have had the chance to type it.
        faults: list[Line] = [
            line(Span("✗ ", "bold bad"), text) for text in problems if insisting or not text.endswith("is missing.")
        ]
        self._verdict.show([*faults, line(Span(hint, "dim"))])

    def _open(self, slot: Slot) -> None:
        name, items = slot.key.name, self.table.get(slot.key.name, [])
        index = len(items) if slot.item is None else slot.item

        def with_item(item: Values) -> list[Values]:
            return [*items[:index], item, *items[index + 1 :]]

        def review(item: Values) -> Review:
            # The others' problems would keep this form from closing, so it is judged among sound ones.
            others = self._review(self.table | {name: [*items[:index], *items[index + 1 :]]}).refusal
            refusal = self._review(self.table | {name: with_item(item)}).refusal
            known = others.message.splitlines() if others else []
            own = [text for text in (refusal.message.splitlines() if refusal else ()) if text not in known]
            return Review(Refusal(refusal.rule, "\n".join(own)) if refusal and own else None)

        def keep(item: Values | None) -> None:
            if item is not None:
                self.table[name] = with_item(item)
                self.table.update(form._for_owner)
            self._arrive()

        item = {} if slot.item is None else items[index]
        title = label_of(slot.key.singular)
        form = Form(title, slot.key.keys, self._usual, item, review, owner=self, in_fight=self._in_fight)
        self.app.push_screen(form, keep)
