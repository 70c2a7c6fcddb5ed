"""Why an entry came out as it did. Enter on a term goes to the entry that caused it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from phasekeeper.domain.rulebook import RULES
from phasekeeper.domain.terms import Sum
from phasekeeper.language import interpreter
from phasekeeper.projections.explanation import Explanation
from phasekeeper.projections.throws import ShownDice
from phasekeeper.store.history import History
from phasekeeper.tui.draft import Draft
from phasekeeper.tui.paint import Line, Span, fit, line, width_of
from phasekeeper.tui.panel import Panel
from phasekeeper.tui.widgets.menu import Item, Menu
from phasekeeper.tui.widgets.painted import Footnote


class Link(NamedTuple):
    rule: str
    cause: int = 0


class WhyPanel(Panel[Draft]):
    DEFAULT_CSS = "WhyPanel #note { height: auto; max-height: 6; padding: 0 1; border-top: solid $foreground 25%; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)"),
        Binding("right", "step(1)"),
        Binding("backspace", "back"),
        Binding("d", "draft('dispute')"),
        Binding("w", "draft('whatif')"),
        Binding("a", "draft('amend')"),
    ]

    def __init__(
        self, explain: Callable[[int], Explanation | None], last: int, found: Explanation, *, live: bool = True
    ) -> None:
        """`explain` gives None for an entry that this reader may not see. A `live` panel offers to amend."""
        super().__init__("Why")
        self.add_class("tall")
        self._explain = explain
        self._last = last
        self._live = live
        self._found = found
        self._trail: list[tuple[Explanation, int]] = []
        self._menu = Menu()
        self._rule = Footnote(id="note")

    def body(self) -> ComposeResult:
        yield self._menu
        yield self._rule

    def on_mount(self) -> None:
        self._show(self._found)

    def on_menu_moved(self) -> None:
        link: Link | None = self._menu.value
        self._rule.show([rule_line(link.rule)] if link and link.rule else [])

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        link: Link = message.value
        if cause := link.cause and self._explain(link.cause):
            self._trail.append((self._found, self._menu.cursor))
            self._show(cause)
        else:
            self.on_menu_moved()

    def action_step(self, step: int) -> None:
        numbers = range(self._found.told.number + step, self._last + 1 if step > 0 else 0, step)
        if found := next(filter(None, map(self._explain, numbers)), None):
            self._show(found)

    def action_back(self) -> None:
        if self._trail:
            self._show(*self._trail.pop())

    def action_draft(self, verb: str) -> None:
        if self._live and not self._found.title:
            found = self._found
            self.dismiss(Draft(f"{verb} {found.told.number} {'' if verb == 'dispute' else found.typed}", send=False))

    def renew(self, last: int) -> bool:
        """Explain the same entry as it now stands. False if this reader may no longer see it."""
        self._last, self._trail, found = last, [], self._explain(self._found.told.number)
        if found and found != self._found:
            self._show(found, self._menu.cursor)
        return found is not None

    def _show(self, found: Explanation, cursor: int = 0) -> None:
        self._found, told = found, found.told
        status = "" if told.status == "stands" else f" · {told.status}"
        about = found.title or f"entry {told.number}{status} · {found.time.astimezone():%Y-%m-%d %H:%M}"
        self.entitle(f"Why · {about}")
        self._menu.show(list(_items(found)), cursor)
        self.on_menu_moved()
        rulings = [("d", "dispute"), ("w", "what if"), ("a", "amend")] if self._live and not found.title else []
        back = [("backspace", "back")] if self._trail else []
        self.keys.show(
            [("enter", "cause"), *back, ("left", "earlier"), ("right", "later"), *rulings, ("escape", "close")]
        )


def why_panel(history: History, found: Explanation, *, live: bool = True) -> WhyPanel:
    """The GM's, which can reach every entry."""
    return WhyPanel(partial(interpreter.explain, history), history.fight.version, found, live=live)


def rule_line(rule: str) -> Line:
    known = RULES.get(rule)
    reading = f" Our reading: {known.reading}" if known and known.reading else ""
    return line(Span(f"{rule} ", "bold accent"), known.text if known else "", Span(reading, "dim"))


def _items(found: Explanation) -> Iterator[Item]:
    told = found.told
    if found.typed:
        yield Item(line(Span("> ", "accent"), Span(found.typed, "bold")))
    if told.sender:
        yield Item(line(Span(f"Sent from {told.sender}'s seat.", "warn")))
    if not found.title and (found.about or not (found.rulings and found.typed)):
        yield Item(line(told.text), Link("", found.about) if found.about else None)
    if found.amended_in:
        text = line(Span(f"Amended by entry {found.amended_in}. It first read: ", "warn"), told.original)
        yield Item(text, Link("", found.amended_in))
    if found.tries > 1:
        yield Item(line(Span(f"Try {found.tries}. ", "warn"), "This had been rolled before."))
    for plea in found.pleas:
        yield Item(line(Span(f"{plea.outcome} in entry {plea.entry}. ", "warn"), plea.text), Link("", plea.entry))
    yield from map(_throw, found.dice)
    yield Item(())
    first = found.first
    sums = [*(value for ruling in found.rulings for value in ruling.sums), *(first.sums if first else ())]
    labels = [width_of(line(term.label)) for value in sums for term in value.terms]
    label_width = min(max(labels, default=0), 30)
    for ruling in found.rulings:
        if ruling.text:
            yield Item(line(ruling.text), Link(ruling.rule) if ruling.rule else None)
        for value in ruling.sums:
            yield from _terms(value, label_width)
    if found.effects:
        yield Item(())
    for effect in found.effects:
        yield Item(
            line(Span(f"{effect.who}'s {effect.what} ", "dim"), f"{effect.before} → ", Span(effect.after, "bold"))
        )
    if first:
        yield Item(())
        yield Item(line(Span("As it was first ruled: ", "bold warn"), first.text))
        yield from map(_throw, first.dice)
        for value in first.sums:
            yield from _terms(value, label_width)


def _throw(throw: ShownDice) -> Item:
    remarks = Span(f"  the {throw.by}'s dice{throw.remarks}", "warn" if throw.new else "dim")
    return Item(line(Span(f"{throw.purpose}: ", "dim"), throw.shown, remarks))


def _terms(value: Sum, label_width: int) -> Iterator[Item]:
    for index, term in enumerate(value.terms):
        total = "" if index else f"{value.label} {value.total}"
        yield Item(
            line(
                Span(f"  {total:<9}", "bold"),
                f"{term.value:+4} {fit(term.label, label_width)}  ",
                Span(f"{term.rule:<14}", "dim"),
                Span(f" ← entry {term.cause}", "accent") if term.cause else "",
            ),
            Link(term.rule, term.cause),
            indent=16,
        )
