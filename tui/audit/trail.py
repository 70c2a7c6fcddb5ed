"""The audit screen: disputes and wherever the GM stepped in, with a count by side, filters and a search."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Input

from phasekeeper.domain.rulebook import Refusal
from phasekeeper.language.interpreter import explain
from phasekeeper.language.words import in_quotes
from phasekeeper.projections.narration import told
from phasekeeper.projections.statistics import statistics
from phasekeeper.projections.trail import KINDS, NAMES, USUAL, Filter, Kind, Trail, trail
from phasekeeper.projections.trail import Item as Found
from phasekeeper.store.history import History
from phasekeeper.tui.audit.statistics import StatisticsPanel
from phasekeeper.tui.draft import Draft, refusal_line
from phasekeeper.tui.paint import Line, Span, fit, line, wrapped
from phasekeeper.tui.panel import Ask, Panel, Pick
from phasekeeper.tui.why import why_panel
from phasekeeper.tui.widgets.command_line import Field
from phasekeeper.tui.widgets.keys import press
from phasekeeper.tui.widgets.menu import Item, Menu
from phasekeeper.tui.widgets.painted import Text

MOST_SHOWN = 300  # the newest that fit the filters
ANY = "any"

_KIND_NAMES: dict[frozenset[Kind], str] = {
    USUAL: "all but play",
    **{frozenset({kind}): name for kind, name in NAMES.items()},
    frozenset(KINDS): "everything",
}
_FOREMOST: tuple[Kind, ...] = ("struck", "reroll", "correction")  # of an entry's kinds, for its row
_LOOKS = {"dispute": "warn", "correction": "good", "struck": "dim", "typed": "dim", "play": "dim"}


class AuditPanel(Panel[Draft]):
    AUTO_FOCUS = "Menu"
    DEFAULT_CSS = """
    AuditPanel #filters { height: 1; padding: 0 1; }
    AuditPanel #sides { height: 1; max-height: 6; padding: 0 1; }
    AuditPanel #search { height: 1; padding: 0 1; margin-bottom: 1; }
    AuditPanel #search Text { width: 7; }
    AuditPanel #search Field { width: 1fr; background: $panel; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("k", "kind"),
        Binding("n", "pick('who')"),
        Binding("r", "pick('rule')"),
        Binding("x", "clear"),
        Binding("slash", "search"),
        Binding("down", "list"),
        Binding("s", "rule_on('stands')"),
        Binding("c", "rule_on('concede')"),
        Binding("u", "withdraw"),
        Binding("w", "draft('whatif')"),
        Binding("a", "draft('amend')"),
        Binding("t", "statistics"),
    ]

    def __init__(self, history: History, found: Trail, *, live: bool = True) -> None:
        """A `live` panel offers to rule and to amend."""
        super().__init__("Audit")
        self.add_class("tall")
        self._history = history
        self._live = live
        self._wanted = found.filter
        # By kinds. The other filters work on these, so that typing a search does not read the log again.
        self._loaded = {found.filter.kinds: found.items} if found.filter == Filter(found.filter.kinds) else {}
        self._filters, self._detail = Text(id="filters"), Text(id="rule", indent=0)
        warning = [line(Span(history.warning, "bold bad"))] if history.warning else []
        self._sides = Text([*warning, *(line(Span(text, "dim")) for text in found.count_lines())], id="sides")
        self._search, self._menu = Field(found.filter.text), Menu()

    def body(self) -> ComposeResult:
        yield self._sides
        yield self._filters
        yield Horizontal(Text([line(*_keyed("slash", "/", "find"))]), self._search, id="search")
        yield self._menu
        yield self._detail

    def on_mount(self) -> None:
        self._filter()

    def on_resize(self) -> None:
        self.call_after_refresh(self._fit_sides)

    def on_input_changed(self, message: Input.Changed) -> None:
        message.stop()
        if message.value != self._wanted.text:
            self._filter(text=message.value)

    def on_input_submitted(self, message: Input.Submitted) -> None:
        message.stop()
        self.action_list()

    def on_painted_clicked(self, message: Text.Clicked) -> None:
        message.stop()
        self.action_list()
        press(self.app, str(message.target))

    def on_menu_moved(self) -> None:
        item: Found | None = self._menu.value
        self._detail.show(list(self._details(item)) if item else [])
        ruling = [("s", "stands"), ("c", "concede"), ("u", "withdraw")] if self._dispute() else []
        changes = [*ruling, ("w", "what if"), ("a", "amend")] if item and self._live else []
        self.keys.show([*([("enter", "why")] if item else []), *changes, ("t", "stats"), ("escape", "close")])

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        item: Found = message.value
        number = item.about if item.about and "correction" not in item.kinds else item.told.number
        found = explain(self._history, number)
        self.app.push_screen(why_panel(self._history, found, live=self._live), self._pass_on)

    def action_close(self) -> None:
        if self._search.has_focus:
            self.action_list()
        else:
            super().action_close()

    def action_search(self) -> None:
        self._search.focus()

    def action_list(self) -> None:
        self.set_focus(self._menu)

    def action_kind(self) -> None:
        kinds = list(_KIND_NAMES)
        now = kinds.index(self._wanted.kinds) if self._wanted.kinds in kinds else -1
        self._filter(kinds=kinds[(now + 1) % len(kinds)])

    def action_pick(self, field: str) -> None:
        def picked(choice: str | None) -> None:
            if choice is not None:
                self._filter(**{field: choice})

        choices = {each for item in self._items() for each in (item.who if field == "who" else item.rules)}
        self.app.push_screen(
            Pick("Whose entries?" if field == "who" else "Which rule?", sorted(choices), none=ANY), picked
        )

    def action_clear(self) -> None:
        self._wanted = Filter()
        self._search.put("")
        self._filter()

    def action_rule_on(self, verb: str) -> None:
        if item := self._dispute():
            title = f"Entry {item.about} {'stands' if verb == 'stands' else 'was wrong, but play stands'}"
            self.app.push_screen(
                Ask(title, [line(item.told.text), line("Your reason, for the log:")], default="the GM's ruling"),
                lambda reason: self._pass_on(Draft(f"{verb} {item.about} {in_quotes(reason)}") if reason else None),
            )

    def action_withdraw(self) -> None:
        if item := self._dispute():
            self.dismiss(Draft(f"withdraw {item.told.number}"))

    def action_draft(self, verb: str) -> None:
        if self._live and (item := self._menu.value):
            number = item.about or item.told.number
            typed = explain(self._history, number).typed
            self.dismiss(Draft(f"{verb} {number} {typed}", send=False))

    def action_statistics(self) -> None:
        self.app.push_screen(StatisticsPanel(statistics(self._history, self._history.fight)))

    def _fit_sides(self) -> None:
        self._sides.styles.height = max(1, len(wrapped(self._sides.content, self._sides.size.width or 1)))

    def _pass_on(self, draft: Draft | None) -> None:
        if draft:
            self.dismiss(draft)

    def _dispute(self) -> Found | None:
        item: Found | None = self._menu.value
        return item if self._live and item and item.open else None

    def _items(self) -> Iterable[Found]:
        history, kinds = self._history, self._wanted.kinds
        if kinds not in self._loaded:
            self._loaded[kinds] = trail(history.entries(), history, history.fight, Filter(kinds)).items
        return self._loaded[kinds]

    def _filter(self, **changes: object) -> None:
        wanted = self._wanted = replace(self._wanted, **changes)
        try:
            found = list(filter(wanted.admits, self._items()))
        except Refusal as damage:
            self._menu.show([Item(refusal_line(damage))])
            return
        # Open disputes come first, since they are what the GM has to act on.
        shown = sorted(found, key=lambda item: (not item.open, -item.told.number))[:MOST_SHOWN]
        more = len(found) - len(shown)
        note = f"{more} earlier entries are not shown. Narrow the filters." if more else ""
        note = note if found else "Nothing on the record fits. Press k for other kinds of entry."
        self._menu.show([*map(_row, shown), *([Item(line(Span(note, "dim")))] if note else [])])
        self._filters.show([_filter_line(wanted)])
        self.entitle(f"Audit · {len(found)} found · disputes open: {len(self._history.fight.disputes)}")
        self.on_menu_moved()

    def _details(self, item: Found) -> Iterator[Line]:
        history = self._history
        yield line(
            Span(f"{item.time.astimezone():%Y-%m-%d %H:%M}  ", "dim"),
            Span(explain(history, item.told.number).typed, "bold"),
        )
        if item.about:
            about = told(history.entry(item.about), history, history.fight)
            yield line(
                Span(f"Entry {item.about}{' at first' if about.original else ''}: ", "accent"),
                about.original or about.text,
            )
        yield line(Span(f"{item.label}  ", "accent"), Span(" ".join(item.rules), "dim"))


