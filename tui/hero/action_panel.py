"""Any action but an attack, in a few keys: a letter for its kind, and then numbers."""

from collections.abc import Iterable
from typing import ClassVar

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from phasekeeper.domain.common import require_started
from phasekeeper.domain.rulebook import BadInput, Refusal
from phasekeeper.language.hero.words import REQUIRED_ROLLS
from phasekeeper.language.preview import is_unfinished, trial
from phasekeeper.session import Session
from phasekeeper.tui.actors import NOBODY
from phasekeeper.tui.draft import Draft, command_line, refusal_line
from phasekeeper.tui.hero.actions import Action, Actions
from phasekeeper.tui.hero.actor import hero_state
from phasekeeper.tui.paint import Span, fit, line
from phasekeeper.tui.panel import Ask, Panel
from phasekeeper.tui.widgets.menu import Item, Menu
from phasekeeper.tui.widgets.painted import Text

_WIDEST_LABEL = 40


def open_actions(session: Session, selected: str | None) -> "ActionPanel":
    state = hero_state(session)
    require_started(state)
    if not (who := selected or state.acting):
        raise BadInput("Nobody is acting." if state.combatants else NOBODY)
    actions = Actions(session, state, state[who])
    return ActionPanel(session, actions.start, who, actions.first())


class ActionPanel(Panel[Draft]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("p", "points"), Binding("backspace,left", "close")]

    def __init__(self, session: Session, start: str, title: str, actions: Iterable[Action]) -> None:
        """Each command begins with `start`."""
        super().__init__(title)
        self.add_class("long")
        self._session, self._start, self._title = session, start, title
        self._actions = [*actions]
        room = min(max((cell_len(each.label) for each in self._actions), default=0) + 3, _WIDEST_LABEL)
        items = [self._item(each, room) for each in self._actions]
        self._menu = Menu(items, numbered=not any(each.key for each in self._actions))
        self._built = Text(id="built")

    def body(self) -> ComposeResult:
        yield self._menu
        yield self._built

    def on_mount(self) -> None:
        self.on_menu_moved()

    def on_key(self, event: events.Key) -> None:
        for action in (each for each in self._actions if each.key == event.key):
            event.stop()
            self._choose(action)

    def on_menu_moved(self) -> None:
        action: Action = self._menu.value or Action(label="")
        fault = self._fault(action)
        lines = [command_line(self._command(action))] if action.words else []
        self._built.show(
            [
                *lines,
                *([refusal_line(fault)] if fault else []),
                *[line(Span(f"GM: {action.note}", "warn"))] * bool(action.note),
            ]
        )
        self.keys.show([("enter", "choose"), *[("p", "points")] * action.points, ("escape", "back")])

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        self._choose(message.value)

    def action_points(self) -> None:
        def take(points: str | None) -> None:
            if points:
                self._send(action, f"{self._command(action).removesuffix(' off')} points {points}")

        if (action := self._menu.value) and action.points:
            self.app.push_screen(Ask(action.label, [line("At how many Active Points?")]), take)

    def _choose(self, action: Action) -> None:
        if action.more:
            inner = ActionPanel(self._session, self._start, f"{self._title}: {action.label}", action.more())
            self.app.push_screen(inner, self._hand_back)
        elif action.question:
            # With a default, an empty answer can be told from Escape.
            ask = Ask(action.label, [line(action.question)], default="0")
            self.app.push_screen(ask, lambda far: self._send(action, self._command(action, far)) if far else None)
        else:
            self._send(action, self._command(action))

    def _hand_back(self, draft: Draft | None) -> None:
        if draft:
            self.dismiss(draft)

    def _send(self, action: Action, command: str) -> None:
        """A command with a roll waits in the line for the table's dice."""
        rolls = trial(self._session.history, command).rolls
        word = action.dice or next((each for each in REQUIRED_ROLLS if each in rolls), "")
        self.dismiss(Draft(f"{command} {word} ", send=False) if word else Draft(command))

    def _command(self, action: Action, answer: str = "0") -> str:
        return self._start + action.filled(answer)

    def _fault(self, action: Action) -> Refusal | None:
        breaches = trial(self._session.history, self._command(action)).breaches if action.words else ()
        return next((each for each in breaches if not is_unfinished(each)), None)

    def _item(self, action: Action, room: int) -> Item:
        noted = bool(action.note) and any(each.note != action.note for each in self._actions)
        label = fit(action.label + "…" * bool(action.more), room)
        text = line(Span(action.key and f"{action.key} ", "bold accent"), Span(label, "bold"), action.figures)
        return Item((*text, Span(" GM" * noted, "bold warn")), action, self._fault(action) is not None, room)
