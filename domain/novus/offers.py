"""The Boons or Snags of the roll just made, the most telling first, each with what it would do."""

from fractions import Fraction

from msgspec import Struct

from phasekeeper.domain.novus.actions import Cast
from phasekeeper.domain.novus.boons import (
    BOON_EFFECT,
    BOONS,
    INSPIRING,
    LIGHTNING,
    RELOAD,
    Boon,
    added_damage,
    allies,
    boon_faults,
    spendable,
    weapon_of,
)
from phasekeeper.domain.novus.catalogue import DISARMED, Result
from phasekeeper.domain.novus.expiry import last_round
from phasekeeper.domain.novus.gear import BOW_LOAD
from phasekeeper.domain.novus.odds import odds
from phasekeeper.domain.novus.plan import plain_attack
from phasekeeper.domain.novus.results import Source, in_vain, save_tn
from phasekeeper.domain.novus.snags import (
    BACKLASH,
    FUMBLE,
    MISHAP,
    SHATTER,
    SNAGS,
    STRAIN,
    WILD_BLOW,
    Snag,
    backlash,
    shattering,
    snag_faults,
)
from phasekeeper.domain.novus.state import BLEEDING, PRONE, ROUND_AP, STUNNED, Fighter, NovusState
from phasekeeper.domain.novus.values import armor, defense, hindrances
from phasekeeper.domain.novus.weapons import held_weapon
from phasekeeper.domain.novus.worth import HORIZON, NOTHING, changed, takes_hold, threat, usual_attack, worth
from phasekeeper.domain.rulebook import Breach

_SLIGHT = Fraction(1, 100)  # it does something, though nothing that shows in Hit Points
_NO_DAMAGE = "Adds no damage."


class Offer(Struct, frozen=True):
    name: str
    points: int
    outcome: str
    worth: Fraction  # in Hit Points, on average. 0 if it would do nothing
    fault: Breach | None = None
    scales: bool = False


def offers(state: NovusState, who: str, points: int = 1) -> list[Offer]:
    """`points` go on each Boon that takes more than its price. Those that break a rule come last."""
    blow = state.blows[who]
    if blow.hit:
        found = [_boon(state, who, boon, points) for boon in BOONS.values()]
    else:
        found = [
            Offer(snag.name, snag.price, *_snag(state, who, snag), next(snag_faults(state, who, snag), None))
            for snag in SNAGS.values()
        ]
    return sorted(found, key=lambda each: (each.fault is not None, -each.worth))


def _boon(state: NovusState, who: str, boon: Boon, wanted: int) -> Offer:
    blow = state.blows[who]
    points = max(boon.price, min(wanted, spendable(blow, boon.name))) if boon.scales else boon.price
    fault = next(boon_faults(state, who, boon.name, points), None)
    gone = blow.action.target not in state.combatants
    outcome, value = (boon.text, NOTHING) if fault or gone else _outcome(state, who, boon, points)
    return Offer(boon.name, points, outcome, value, fault, boon.scales)


def _outcome(state: NovusState, who: str, boon: Boon, points: int) -> tuple[str, Fraction]:
    action, result = state.blows[who].action, boon.result_for(points)
    foe = state[action.target]
    if foe.fallen and (boon.adds or (result and result.on == "target")):
        return f"{foe.name} is down already.", NOTHING
    if boon.adds:
        damage = added_damage(state, who, boon).total
        if damage >= foe.hp:  # which also spares his side all that the foe had yet to do
            return f"Deals {damage} more, and fells {foe.name}.", damage + 100 * (1 + threat(state, foe.name, who))
        return f"Deals {damage} more, leaving {foe.hp - damage} HP." if damage else _NO_DAMAGE, Fraction(damage)
    # What is for later is weighed against this foe or, if he is down, against the next.
    standing = (each for each in (foe, *state.combatants.values()) if not each.fallen and each.name != who)
    rival = next((each.name for each in standing if each is foe or not state.are_friends(state[who], each)), foe.name)
    if result:
        return _of_result(state, Source(who, action, rival, boon.name, BOON_EFFECT), result)
    if boon.name == LIGHTNING:
        mean = NOTHING if state[rival].fallen else odds(state, who, plain_attack(state, who, action, rival)).expected
        return f"One more attack, for {float(mean):.1f} on average against {rival}.", mean
    if boon.name == RELOAD:
        return f"Saves the {BOW_LOAD} AP of loading.", threat(state, who, rival) * BOW_LOAD / ROUND_AP / 2
    if boon.name == INSPIRING:
        count = len(allies(state, who, foe.name))
        return (f"Allies have initiative +{points} next round.", _SLIGHT) if count else ("No ally is there.", NOTHING)
    return f"Both shift {5 * points} feet.", _SLIGHT / 2


