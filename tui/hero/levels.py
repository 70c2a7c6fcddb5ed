"""Assigning levels with keys alone. What is legal is learnt by trying the command, so no rule is repeated here."""

from collections.abc import Hashable, Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from phasekeeper.domain.hero.levels.legality import Split
from phasekeeper.domain.hero.model.state import USES, Use
from phasekeeper.domain.rulebook import BadInput, Refusal
from phasekeeper.language.preview import trial
from phasekeeper.language.words import quote
from phasekeeper.projections.games import view_of
from phasekeeper.projections.hero.sentences import use_name
from phasekeeper.session import Session
from phasekeeper.tui.actors import NOBODY, prefix
from phasekeeper.tui.draft import Draft, command_line, refusal_line
from phasekeeper.tui.hero.actor import comrades, hero_state
from phasekeeper.tui.paint import Line, Span, fit, line
from phasekeeper.tui.panel import Panel
from phasekeeper.tui.widgets.painted import Painted, Text

ALL_ON: dict[str, Use] = {"o": "ocv", "d": "dcv", "x": "damage"}
CELL = 9


class Grid(Painted):
    """Purchases down, uses across. A click sends (row, column)."""

    DEFAULT_CSS = "Grid { height: 1fr; padding: 0 1; }"

    def __init__(self, panel: "LevelsPanel") -> None:
        super().__init__()
        self._panel = panel

    def paint(self, width: int, height: int) -> Sequence[Line]:
        panel = self._panel
        name_width = max(10, min(28, width - CELL * len(USES) - 6))
        headings = "".join(use_name(use, panel.edition).center(CELL) for use in USES)
        first = max(0, panel.row - height + 2)
        lines = [line(Span(f"{'':{name_width}}{headings} free", "dim"))]
        for row, purchase in list(enumerate(panel.purchases))[first:]:
            uses, cells = panel.split[purchase.name], []
            for column, use in enumerate(USES):
                count, barred = uses.get(use, 0), panel.barred(purchase.name, use)
                text = ("●" * count if count <= 4 else f"●×{count}") or ("✗" if barred else "·")
                here = (row, column) == (panel.row, panel.column)
                look = "dim" if barred else "bold accent"
                text = f"[{text.center(CELL - 2)}]" if here else text.center(CELL)
                cells.append(Span(text, f"{look} {'selected' if here else ''}", (row, column)))
            label = fit(f"{purchase.name} ×{purchase.count} ({purchase.cost} pt)", name_width)
            lines.append(line(Span(label, "bold"), *cells, f"{purchase.count - sum(uses.values()):>4}"))
        return lines

    def clicked(self, target: Hashable, button: int) -> None:
        if isinstance(target, tuple):
            self._panel.row, self._panel.column = target
            self._panel.action_add(-1 if button == 3 else 1)


