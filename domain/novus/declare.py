"""Declaring a round's actions."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from phasekeeper.domain.common import ensure_started
from phasekeeper.domain.messages import NO_ENTRY
from phasekeeper.domain.novus.acting import carry_out
from phasekeeper.domain.novus.actions import Action, Attack, Cast, Draw, Guard, Load, Run, Wait, is_rolled, target_of
from phasekeeper.domain.novus.attack import ATTACK_DOUBLE, self_attack
from phasekeeper.domain.novus.clock import ROUND_DECLARE, Declared, advance, has_fallen, kept
from phasekeeper.domain.novus.health import require_able
from phasekeeper.domain.novus.initiative import ROUND_DELAY, initiative, is_awaited, yet_to_come
from phasekeeper.domain.novus.moves import MOVE_WEAPON, is_shot, move_faults
from phasekeeper.domain.novus.needs import MOVE_NEEDS, unmet
from phasekeeper.domain.novus.plan import AP_ROUND, AP_SEVERAL, AP_SPAN, are_several, commit, costs
from phasekeeper.domain.novus.results import MOVE_RESULT, show_effect
from phasekeeper.domain.novus.sheet import NovusSheet
from phasekeeper.domain.novus.spells import cast_faults
from phasekeeper.domain.novus.state import (
    DECLARING,
    FIRST_WAVE,
    LAME,
    MAIMED,
    Fighter,
    NovusCommand,
    NovusDecision,
    NovusState,
    Planned,
)
from phasekeeper.domain.novus.values import ATTACK_CALLED, ATTACK_DEFENSIVE, ATTACK_SPLIT, weapon_bonus
from phasekeeper.domain.novus.weapons import (
    WEAPON_READY,
    changing_hands,
    handling,
    hands_faults,
    reach_faults,
    readiness_fault,
    readying,
)
from phasekeeper.domain.rulebook import Breach


def action_faults(state: NovusState, fighter: Fighter, action: Action) -> Iterator[Breach]:
    """Why he may not do this, whatever else he does."""
    sheet = fighter.sheet
    if isinstance(action, Attack | Guard):
        yield from move_faults(sheet, state.move(action.move), sheet.weapon(action.weapon) if action.weapon else None)
    match action:
        case Attack():
            move = state.move(action.move)
            if move.effects.does != "attack":
                yield MOVE_WEAPON, f'{move.name} is not an attack. Declare `use "{move.name}"` for it.'
            if action.second and move.effects.arrows == 1:
                yield ATTACK_DOUBLE, f"{move.name} has one target. Name only one."
            if MAIMED in fighter.conditions and not action.off_hand:
                yield ATTACK_CALLED, f"{sheet.name}'s weapon arm is useless. Add `offhand` to use the other."
            if sheet.name in (action.target, action.second):
                yield self_attack(sheet.name)
            yield from reach_faults(state, fighter, action)
            yield from _shifting_faults(sheet, action, is_shot(move, sheet.weapon(action.weapon), action.range))
        case Guard() if (
            not action.target
            and state.move(action.move).effects.does != "attack"
            and state.move(action.move).effects.touch_target
        ):
            yield MOVE_RESULT, f'{action.move} is aimed at someone. Declare `use "{action.move}" at TARGET`.'
        case Cast() if action.spell:
            yield from cast_faults(fighter, action)
        case Run() if LAME in fighter.conditions:
            yield ATTACK_CALLED, f"{sheet.name} cannot run on a useless leg. Declare `move`."
        case Load() if not sheet.weapon(action.weapon).load:
            yield WEAPON_READY, f"{action.weapon} is not a weapon that is loaded. Leave `load` out."
        case Load() if action.arrows > 1 and not sheet.weapon(action.weapon).bow:
            yield WEAPON_READY, f"Only a bow takes two missiles at once. Load {action.weapon} with one."
        case Wait() if action.until >= (own := initiative(fighter).total):
            yield ROUND_DELAY, f"{sheet.name}'s Initiative Point is {own}. Delay to a lower one."


def _shifting_faults(sheet: NovusSheet, attack: Attack, shot: bool) -> Iterator[Breach]:
    if not (attack.defensive or attack.split):
        return
    ab = max(0, weapon_bonus(sheet, sheet.weapon(attack.weapon)).total)
    has = f"{sheet.name} has AB {ab} with {attack.weapon}"
    if attack.defensive > ab // 2:
        yield ATTACK_DEFENSIVE, f"{has}, so at most {ab // 2} can go to DEF. Shift less."
    if attack.split == 1:
        yield ATTACK_SPLIT, f"That is the only attack with {attack.weapon}. Declare another, or leave `split` out."
    elif attack.split and shot:
        yield ATTACK_SPLIT, "Only melee attacks can be split. Leave `split` out."
    elif attack.split > 1 + ab // 10:
        yield ATTACK_SPLIT, f"{has}, and {attack.split} attacks need {10 * (attack.split - 1)}. Declare fewer."


def after(state: NovusState, who: str, actions: Sequence[Action]) -> Fighter:
    """He, with his weapons as they will be when these actions are done, and any that he carries over."""
    for action in (*(each.action for each in kept(state[who]) if not each.done), *actions):
        for event in handling(state, state[who], action):
            state = event.evolve(state, NO_ENTRY)
        state = state.having(state[who].having_done(action))
    return state[who]


def with_readying(state: NovusState, who: str, actions: Sequence[Action], *, hands_only: bool = False) -> list[Action]:
    """The actions, each with any drawing and loading that it needs before it."""
    whole: list[Action] = []
    for action in actions:
        fighter = after(state, who, whole)
        whole += [
            *changing_hands(state, fighter, action),
            *([] if hands_only else readying(state, fighter, action)),
            action,
        ]
    return whole


def available(fighter: Fighter) -> int:
    """The AP that a declaration has to spend."""
    return max(0, fighter.round_ap - sum(each.ap for each in kept(fighter)))


def spans(fighter: Fighter, prices: Sequence[int]) -> bool:
    """Whether actions at these prices are one that may run into the next round."""
    return 0 < available(fighter) == fighter.round_ap < max(prices, default=0) == sum(prices)


def faults(state: NovusState, who: str, actions: Sequence[Action]) -> Iterator[Breach]:
    """Every rule that a declaration would break, his turn aside."""
    fighter, actions = state[who], in_hands(state[who], actions)
    hands: list[Breach] = []  # told last, as a draw is no help where the AP are short already
    for index, action in enumerate(actions):
        yield from action_faults(state, fighter, action)
        by_then = after(state, who, actions[:index])
        if fault := readiness_fault(state, by_then, action):
            yield WEAPON_READY, str(fault)
        hands += hands_faults(state, by_then, action)
        for need in unmet(state, fighter, action, actions[:index]):
            yield MOVE_NEEDS, f"{need} Pick another Move."
    attacks = [action for action in actions if isinstance(action, Attack)]
    weapons = [attack.weapon for attack in attacks]
    held = [name for name in weapons if fighter.sheet.weapon(name).ab is None]
    if any(attack.split for attack in attacks):
        if len(set(weapons)) > 1:
            yield ATTACK_SPLIT, "Split attacks are all made with one weapon. Leave the other out."
    elif are_several(state, fighter, actions) and (len(set(weapons)) < len(weapons) or len(held) > 2):
        remedy = "Add `split` to share one weapon's AB among them" if len(set(weapons)) == 1 else "Declare fewer"
        yield AP_SEVERAL, f"Several attacks in a round take a weapon each, and a hand each. {remedy}."
    prices = [each.total for each in costs(state, fighter, actions)]
    if sum(prices) > available(fighter) and not (spans(fighter, prices) and not weapons[1:]):
        total = " + ".join(map(str, filter(None, prices))) + (f" = {sum(prices)}" if max(prices) < sum(prices) else "")
        rule = AP_SPAN if max(prices) > fighter.round_ap > 0 and not weapons[1:] else AP_ROUND
        advice = "An action runs into the next round only if it has all of this one. Declare less."
        yield rule, f"That takes {total} AP, and {who} has {available(fighter)}. {advice}"
    yield from hands


def _shared(actions: Sequence[Action]) -> Sequence[Action]:
    """Fighting Defensively and splitting are said of one attack, and hold for them all."""
    attacks = [action for action in actions if isinstance(action, Attack)]
    if not any(each.defensive or each.split for each in attacks):
        return actions
    shared = {"defensive": max(each.defensive for each in attacks)}
    if any(each.split for each in attacks):
        shared |= {"split": len(attacks), "foes": len({each.target for each in attacks})}
    return [replace(each, **shared) if isinstance(each, Attack) else each for each in actions]


def in_hands(fighter: Fighter, actions: Sequence[Action]) -> list[Action]:
    """The actions, with a second weapon put in the off hand unless the GM has said which is."""
    actions = _shared(actions)
    held = [
        (index, action)
        for index, action in enumerate(actions)
        if isinstance(action, Attack) and fighter.sheet.weapon(action.weapon).ab is None
    ]
    found = list(actions)
    if not any(attack.off_hand for _, attack in held):
        for index, attack in held[1:]:
            found[index] = replace(attack, off_hand=attack.weapon != held[0][1].weapon)
    return found


class Declare(NovusCommand, frozen=True):
    who: str
    actions: tuple[Action, ...] = ()

    def decide(self, decision: NovusDecision) -> None:
        ensure_started(decision)
        if self.actions or self.who != decision.state.acting:
            require_able(decision, self.who)
        self._require_turn(decision)
        broken = list(faults(decision.state, self.who, self.actions))
        for rule, message in broken:
            decision.forbid(rule, message)
        actions = in_hands(decision.state[self.who], self.actions)
        if any(rule == WEAPON_READY for rule, _ in broken):
            self._make_ready(decision, actions)
        fighter = decision.state[self.who]
        withdrawn = tuple(each for each in fighter.plan if each not in kept(fighter))
        decision.record(Declared(self.who, tuple(actions), withdrawn))
        self._commit(decision, actions, allowed=any(rule == MOVE_NEEDS for rule, _ in broken))
        state = decision.state
        if state.wave != DECLARING:
            carry_out(decision, self.who)
        elif state.acting is None or not is_awaited(state[state.acting], DECLARING):
            advance(decision)

    def _require_turn(self, decision: NovusDecision) -> None:
        state, fighter = decision.state, decision.state[self.who]
        if state.wave != DECLARING:
            decision.forbid(
                ROUND_DECLARE, "The declarations are over. `cancel` into a Block or Dodge, `delay`, or `undo`."
            )
            return
        group = fighter.sheet.group
        members = [
            each for each in state.combatants.values() if each is fighter or (group and each.sheet.group == group)
        ]
        first = state.acting
        if first and state[first].disability and first != self.who:  # he fell while he was to declare
            first = next((each.name for each in yet_to_come(state)), None)
        if first is None or any(each.declared or each.name == first for each in members):
            return
        decision.insist(ROUND_DECLARE, f"{first} declares before {self.who}. Declare for {first} first.")

    def _make_ready(self, decision: NovusDecision, actions: Sequence[Action]) -> None:
        """The GM has said that the weapons are ready, so they must not be found unready when the time comes."""
        for index, action in enumerate(actions):
            needed: list[Draw | Load] = readying(
                decision.state, after(decision.state, self.who, actions[:index]), action
            )
            for each in needed:
                decision.record(*handling(decision.state, decision.state[self.who], each))

    def _commit(self, decision: NovusDecision, actions: Sequence[Action], *, allowed: bool) -> None:
        state, fighter = decision.state, decision.state[self.who]
        prices = costs(state, fighter, actions)
        runs_over = spans(fighter, [each.total for each in prices]) and sum(map(is_rolled, actions)) < 2
        rolls = sum(is_rolled(each.action) and not each.done for each in fighter.plan)
        for action, price in zip(actions, prices, strict=True):
            rolls += is_rolled(action)
            ap = min(price.total, fighter.round_ap) if runs_over else price.total
            finishing = bool(target_of(action)) and has_fallen(state, target_of(action))
            wave = max(FIRST_WAVE, rolls)
            planned = Planned(action, ap, price.total - ap, wave, finishing=finishing, allowed=allowed)
            commit(decision, self.who, planned, price)
            if isinstance(action, Guard):
                show_effect(decision, action.move)
