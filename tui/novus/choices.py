"""Panels that are one list of commands: Boons and Snags, a new target, and cancelling into a defence."""

from collections.abc import Sequence
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from phasekeeper.domain.common import require_started
from phasekeeper.domain.novus.actions import Attack, Cast
from phasekeeper.domain.novus.boons import BOON_HIT, BOONS, spendable
from phasekeeper.domain.novus.resolve import may_roll
from phasekeeper.domain.novus.snags import SNAGS, WILD_BLOW
from phasekeeper.domain.novus.state import Fighter, NovusState
from phasekeeper.domain.plural import counted
from phasekeeper.domain.rulebook import BadInput, Refusal
from phasekeeper.domain.state import State
from phasekeeper.language.novus.writing import spelt
from phasekeeper.language.preview import Trial, trial
from phasekeeper.language.words import quote
from phasekeeper.projections.novus.phrases import phrase
from phasekeeper.session import Session
from phasekeeper.tui.actors import prefix
from phasekeeper.tui.novus.cast import band, novus_state, sides, target_items
from phasekeeper.tui.novus.options import guards
from phasekeeper.tui.paint import Span, fit, line
from phasekeeper.tui.panel import Draft, Panel, command_line, refusal_line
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


def _total_hp(state: State[Any]) -> int:
    return sum(each.hp for each in state.combatants.values())


def _offered(session: Session, name: str, price: str, text: str, draft: Draft, *, shows_damage: bool = False) -> Item:
    tried = trial(session.history, draft.text) if draft.send else Trial(())
    barred = bool(tried.breaches)
    # A Boon's damage is not rolled, so the trial shows what it would really be.
    dealt = _total_hp(session.state) - _total_hp(tried.state) if shows_damage and tried.state and not barred else 0
    gain = f" Deals {dealt}." if dealt else ""
    row = line(Span(fit(name, 18), "bold"), f"{price:<3}", "✗ " if barred else "", text, Span(gain, "good"))
    return Item(row, draft, greyed=barred, indent=21)


def with_points(state: NovusState) -> str | None:
    return next((who for who, blow in state.blows.items() if blow.boons or blow.head_boons or blow.snags), None)


class BoonPanel(Choices):
    """After a wide miss it offers the Snags."""

    KEYS = (("enter", "choose"), ("right", "more points"), ("left", "fewer"))
    BINDINGS: ClassVar[list[BindingType]] = [Binding("plus,right", "points(1)"), Binding("minus,left", "points(-1)")]

    def __init__(self, session: Session, selected: str | None) -> None:
        self._state = state = novus_state(session)
        who = with_points(state) or (selected if selected in state.blows else next(iter(state.blows), None))
        if who is None:
            raise Refusal(BOON_HIT, "Boons and Snags follow an attack that has just been rolled.")
        self._session, self._who, self._blow, self._extra = session, who, state.blows[who], 0
        blow = self._blow
        points = counted(blow.boons + blow.head_boons, "Boon Point") if blow.hit else counted(blow.snags, "Snag Point")
        outcome = f"{'hit' if blow.hit else 'missed'} {blow.action.target}".strip()
        super().__init__(session, f"{who} {outcome}: {points}", self._items())

    def action_points(self, step: int) -> None:
        self._extra = max(0, min(self._extra + step, self._blow.boons - 1))
        self._menu.show(self._items(), self._menu.cursor)
        self.on_menu_moved()

    def _items(self) -> list[Item]:
        start = prefix(self._state, self._who)
        rows = []
        for boon in BOONS.values() if self._blow.hit else ():
            points = max(boon.price, min(1 + self._extra, spendable(self._blow, boon.name))) if boon.scales else 0
            command = f"{start}boon {quote(boon.name)}" + (f" {points}" if boon.scales else "")
            rows.append((boon.name, f"{points}+" if boon.scales else str(boon.price), boon.text, Draft(command)))
        for snag in () if self._blow.hit else SNAGS.values():
            command = f"{start}snag {quote(snag.name)}"
            if snag.name != WILD_BLOW:
                rows.append((snag.name, str(snag.price), snag.text, Draft(command)))
            elif snag.price <= self._blow.snags:
                rows.append((snag.name, str(snag.price), snag.text, Draft(f"{command} at ", send=False)))
        if self._blow.hit:
            rows.append(
                ("Another…", "", "One from the book, settled by you.", Draft(f"{start}boon other ", send=False))
            )
            rows.append(("Fate", "", "2 Fate Points buy a Boon Point.", Draft(f"{start}fate boon")))
        else:
            rows.append(("Fate", "", "1 Fate Point cancels a Snag Point.", Draft(f"{start}fate snag")))
        return sorted(
            (_offered(self._session, *row, shows_damage=self._blow.hit) for row in rows), key=lambda item: item.greyed
        )


def volley(state: NovusState, fighter: Fighter) -> list[Fighter]:
    """The minions of his group who could roll now, if there are several."""
    ready = [each for each in band(state, fighter) if may_roll(state, each)]
    return ready if ready[1:] else []


def retarget(session: Session, fighter: Fighter) -> Choices:
    state = novus_state(session)
    planned = may_roll(state, fighter)
    if planned is None or not isinstance(planned.action, Attack | Cast):
        raise BadInput(f"{fighter.name} has nothing to roll, and the declarations are over. Enter passes on.")
    start, (foes, rest) = prefix(state, fighter.name), sides(state, fighter)
    targets = [*target_items(state, foes), *target_items(state, rest, greyed=True)]
    items = [each._replace(value=Draft(f"{start}resolve at {quote(each.value.name)} roll ", False)) for each in targets]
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
        for guard in (each for each in guards(state, who) if state.move(each.move).basic):
            draft = Draft(f"{'late ' if late else ''}{quote(who)}: cancel {spelt(state, who, guard)}")
            items.append(_offered(session, who, "", phrase(guard) + (", before the last roll" if late else ""), draft))
    if not items:
        raise BadInput("Select someone first.")
    return Choices(session, "Cancel into a defence", items)