class LevelsPanel(Panel[Draft]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1, 0)"),
        Binding("down", "move(1, 0)"),
        Binding("left", "move(0, -1)"),
        Binding("right", "move(0, 1)"),
        Binding("plus,equals_sign,space", "add(1)"),
        Binding("minus,backspace", "add(-1)"),
        Binding("exclamation_mark", "overrule"),
        Binding("g", "together"),
        Binding("enter,f2", "apply"),
    ]

    def __init__(self, session: Session, selected: str | None, *, abort: str = "") -> None:
        """`abort` is the command that the levels are to follow."""
        self._state = state = hero_state(session)
        if selected is None or not state[selected].sheet.levels:
            raise BadInput(NOBODY if selected is None else f"{selected} has no Combat Skill Levels.")
        super().__init__(f"{selected}'s levels")
        self._session, self._fighter, self._abort = session, state[selected], abort
        self.purchases, self.edition = self._fighter.sheet.levels, self._fighter.sheet.edition
        self._was: Split = {each.name: {} for each in self.purchases} | {
            n: a.uses for n, a in self._fighter.levels.items()
        }
        self.split: Split = {name: dict(uses) for name, uses in self._was.items()}
        self.row, self.column = 0, USES.index("dcv" if abort else "ocv")
        self._together = not abort and len(comrades(state, self._fighter)) > 1
        self._overruling = False
        self._barred = {(each.name, use): self._fault(each.name, use) for each in self.purchases for use in USES}
        self._grid, self._built = Grid(self), Text(id="built")

    def body(self) -> ComposeResult:
        yield self._grid
        yield self._built

    def on_mount(self) -> None:
        self._redraw()

    def barred(self, purchase: str, use: Use) -> Refusal | None:
        return self._barred[purchase, use]

    def on_key(self, event: events.Key) -> None:
        if event.key in ALL_ON:
            self.column = USES.index(ALL_ON[event.key])
            self._set(self.purchases[self.row].count)
        elif event.key in tuple("0123456789"):
            self._set(int(event.key))

    def action_move(self, rows: int, columns: int) -> None:
        self.row, self.column = (self.row + rows) % len(self.purchases), (self.column + columns) % len(USES)
        self._redraw()

    def action_add(self, levels: int) -> None:
        self._set(self.split[self.purchases[self.row].name].get(USES[self.column], 0) + levels)

    def action_overrule(self) -> None:
        self._overruling = True
        self.action_add(1)

    def action_together(self) -> None:
        self._together = not self._together and len(comrades(self._state, self._fighter)) > 1
        self._redraw()

    def action_apply(self) -> None:
        command = self._command(self._changes())
        self.dismiss(Draft(command) if command else None)

    def _set(self, count: int) -> None:
        """Levels that are not free are taken from the purchase's other uses."""
        purchase, use = self.purchases[self.row], USES[self.column]
        uses = self.split[purchase.name]
        if self._overruling or not self.barred(purchase.name, use) or count < uses.get(use, 0):
            uses[use] = max(0, min(count, purchase.count))
            for other in [each for each in uses if each != use]:
                uses[other] -= min(uses[other], max(0, sum(uses.values()) - purchase.count))
            self.split[purchase.name] = {each: uses[each] for each in USES if uses.get(each)}
        self._redraw()

    def _changes(self) -> Split:
        return {name: uses for name, uses in self.split.items() if uses != self._was[name]}

    def _command(self, split: Split) -> str:
        if not split:
            return self._abort
        parts = (
            f"{quote(name)} {' '.join(f'{use} {count}' for use, count in uses.items()) or 'none'}"
            for name, uses in split.items()
        )
        start = f"{self._abort} " if self._abort else prefix(self._state, self._fighter.name, together=self._together)
        return f"{start}levels {', '.join(parts)}"

    def _fault(self, purchase: str, use: Use) -> Refusal | None:
        """What is wrong with this use, leaving aside what is wrong with any assignment now."""
        history = self._session.history
        anyway = {each.rule for each in trial(history, self._command({purchase: {}})).breaches}
        found = trial(history, self._command({purchase: {use: 1}})).breaches
        return next((each for each in found if each.rule not in anyway), None)

    def _redraw(self) -> None:
        name = self.purchases[self.row].name
        command = self._command(self._changes())
        result = trial(self._session.history, command or self._command({name: {}}))
        state = result.state if command and result.state else self._state
        totals = (f"{value.label} {value.total}" for value in view_of(state).sums(state, self._fighter.name))
        barred = self.barred(name, USES[self.column])
        fault = barred or next(iter(result.breaches), None)
        lines = [command_line(command or "(no change)"), *([refusal_line(fault)] if fault else [])]
        known = not command or result.state is not None  # what goes in `late` cannot be tried
        self._built.show([*lines, line(Span(" · ".join(totals) * known, "dim"))])
        self._grid.repaint()
        extras = ([("!", "overrule")] if barred else []) + ([("g", "just one")] if self._together else [])
        self.keys.show(
            [
                ("enter", "apply"),
                *extras,
                ("+", "add"),
                ("-", "take"),
                ("o", "all OCV"),
                ("d", "all DCV"),
                ("x", "damage"),
                ("escape", "close"),
            ]
        )
