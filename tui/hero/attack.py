"""An attack in two keys: the target, then the attack. The dice are then typed in the input line."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from phasekeeper.domain.hero.state import Fighter
from phasekeeper.language.interpreter import complete
from phasekeeper.language.preview import preview
from phasekeeper.language.words import quote
from phasekeeper.projections.games import view_of
from phasekeeper.session import Session
from phasekeeper.tui.hero.actor import actor, comrades, hero_state, prefix
from phasekeeper.tui.paint import Span, bar, fit, line
from phasekeeper.tui.panel import Ask, Draft, Panel, command_line, refusal_line
from phasekeeper.tui.widgets.menu import Item, Menu
from phasekeeper.tui.widgets.painted import Text

Choice = Literal["target", "attack", "maneuver"]


class AttackPanel(Panel[Draft]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("m", "maneuver"),
        Binding("r", "range"),
        Binding("t", "another"),
        Binding("g", "together"),
        Binding("backspace,left", "back"),
    ]

    def __init__(self, session: Session, selected: str | None) -> None:
        self._state = state = hero_state(session)
        self._fighter: Fighter = actor(state, selected)
        super().__init__("Attack")
        self._session = session
        self._together = len(comrades(state, self._fighter)) > 1
        self._choosing: Choice = "target"
        self._targets: list[str] = []
        self._words = {"attack": quote(self._fighter.sheet.every_attack[0].name), "maneuver": "", "range": ""}
        self._menu, self._built = Menu(numbered=True), Text(id="built")

    def body(self) -> ComposeResult:
        yield self._menu
        yield self._built

    def on_mount(self) -> None:
        self._offer("target")

    def on_menu_moved(self) -> None:
        command = self._command(self._menu.value)
        found = preview(self._session.history, command)
        fault = [refusal_line(found.refusal)] if found.refusal else []
        self._built.show([command_line(command), *fault, *(line(Span(text, "dim")) for text in found.lines[1:])])

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        if self._choosing == "attack":
            self.dismiss(Draft(f"{self._command(message.value)} roll{'s' * self._together} ", send=False))
        elif self._choosing == "target":
            self._targets.append(message.value)
            self._offer("attack")
        else:
            self._words["maneuver"] = message.value
            self._offer("attack")

    def action_maneuver(self) -> None:
        if self._choosing == "attack":
            self._words["attack"] = self._menu.value
            self._offer("maneuver")

    def action_range(self) -> None:
        def take(answer: str | None) -> None:
            self._words["range"] = answer if answer and answer.isdecimal() else ""
            self._offer(self._choosing, self._menu.cursor)

        self.app.push_screen(Ask("Range", [line("How far away is the target?")]), take)

    def action_another(self) -> None:
        self._offer("target")

    def action_together(self) -> None:
        self._together = not self._together and len(comrades(self._state, self._fighter)) > 1
        self._offer(self._choosing, self._menu.cursor)

    def action_back(self) -> None:
        if self._choosing == "maneuver":
            self._offer("attack")
        else:
            self._targets[-1:] = []
            self._offer("target")

    def _command(self, choice: str | None) -> str:
        """The command as it would be with this choice in the list now shown."""
        words = self._words | {self._choosing: choice or ""}
        targets = [*self._targets, words["target"]] if self._choosing == "target" else self._targets
        extras = "".join(
            f" {key} {words[name]}" for key, name in (("as", "maneuver"), ("range", "range")) if words[name]
        )
        start = prefix(self._state, self._fighter, together=self._together)
        return f"{start}attack {', '.join(targets)} with {words['attack']}{extras}"

    def _offer(self, choosing: Choice, cursor: int = 0) -> None:
        self._choosing = choosing
        who = (
            f"{self._fighter.sheet.group} ×{len(comrades(self._state, self._fighter))}"
            if self._together
            else self._fighter.name
        )
        self.entitle(f"{who}: choose the {choosing}")
        if choosing == "target":
            items = list(self._target_items())
        elif choosing == "attack":
            names = [quote(attack.name) for attack in self._fighter.sheet.every_attack]
            items, cursor = [*map(self._with_odds, names)], cursor or names.index(self._words["attack"])
        else:
            names = list(complete(self._session.history, f"{self._command('')} as ").candidates)
            items = sorted(map(self._with_odds, names), key=lambda item: item.greyed)
        self._menu.show(items, cursor)
        self.on_menu_moved()
        more = [("m", "maneuver"), ("t", "another target")] if choosing == "attack" else []
        group = [("g", "just one")] if self._together else []
        self.keys.show([("enter", "choose"), *group, ("r", "range"), *more, ("backspace", "back"), ("escape", "close")])

    def _target_items(self) -> Iterator[Item]:
        """Foes who are still standing come first."""
        side, board = self._fighter.sheet.side, view_of(self._state).board(self._state)
        rows = [row for row in board.rows if row.name != self._fighter.name] or list(board.rows)
        group = self._fighter.sheet.group
        friends = {row.name for row in rows if (side and row.side == side) or (group and row.group == group)}
        for row in sorted(rows, key=lambda row: (row.name in friends, row.standing == "out")):
            health, dcv = row.gauges[0], row.values[board.columns.index("DCV")]
            figures = f" {health.name.upper()} {health.now:>3}   DCV {dcv:<6} "
            text = line(
                Span(fit(row.name, 20), "bold"),
                bar(health.now, health.full, 6),
                figures,
                Span(", ".join(row.tags), "warn"),
            )
            yield Item(text, quote(row.name), greyed=row.name in friends or row.standing == "out")

    def _with_odds(self, name: str) -> Item:
        found = preview(self._session.history, self._command(name))
        odds = found.lines[0].removeprefix(name.strip('"')).strip() if found.lines else ""
        text = line(Span(fit(name.strip('"'), 20), "bold"), f" {odds}")
        return Item(text, name, greyed=found.refusal is not None, indent=21)
