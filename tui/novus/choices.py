"""Panels that are one list of commands: Boons and Snags, a new target, and cancelling into a defence."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from phasekeeper.domain.common import require_started
from phasekeeper.domain.novus.actions import Attack, Cast, Guard, Rolled
from phasekeeper.domain.novus.boons import require_roll
from phasekeeper.domain.novus.building import guards
from phasekeeper.domain.novus.offers import offers
from phasekeeper.domain.novus.reactions import is_reflex
from phasekeeper.domain.novus.resolve import may_roll
from phasekeeper.domain.novus.snags import WILD_BLOW
from phasekeeper.domain.novus.state import Fighter, NovusState
from phasekeeper.domain.plural import counted
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.language.novus.writing import spelt
from phasekeeper.language.preview import trial
from phasekeeper.language.words import quote
from phasekeeper.projections.novus.moves import unset
from phasekeeper.projections.novus.phrases import phrase
from phasekeeper.session import Session
from phasekeeper.tui.actors import prefix
from phasekeeper.tui.draft import Draft, command_line, refusal_line
from phasekeeper.tui.novus.combatants import able_members, novus_state, sides, target_items
from phasekeeper.tui.paint import Span, fit, line
from phasekeeper.tui.panel import Panel
from phasekeeper.tui.widgets.menu import Item, Menu
from phasekeeper.tui.widgets.painted import Text


class Choices(Panel[Draft]):
    """Each item's value is the `Draft` that it hands back."""

    KEYS: ClassVar[Sequence[tuple[str, str]]] = (("enter", "choose"),)

    def __init__(self, session: Session, title: str, items: Sequence[Item]) -> None:
        super().__init__(title)
        self._session = session
        self._menu, self._built = Menu(items, numbered=True), Text(id="built")

    def body(self) -> ComposeResult:
        yield self._menu
        yield self._built

    def on_mount(self) -> None:
        self.on_menu_moved()

    def on_menu_moved(self) -> None:
        draft: Draft = self._menu.value
        breaches = trial(self._session.history, draft.text).breaches if draft.send else ()
        self._built.show([command_line(draft.text), *map(refusal_line, breaches[:1])])

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        self.dismiss(message.value)


def _offered(session: Session, name: str, price: str, text: str, draft: Draft, *, idle: bool = False) -> Item:
    barred = draft.send and bool(trial(session.history, draft.text).breaches)
    row = line(
        Span(fit(name, 18), "dim" if idle else "bold"), f"{price:<3}", "✗ " if barred else "", Span(text, "dim" * idle)
    )
    return Item(row, draft, greyed=barred, indent=21)


def with_points(state: NovusState) -> str | None:
    return next((who for who, blow in state.blows.items() if blow.boon_points or blow.snags), None)


class BoonPanel(Choices):
    """After a wide miss it offers the Snags."""

    KEYS = (("enter", "choose"), ("right", "more points"), ("left", "fewer"))
    BINDINGS: ClassVar[list[BindingType]] = [Binding("plus,right", "points(1)"), Binding("minus,left", "points(-1)")]

    def __init__(self, session: Session, selected: str | None) -> None:
        self._state = state = novus_state(session)
        latest = selected if selected in state.blows else next(iter(state.blows), None)
        who = require_roll(state, with_points(state) or latest)
        self._session, self._who, self._blow, self._extra = session, who, state.blows[who], 0
        blow = self._blow
        points = counted(blow.boon_points, "Boon Point") if blow.hit else counted(blow.snags, "Snag Point")
        outcome = f"{'hit' if blow.hit else 'missed'} {blow.action.target}".strip()
        super().__init__(session, f"{who} {outcome}: {points}", self._items())
        if blow.boons < 2:
            self.keys.show([("enter", "choose"), ("escape", "close")])

    def action_points(self, step: int) -> None:
        self._extra = max(0, min(self._extra + step, self._blow.boons - 1))
        # The order follows the points, so the cursor follows its Boon.
        chosen, items = self._menu.items[self._menu.cursor].line[0].text, self._items()
        self._menu.show(items, [each.line[0].text for each in items].index(chosen))
        self.on_menu_moved()

    def _items(self) -> list[Item]:
        start, hit, items = prefix(self._state, self._who), self._blow.hit, []
        for each in offers(self._state, self._who, 1 + self._extra):
            command = f"{start}{'boon' if hit else 'snag'} {quote(each.name)}" + (
                f" {each.points}" if each.scales else ""
            )
            draft = Draft(f"{command} at ", send=False) if each.name == WILD_BLOW and not each.fault else Draft(command)
            price = f"{each.points}{'+' * each.scales}"
            if not (each.name == WILD_BLOW and each.fault):
                items.append(_offered(self._session, each.name, price, each.outcome, draft, idle=not each.worth))
        if hit:
            other = Draft(f"{start}boon other ", send=False)
            items.append(_offered(self._session, "Another…", "", "One from the book, settled by you.", other))
        fate = "2 Fate Points buy a Boon Point." if hit else "1 Fate Point cancels a Snag Point."
        items.append(_offered(self._session, "Fate", "", fate, Draft(f"{start}fate {'boon' if hit else 'snag'}")))
        return sorted(items, key=lambda item: item.greyed)


def volley(state: NovusState, fighter: Fighter) -> list[Fighter]:
    """The minions of his group who could roll now, if there are several."""
    ready = [each for each in able_members(state, fighter) if may_roll(state, each)]
    return ready if ready[1:] else []


def retarget(session: Session, fighter: Fighter) -> Choices:
    state = novus_state(session)
    planned = may_roll(state, fighter)
    if planned is None or not isinstance(planned.action, Rolled):
        raise BadInput(f"{fighter.name} has nothing to roll, and the declarations are over. Enter passes on.")
    start, (foes, rest) = prefix(state, fighter.name), sides(state, fighter)
    dice = "save" if isinstance(planned.action, Guard) else "roll"
    targets = [*target_items(state, fighter.name, foes), *target_items(state, fighter.name, rest, greyed=True)]
    items = [
        each._replace(value=Draft(f"{start}resolve at {quote(each.value.name)} {dice} ", False)) for each in targets
    ]
    items.insert(len(foes), Item(line("Give the attack up"), Draft(f"{start}forgo")))
    return Choices(session, f"{fighter.name} declared {phrase(planned.action)}: choose a target", items)


def cancelling(session: Session, selected: str | None) -> Choices:
    """For whoever is under attack, and for the selected combatant. After the roll, the target's goes in late."""
    state = novus_state(session)
    require_started(state)
    planned = may_roll(state, state[state.acting]) if state.acting else None
    blow = state.blows.get(state.acting or "")
    action = blow.action if blow else planned.action if planned else None
    target = action.target if isinstance(action, Attack | Cast) and action.target in state.combatants else None
    names = (target, selected) if selected == state.acting else (selected, target)
    items = []
    for who in dict.fromkeys(filter(None, names)):
        late = bool(blow) and who == target
        for guard in (each for each in guards(state, who) if is_reflex(state.move(each.move))):
            draft = Draft(f"{'late ' if late else ''}{quote(who)}: cancel {spelt(state, who, guard)}")
            text = phrase(guard) + unset(state.move(guard.move)) + (", before the last roll" if late else "")
            items.append(_offered(session, who, "", text, draft))
    if not items:
        raise BadInput("Select someone first.")
    return Choices(session, "Cancel into a defence", items)