def _is_stunned_throughout(state: NovusState, bearer: Fighter, result: Result) -> bool:
    last = last_round(state, bearer, result.rounds)
    return bool(result.rounds) and STUNNED in bearer.conditions and bearer.expiry.get(STUNNED, last) >= last


def _of_result(state: NovusState, source: Source, result: Result) -> tuple[str, Fraction]:
    who, bearer = source.who, state[source.bearer(result)]
    if remark := in_vain(bearer, result):
        return remark.text, NOTHING
    if result.what in bearer.conditions and result.what != BLEEDING:
        ends = bearer.expiry.get(result.what)
        if ends is not None and (not result.rounds or ends < last_round(state, bearer, result.rounds)):
            return f"{bearer.name} stays {result.what} for longer.", _SLIGHT
        return f"{bearer.name} is {result.what} already.", NOTHING
    if _is_stunned_throughout(state, bearer, result):
        return f"{bearer.name} is stunned for all of that time.", NOTHING
    found, then = worth(state, source, result), changed(state, source, result)
    value = max(_SLIGHT, found.dealt + found.spared)

    def hits(attacker: str, target: str) -> str:
        was, now = (odds(each, attacker, usual_attack(each, attacker, target)).chance for each in (state, then))
        return f"{float(was):.0%} → {float(now):.0%}"

    if result.what == BLEEDING:
        return f"{bearer.name} bleeds {bearer.bleeding + result.by} a round, from {bearer.hp} HP.", value
    if result.what == DISARMED:
        share, tn = float(takes_hold(state, source, result)), save_tn(state, source, result).total
        return f"{bearer.name} drops {held_weapon(bearer)} {share:.0%} of the time (Str Save, {tn}).", value
    if result.what == PRONE:
        was, now = (defense(each, each[bearer.name]).total for each in (state, then))
        return f"{bearer.name}'s DEF {was} → {now}, and standing up takes 2 AP.", value
    if result.what == "initiative":
        return f"Initiative {result.by:+} next round.", value
    if result.what == "ab":
        return f"AB {result.by:+} next round: hits {source.target} {hits(who, source.target)}.", value
    change = f"DEF {result.by:+} next round" if result.what == "def" else f"{result.what.capitalize()} for a turn"
    return f"{change}: {source.target} hits {who} {hits(source.target, who)}.", value


def _snag(state: NovusState, who: str, snag: Snag) -> tuple[str, Fraction]:
    fighter, action = state[who], state.blows[who].action
    weapon = weapon_of(state, who, action)
    attack = max(_SLIGHT, threat(state, who, action.target) if action.target in state.combatants else NOTHING)
    if snag.name == STRAIN:
        now = sum(term.value for term in hindrances(fighter))
        return f"All of {who}'s actions go from {now:+} to {now - 1:+}, for ten minutes.", attack * HORIZON / 8
    if snag.name == MISHAP:
        ar = armor(fighter).total
        mean = Fraction(sum(max(0, face - ar) for face in range(1, 11)), 10)
        return f"{who} takes 1d10 less AR {ar}: {float(mean):.1f} on average.", mean
    if snag.name == BACKLASH and isinstance(action, Cast):
        damage = backlash(fighter.sheet, action).total
        return f"{who} takes {damage or 'no'} damage.", Fraction(damage)
    if snag.name == WILD_BLOW:
        others = (each for each in state.combatants.values() if each is not fighter and not each.fallen)
        is_alone = not any(state.are_friends(fighter, each) for each in others)
        return ("No ally is there.", NOTHING) if is_alone else (snag.text, attack)
    if not snag.enforced or snag.only == "spell":
        return f"{snag.text} You settle it.", NOTHING
    if weapon is None or weapon.is_natural or fighter.grip(weapon.name) == "broken":
        return f"{who} has no weapon in it to lose. You settle it.", NOTHING
    if snag.name == FUMBLE:
        return f"{who} drops {weapon.name}, and needs 1 AP to pick it up.", attack / ROUND_AP
    if snag.name == SHATTER:
        damage = shattering(fighter.sheet, weapon).total
        return f"{weapon.name} breaks, and {who} takes {damage}.", attack * HORIZON + damage
    return f"{weapon.name} breaks.", attack * HORIZON
