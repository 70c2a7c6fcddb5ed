"""Finding someone in the library by a few letters, with his sheet beside the list."""

import re
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Input

from phasekeeper.domain.common import MOST_COMBATANTS
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.rosters.files import check_documents
from phasekeeper.rosters.library import Kept, library
from phasekeeper.tui.paint import Span, line
from phasekeeper.tui.panel import Panel
from phasekeeper.tui.setup.details import problem_lines, sheet_lines
from phasekeeper.tui.widgets.command_line import Field
from phasekeeper.tui.widgets.menu import Item, Menu
from phasekeeper.tui.widgets.painted import Text

_WANTED = re.compile(r"\s*([0-9]{0,3})[x×]?\s*(.*)|", re.DOTALL)


class Chosen(NamedTuple):
    kept: Kept
    many: int


class LibraryPanel(Panel[Chosen]):
    DEFAULT_CSS = """
    LibraryPanel Field { margin: 0 1; background: $panel; }
    LibraryPanel Horizontal { height: 1fr; }
    LibraryPanel Menu { width: 1fr; min-width: 30; }
    LibraryPanel #sheet { width: 2fr; height: 1fr; padding: 0 1; border-left: solid $foreground 25%; }
    """
    KEYS = (("enter", "bring in"), ("down", "choose"), ("pagedown", "read on"))
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "step(1)"),
        Binding("up", "step(-1)"),
        Binding("pagedown", "read(1)", priority=True),
        Binding("pageup", "read(-1)", priority=True),
    ]

    def __init__(self, rules: str, *, any_game: bool = False) -> None:
        """With `any_game`, those for other rules are listed after those for these."""
        super().__init__("Library")
        self.add_class("tall")
        self._rules, self._any_game, self._library = rules, any_game, library()
        self._field = Field(placeholder="How many, and a few letters of the name: 6 ag")
        self._menu, self._sheet = Menu(), Text(id="sheet")
        self._menu.can_focus = False

    def body(self) -> ComposeResult:
        yield self._field
        yield Horizontal(self._menu, self._sheet)

    def on_mount(self) -> None:
        self._list()
        self.call_after_refresh(self.on_menu_moved)  # the sheet is laid out for its width

    def on_input_changed(self, message: Input.Changed) -> None:
        message.stop()
        self._list()

    def on_input_submitted(self, message: Input.Submitted) -> None:
        message.stop()
        self._list(self._menu.cursor)  # a quick typist's Enter overtakes his letters
        self._menu.action_choose()

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        message.stop()
        self.dismiss(Chosen(message.value, self._wanted()[0]))

    def on_menu_moved(self) -> None:
        if (kept := self._menu.value) is None:
            self._sheet.show([])
            return
        try:
            checked = check_documents([kept.document()], kept.rules)
            self._sheet.show(sheet_lines(checked, checked.roster.sheets[0], self._sheet.size.width or 80))
        except Refusal as refusal:
            self._sheet.show(problem_lines(refusal))

    def action_step(self, step: int) -> None:
        self._menu.action_step(step)

    def action_read(self, pages: int) -> None:
        self._sheet.scroll_by(pages * (self._sheet.size.height - 1))

    def _wanted(self) -> tuple[int, str]:
        found = _WANTED.fullmatch(self._field.value)
        assert found, "it matches anything"
        many, words = (found[1], found[2]) if found[1] else ("1", self._field.value)
        return max(1, min(int(many), MOST_COMBATANTS)), words

    def _list(self, cursor: int = 0) -> None:
        many, words = self._wanted()
        found = self._library.matching(words, None if self._any_game else self._rules)
        items = [
            Item(line(Span(f"{each.name}{f' ×{many}' * (many > 1)}", "bold"), Span(self._about(each), "dim")), each)
            for each in sorted(found, key=lambda each: each.rules != self._rules)
        ]
        problems = (Item(line(Span(f"Left out: {problem}", "warn"))) for problem in self._library.problems)
        self._menu.show([*(items or [Item(line("Nobody has that in his name."))]), *problems], cursor)
        self.on_menu_moved()

    def _about(self, kept: Kept) -> str:
        return "".join(f"  {word}" for word in (kept.rules * self._any_game, "yours" * (not kept.is_stock)) if word)
