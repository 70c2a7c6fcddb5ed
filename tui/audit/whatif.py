"""A what-if, side by side. One key makes it real; others get it past a later entry that stops it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from phasekeeper.forecasts.asked import USUAL, Asked
from phasekeeper.language.audit import Rewording
from phasekeeper.language.forecast_answers import Shifting
from phasekeeper.language.words import in_quotes
from phasekeeper.projections.comparison import Comparison, Pair
from phasekeeper.projections.narration import GAINED, LOST, revisions
from phasekeeper.projections.sentences import listed
from phasekeeper.session import Session
from phasekeeper.tui.draft import Draft, command_line, refusal_line
from phasekeeper.tui.forecast.strips import ShiftStrip
from phasekeeper.tui.paint import Line, Span, line, width_of, wrapped
from phasekeeper.tui.panel import Ask, Panel
from phasekeeper.tui.widgets.painted import Footnote, Text

MOST_PAIRS = 200
GUTTER = 7

SideBySide = tuple[Span, Sequence[Line], Sequence[Line]]  # what is in the margin, and the two sides


class Courses(Text):
    """Two columns under fixed headings."""

    def __init__(self) -> None:
        super().__init__(id="courses", indent=0)
        self.rows: Sequence[SideBySide] = ()

    def paint(self, width: int, height: int) -> Sequence[Line]:
        side = max(8, (width - GUTTER - 4) // 2)
        heading = Span(""), [line(Span("As it went", "bold"))], [line(Span("As it would go", "bold accent"))]
        lines = [each for row in self.rows for each in _side_by_side(row, side)]
        room = height - 1
        self._top = max(0, min(self._top, len(lines) - room))
        arrows = ("↑" if self._top > 0 else "") + ("↓" if self._top + room < len(lines) else "")
        first, *_ = _side_by_side(heading, side)
        return [(*first, Span(f"  {arrows}", "bold accent")), *lines[self._top : self._top + room]]


class WhatIfPanel(Panel[Draft]):
    DEFAULT_CSS = """
    WhatIfPanel #courses { height: 1fr; }
    WhatIfPanel #verdict { height: auto; max-height: 7; padding: 0 1; border-top: solid $foreground 25%; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "amend"),
        Binding("d", "drop"),
        Binding("g", "allow"),
        Binding("o", "only"),
        Binding("e", "edit"),
        Binding("backspace", "back"),
        Binding("down", "scroll(1)"),
        Binding("up", "scroll(-1)"),
        Binding("pagedown", "scroll(10)"),
        Binding("pageup", "scroll(-10)"),
    ]

    def __init__(self, session: Session, question: str, found: Comparison, asked: Asked = USUAL) -> None:
        super().__init__(f"What if · entry {found.change.about}")
        self.add_class("tall")
        self._session = session
        self._tried = [(Rewording.of(question), found)]
        self._courses, self._verdict = Courses(), Footnote(id="verdict")
        self.shift, self._asked = ShiftStrip(), asked

    def body(self) -> ComposeResult:
        yield self._courses
        yield self.shift
        yield self._verdict

    def on_mount(self) -> None:
        self._show()

    def action_amend(self) -> None:
        wording, found = self._tried[-1]
        if not found.stopped:
            self.dismiss(Draft(wording.command("amend")))

    def action_edit(self) -> None:
        self.dismiss(Draft(self._tried[-1][0].command("whatif"), send=False))

    def action_drop(self) -> None:
        wording, found = self._tried[-1]
        if found.stopped:
            self._try(wording.adding(f"dropping {found.stopped.entry}"))

    def action_allow(self) -> None:
        wording, found = self._tried[-1]
        if (stop := found.stopped) and stop.allowable:

            def allow(reason: str | None) -> None:
                if reason:
                    self._try(wording.adding(f"allowing {stop.entry} {in_quotes(reason)}"))

            question = [line(Span(f"{stop.rule} ", "bold bad"), stop.message), line("Your reason, for the log:")]
            self.app.push_screen(Ask(f"Allow entry {stop.entry}", question, default="the GM's call"), allow)

    def action_only(self) -> None:
        wording, found = self._tried[-1]
        if not found.change.only:
            self._try(wording.only())

    def action_back(self) -> None:
        if self._tried[1:]:
            self._tried.pop()
            self._show()

    def action_scroll(self, lines: int) -> None:
        self._courses.scroll_by(lines)

    def _try(self, wording: Rewording) -> None:
        reply = self._session.send(wording.command("whatif"))
        if isinstance(reply.subject, Comparison):
            self._tried.append((wording, reply.subject))
            self._show()
        elif reply.refusal:
            self._verdict.show([refusal_line(reply.refusal)])

    def _show(self) -> None:
        wording, found = self._tried[-1]
        self._courses.rows = list(_rows(found))
        self._courses.show(())
        self.shift.follow(Shifting(found, self._session.history.fight.next_entry, self._asked))
        self._verdict.show([*_verdict(found), command_line(wording.command("whatif" if found.stopped else "amend"))])
        keys = [("a", "amend")]
        if stop := found.stopped:
            keys = [("d", f"drop {stop.entry}"), *([("g", f"allow {stop.entry}")] if stop.allowable else [])]
        if not found.change.only:
            keys.append(("o", "only its effects"))
        if self._tried[1:]:
            keys.append(("backspace", "back"))
        self.keys.show([*keys, ("e", "edit"), ("down", "scroll"), ("escape", "close")])


