"""Aborting: who, to what, and with which levels. Just after an attack on him, it goes in `late`."""

from collections.abc import Iterator
from itertools import takewhile

from textual.app import ComposeResult

from phasekeeper.domain.common import require_started
from phasekeeper.domain.hero.maneuvers.roll_with import ROLL
from phasekeeper.domain.hero.model.sheet import Switchable
from phasekeeper.domain.hero.powers.switches import is_on
from phasekeeper.domain.rulebook import BadInput, Refusal
from phasekeeper.domain.timeline import standing
from phasekeeper.language.preview import trial
from phasekeeper.language.words import quote
from phasekeeper.session import Session
from phasekeeper.tui.actors import NOBODY
from phasekeeper.tui.draft import Draft, command_line, refusal_line
from phasekeeper.tui.hero.actions import Action, defences
from phasekeeper.tui.hero.actor import hero_state
from phasekeeper.tui.hero.levels import LevelsPanel
from phasekeeper.tui.paint import Span, fit, line
from phasekeeper.tui.panel import Ask, Panel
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
        action: Action | None = self._menu.value if self._who else None
        command = f"{self._start} {action.filled()}" if action else f"{self._menu.value[1]} dodge"
        fault = self._fault(command)
        note = [line(Span(f"GM: {action.note}", "warn"))] if action and action.note else []
        self._built.show([command_line(command), *([refusal_line(fault)] if fault else []), *note])

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        if self._who is None:
            self._who, self._start = message.value
            self.entitle(f"{self._who} Aborts to…")
            self._menu.show([Item(line(Span(x.label, "bold"), f"  {x.figures}"), x) for x in self._actions()])
            self.on_menu_moved()
        elif (action := message.value).question:
            ask = Ask(action.label, [line(action.question)], default="0")
            self.app.push_screen(ask, lambda far: self._with_levels(action.filled(far)) if far else None)
        else:
            self._with_levels(action.words)

    def _with_levels(self, words: str) -> None:
        who, command = self._who or "", f"{self._start} {words}"
        if self._state[who].sheet.levels:
            self.app.push_screen(LevelsPanel(self._session, who, abort=command), self._finish)
        else:
            self._finish(Draft(command))

    def _finish(self, draft: Draft | None) -> None:
        """A defence that is rolled at once waits in the line for the table's dice."""
        if draft:
            self.dismiss(Draft(f"{draft.text} roll ", send=False) if self._menu.value.dice else draft)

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

    def _actions(self) -> Iterator[Action]:
        sheet = self._state[self._who or ""].sheet
        yield from defences(
            sheet, [each.name for each in sheet.attacks if each.kind == "hth" and each.power == "damage"]
        )
        raised: list[Switchable] = [*sheet.powers, *(each for each in sheet.defenses if each.end or not each.on)]
        for each in raised:
            if not is_on(self._state, sheet.name, each.name):
                yield Action(label=f"Switch {each.name}", words=f"switch {quote(each.name)}", note=each.note)
        if not self._fault(f"{self._start} as {quote(ROLL.name)}"):
            yield Action(label=ROLL.name, words=f"as {quote(ROLL.name)}", dice="roll")