def _row(item: Found) -> Item:
    label = "OPEN" if item.open else next((each for each in _FOREMOST if each in item.kinds), item.kinds[0])
    look = "bold bad" if item.open else _LOOKS.get(label, "accent")
    text = Span(item.told.text, "struck dim" if item.told.status == "struck" else "")
    return Item(line(Span(f"{item.told.number:>4} ", "bold"), Span(fit(label, 11), look), text), item, indent=16)


def _keyed(key: str, shown: str, label: str, value: str = "") -> Line:
    chosen = Span(f" {value}  ", "" if value == ANY else "bold", key) if value else ""
    return line(Span(shown, "bold accent", key), Span(f" {label}", "dim", key), chosen)


def _filter_line(wanted: Filter) -> Line:
    kinds = _KIND_NAMES.get(wanted.kinds) or ", ".join(kind for kind in KINDS if kind in wanted.kinds)
    others = f"{'open only  ' if wanted.open else ''}{f'entry {wanted.entry}  ' if wanted.entry else ''}"
    return line(
        *_keyed("k", "k", "kind", kinds),
        *_keyed("n", "n", "name", wanted.who or ANY),
        *_keyed("r", "r", "rule", wanted.rule or ANY),
        Span(others, "bold"),
        *(_keyed("x", "x", "clear") if wanted != Filter() else ()),
    )
