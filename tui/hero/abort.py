"""Aborting: who, to what, and with which levels. Just after an attack on him, it goes in `late`."""

from collections.abc import Iterator
from itertools import takewhile

from textual.app import ComposeResult

from phasekeeper.domain.common import require_started
from phasekeeper.domain.hero.maneuvers.dive import DIVE
from phasekeeper.domain.hero.maneuvers.roll_with import ROLL
from phasekeeper.domain.hero.powers.switches import is_on
from phasekeeper.domain.rulebook import BadInput, Refusal
from phasekeeper.domain.timeline import standing
from phasekeeper.language.interpreter import complete
from phasekeeper.language.preview import trial
from phasekeeper.language.words import quote
from phasekeeper.session import Session
from phasekeeper.tui.actors import NOBODY
from phasekeeper.tui.hero.actor import hero_state
from phasekeeper.tui.hero.levels import LevelsPanel
from phasekeeper.tui.paint import Span, fit, line
from phasekeeper.tui.panel import Draft, Panel, command_line, refusal_line
from phasekeeper.tui.widgets.menu import Item, Menu
from phasekeeper.tui.widgets.painted import Text


class AbortPanel(Panel[Draft]):
    KEYS = (("enter", "choose"),)

    def __init__(self, session: Session, selected: str | None) -> None:
        self._state = hero_state(session)
        require_started(self._state)
        if not self._state.combatants:
            raise BadInput(NOBODY)
        super().__init__("Who Aborts?")
        self._session = session
        self._who: str | None = None
        self._start = ""
        self._menu, self._built = Menu(list(self._candidates(selected)), numbered=True), Text(id="built")

    def body(self) -> ComposeResult:
        yield self._menu
        yield self._built

    def on_mount(self) -> None:
        self.on_menu_moved()

    def on_menu_moved(self) -> None:
        command = self._menu.value if self._who else f"{self._menu.value[1]} dodge"
        fault = self._fault(command)
        self._built.show([command_line(command), *([refusal_line(fault)] if fault else [])])

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        if self._who is None:
            self._who, self._start = message.value
            self.entitle(f"{self._who} Aborts to…")
            self._menu.show(list(self._actions()))
            self.on_menu_moved()
        elif self._state[self._who].sheet.levels:
            self.app.push_screen(LevelsPanel(self._session, self._who, abort=message.value), self._finish)
        else:
            self._finish(Draft(message.value))

    def _finish(self, draft: Draft | None) -> None:
        """A defence that is rolled at once waits in the line for the table's dice."""
        if draft:
            rolled = self._menu.value.endswith(tuple(quote(each.name) for each in (DIVE, ROLL)))
            self.dismiss(Draft(f"{draft.text} roll ", send=False) if rolled else draft)

    def _fault(self, command: str) -> Refusal | None:
        return next(iter(trial(self._session.history, command).breaches), None)

    def _candidates(self, selected: str | None) -> Iterator[Item]:
        attacked = self._just_attacked()
        for who in attacked:
            yield self._item(who, f"late {quote(who)}: abort", "before the attack just rolled, which is decided again")
        items = [self._item(who, f"{quote(who)}: abort") for who in self._state.combatants]
        items = [item for item in items if not (item.greyed and item.value[0] in attacked)]
        yield from sorted(
            items, key=lambda item: (item.greyed, item.value[0] == self._state.acting, item.value[0] != selected)
        )

    def _item(self, who: str, start: str, note: str = "") -> Item:
        fault = self._fault(f"{start} dodge")
        text = line(Span(fit(who, 20), "bold"), Span(f"✗ {fit(fault.message, 50)}" if fault else note, "warn"))
        return Item(text, (who, start), greyed=fault is not None)

    def _just_attacked(self) -> list[str]:
        history = self._session.history
        for step in takewhile(lambda step: not step.went, standing(history, history.fight)):
            for command in step.instruction.commands:
                if command.is_attack:
                    return [
                        who for who in dict.fromkeys(getattr(command, "targets", ())) if who in self._state.combatants
                    ]
        return []

    def _actions(self) -> Iterator[Item]:
        history, start, sheet = self._session.history, self._start, self._state[self._who or ""].sheet
        weapons = [quote(each.name) for each in sheet.attacks if each.kind == "hth"]
        others = [name for name in complete(history, f"{start} as ").candidates if name not in ("Dodge", "Block")]
        legal = [f"as {name}" for name in others if not self._fault(f"{start} as {name}")]
        names = [each.name for each in sheet.powers] + [each.name for each in sheet.defenses if each.end]
        off = [f"switch {quote(name)}" for name in names if not is_on(self._state, sheet.name, name)]
        for words in ("dodge", "block", *(f"block with {name}" for name in weapons), *off, *legal):
            label = words.removeprefix("as ").replace('"', "")
            yield Item(line(Span(label[0].upper() + label[1:], "bold")), f"{start} {words}")
