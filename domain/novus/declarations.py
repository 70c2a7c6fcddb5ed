"""The rounds that one combatant could declare against another, for the tactic to choose among."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.messages import NO_ENTRY
from phasekeeper.domain.novus.actions import Action, Attack, Cast, Load
from phasekeeper.domain.novus.advice import every_attack, later_damage
from phasekeeper.domain.novus.chances import chance
from phasekeeper.domain.novus.declare import action_faults, faults, in_hands, with_readying
from phasekeeper.domain.novus.moves import usual_move
from phasekeeper.domain.novus.odds import Odds, odds
from phasekeeper.domain.novus.plan import AP_ROUND, AP_SPAN, costs
from phasekeeper.domain.novus.spells import spell_points
from phasekeeper.domain.novus.state import BLEEDING, LAME, MAIMED, ROUND_AP, Fighter, Grip, NovusState
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.domain.tactic import Matchup, mean_tries

DEF_WORTH = 0.05  # of his damage, for each point
SLIGHTEST = 0.001  # the dice have no end, so a mean below this counts as nothing
_DICE = range(-20, 80)  # other totals come up less than once in a million rolls


class Bearing(Struct, frozen=True, cache_hash=True):
    """What he has in hand, and what lastingly keeps him from using it."""

    grips: tuple[tuple[str, Grip], ...]
    loads: tuple[tuple[str, int], ...]
    used: tuple[str, ...]
    conditions: tuple[str, ...]


def bearing_of(fighter: Fighter) -> Bearing:
    conditions = tuple([each for each in (MAIMED, LAME) if each in fighter.conditions])
    return Bearing(tuple(sorted(fighter.grips.items())), tuple(sorted(fighter.loads.items())), fighter.used, conditions)


def facing(start: NovusState, who: str, bearing: Bearing, target: str) -> NovusState:
    """As a round begins, with nothing on either that will pass."""
    state = replace(start, blows={})
    for name in (who, target):
        fighter = state[name]
        state = state.having(
            Fighter(
                sheet=fighter.sheet,
                hp=max(1, fighter.hp),
                sp=fighter.sheet.sp,
                effects=tuple(each for each in fighter.effects if each.last is None and not each.next_attack),
                injuries=fighter.injuries,
            )
        )
    conditions = dict.fromkeys(bearing.conditions, NO_ENTRY)
    return state.changing(
        who, grips=dict(bearing.grips), loads=dict(bearing.loads), used=bearing.used, conditions=conditions
    )


class Plan(Struct, frozen=True):
    actions: tuple[Action, ...]  # to declare now. If they only load, the attack comes in a later round
    blows: tuple[tuple[Attack | Cast, Odds], ...]
    ap: int  # of `actions`
    sp: int
    rounds: float  # that it takes, all told
    damage: float  # the mean in a round
    worth: float

    def at(self, target: str) -> tuple[Action, ...]:
        return tuple([replace(x, target=target) if isinstance(x, Attack | Cast) else x for x in self.actions])

    @property
    def abilities(self) -> list[str]:
        named = ((each.spell,) if isinstance(each, Cast) else (each.weapon, each.move) for each, _ in self.blows)
        return [name for names in named for name in names]


def plans(state: NovusState, who: str, target: str) -> list[Plan]:
    """The best first. One that cannot hurt has no worth."""
    fighter, found = state[who], list[Plan]()
    singles = [
        each
        for each in every_attack(state, who, target)
        if (state.move(each.move).is_set_up if isinstance(each, Attack) else True)
        and not any(action_faults(state, fighter, each))
    ]
    for attacks in (*([each] for each in singles), *_several(fighter, singles)):
        with suppress(Refusal):
            found += filter(None, [_plan(state, who, attacks)])
    return sorted(found, key=lambda each: (-each.worth, each.sp, each.ap))


def _several(fighter: Fighter, singles: Sequence[Attack | Cast]) -> Iterator[Sequence[Attack]]:
    """Basic melee attacks: all of a creature's, one with each hand, or one weapon's AB split in two."""
    sheet = fighter.sheet
    attacks = (each for each in singles if isinstance(each, Attack) and sheet.weapon(each.weapon) in sheet.weapons)
    basic = [each for each in attacks if each.move == usual_move(sheet.weapon(each.weapon)).name]
    melee = [each for each in basic if not sheet.weapon(each.weapon).missile]
    own = [each for each in melee if sheet.weapon(each.weapon).ab is not None]
    held = [each for each in melee if each not in own]
    yield from (each for each in (own, held[:2]) if each[1:])
    yield from ([replace(each, split=2)] * 2 for each in melee)


def _plan(state: NovusState, who: str, attacks: Sequence[Attack | Cast]) -> Plan | None:
    fighter, actions = state[who], with_readying(state, who, attacks)
    broken = {rule for rule, _ in faults(state, who, actions)}
    if broken and not (broken <= {AP_ROUND, AP_SPAN} and not attacks[1:] and actions[1:]):
        return None
    prices = [each.total for each in costs(state, fighter, actions)]
    # What does not fit beside its attack is done first. A draw is done once, and so does not slow later rounds.
    now = len(actions) - bool(broken)
    if broken and any(faults(state, who, actions[:now])):
        now = 1
    blows = tuple((x, odds(state, who, x)) for x in in_hands(fighter, actions) if isinstance(x, Attack | Cast))
    rounds, damage, guard = max(1, sum(prices) / ROUND_AP), 0.0, 0
    for action, sums in blows:
        damage += float(sums.expected * sums.effects.arrows)
        guard = state.move(action.move).defense if isinstance(action, Attack) else 0
    later = float(later_damage(state, who, *blows[0]))
    wounds = any(each.what in ("hp", BLEEDING) for _, sums in blows for each in sums.effects.every_result)
    damage = (damage + later * wounds) / rounds
    worth = max(0, damage + later * (not wounds) / rounds) * (1 + DEF_WORTH) ** guard
    sp = sum(spell_points(fighter.sheet, each).total for each in attacks if isinstance(each, Cast))
    return Plan(tuple(actions[:now]), blows, sum(prices[:now]), sp, rounds, damage, worth * (worth >= SLIGHTEST))


def hardest(plan: Plan) -> int:
    """What a wide hit deals."""
    return max(max(0, sums.damage(15).total) for _, sums in plan.blows) + 15


def matchup(state: NovusState, who: str, plan: Plan, hp: int) -> Matchup:
    """Against someone with so many Hit Points, and without Boons or what a Move does besides its damage."""
    (first, sums), whole = plan.blows[0], {0: 1.0}
    for _, each in plan.blows:
        whole = _added(whole, _chances(each), hp)
    tries = mean_tries(whole, hp) if plan.worth else None
    lands = [float(each.chance * (1 - each.block_chance)) for _, each in plan.blows]
    mean = sum(float(each.expected * each.effects.arrows) for _, each in plan.blows)
    names = [each.spell if isinstance(each, Cast) else each.weapon for each, _ in plan.blows]
    how = ""
    if isinstance(first, Attack):
        is_usual = first.move == usual_move(state[who].sheet.weapon(first.weapon)).name
        how = "split" if first.split else "" if is_usual else first.move
    reloads = isinstance(first, Attack) and not any(isinstance(each, Load) for each in plan.actions)
    load = state[who].sheet.weapon(first.weapon).load if isinstance(first, Attack) and reloads else 0
    return Matchup(
        attack=" + ".join(name if count == 1 else f"{name} ×{count}" for name, count in Counter(names).items()),
        how=how,
        chance=lands[0],
        damage={"hp": mean / sum(lands) if any(lands) else 0},
        stuns=None,
        fells=sum(share for amount, share in _chances(sums).items() if amount >= hp) / lands[0] if lands[0] else 0,
        to_drop=tries and tries * max(plan.rounds, (load + sums.ap.total) / ROUND_AP),
    )


def _chances(sums: Odds) -> dict[int, float]:
    """Of each amount of damage from one roll."""
    found, lands = {0: 1.0}, float(1 - sums.block_chance)
    for dice in range(max(sums.need, _DICE.start), _DICE.stop) if sums.defense else ():
        assert sums.defense
        amount = max(0, sums.damage(dice + sums.ab.total - sums.defense.total).total) * sums.effects.arrows
        share = float(chance(dice) - chance(dice + 1)) * lands
        found[amount], found[0] = found.get(amount, 0) + share * bool(amount), found[0] - share * bool(amount)
    return found


def _added(first: dict[int, float], second: dict[int, float], most: int) -> dict[int, float]:
    found: dict[int, float] = {}
    for one, share in first.items():
        for other, part in second.items():
            found[min(most, one + other)] = found.get(min(most, one + other), 0) + share * part
    return found