def _rows(found: Comparison) -> Iterator[SideBySide]:
    gap: SideBySide = Span(""), [()], [()]
    for index, (who, changes) in enumerate(groupby(found.effects, lambda each: each.who)):
        own, margin = list(changes), Span("" if index else "then" if found.stopped else "now", "bold")
        was = _figures(who, ((each.what, Span(each.before)) for each in own))
        would = _figures(who, ((each.what, Span(each.after, "bold accent")) for each in own))
        yield margin, [was], [would]
    for index, pair in enumerate(found.pairs[:MOST_PAIRS]):
        if index or found.effects:
            yield gap
        yield _pair(pair, parts=(pair.entry or found.change.about) == found.parts_at and not found.change.only)
    if more := len(found.pairs[MOST_PAIRS:]):
        yield Span("…"), [line(Span(f"{more} more entries differ.", "dim"))], []


def _figures(who: str, figures: Iterable[tuple[str, Span]]) -> Line:
    """They run on, so that a small screen has room for the entries too."""
    spans: list[Span] = []
    for what, figure in figures:
        spans += Span(f", {what} " if spans else f"{who}'s {what} ", "dim"), figure
    return tuple(spans)


def _pair(pair: Pair, *, parts: bool) -> SideBySide:
    margin = Span(f"{'▶' if parts else ''}{pair.entry or 'new'}", "bold warn" if parts else "bold")
    dice = [line(Span(f"New dice, {each.purpose}: {each.shown}", "warn")) for each in pair.rolled]
    would = _marked(pair.would, pair.was, "accent") if pair.would else line(Span("(dropped)", "warn"))
    return margin, [_marked(pair.was, pair.would, "")], [would, *dice]


def _marked(story: str, other: str, look: str) -> Line:
    """The sentences that both courses have are dimmed."""
    shared = {each.removesuffix(".") for each in other.split(". ")}
    sentences = [each.removesuffix(".") for each in story.split(". ") if each]
    return line(*(Span(f"{each}. ", "dim" if each in shared else look) for each in sentences))


def _side_by_side(row: SideBySide, side: int) -> Iterator[Line]:
    margin, was, would = row
    for index, (left, right) in enumerate(zip_longest(wrapped(was, side, 0), wrapped(would, side, 0), fillvalue=())):
        label = Span(f"{'' if index else margin.text:>{GUTTER - 1}} ", margin.look)
        yield (label, *left, Span(" " * (side + 1 - width_of(left))), Span("│ ", "dim"), *right)


def _verdict(found: Comparison) -> Iterator[Line]:
    if stop := found.stopped:
        others = f" So would {listed(map(str, stop.others[:8]))}." if stop.others else ""
        others += f" Dropping has new dice thrown in {listed(map(str, stop.rolls[:8]))}." if stop.rolls else ""
        yield line(Span(f"✗ Entry {stop.entry} stops it.{others} {stop.rule} ", "bold bad"), stop.message)
    elif found.change.only:
        yield line("Later play stands.")
    else:
        yield line(f"The outcomes first part at entry {found.parts_at}." if found.parts_at else "Nothing changes.")
    for verb, phases, look in (
        (GAINED, found.gained, "good"),
        (LOST, found.lost, "warn"),
    ):
        if phases:
            yield line(Span(f"{verb}: ", f"bold {look}"), f"{listed(phases)}.")
    yield from (line(Span(text, "warn")) for text in revisions(found.revised))
    if found.closes:
        yield line(f"It would close the dispute of entry {listed(map(str, found.closes))}.")
