"""What keeps an attack from being made as it was declared."""

from collections.abc import Iterator

from phasekeeper.domain.hero import maneuver_rules as rules
from phasekeeper.domain.hero.advantages import BOOSTABLE, NO_RANGE, is_area
from phasekeeper.domain.hero.charges import CHARGES, charges_left
from phasekeeper.domain.hero.classes import DC_BOOST, MOST_BOOST, PUSHING, shaped
from phasekeeper.domain.hero.conditions import ENTANGLED, MOD_ENTANGLED
from phasekeeper.domain.hero.distance import length, one_hex
from phasekeeper.domain.hero.endurance import attack_cost, power_end
from phasekeeper.domain.hero.level_rules import CSL_NEGATIVE
from phasekeeper.domain.hero.locations import LOC_AIM, can_be_located
from phasekeeper.domain.hero.maneuvers import STRAFE, STRIKE, WRAPPERS, knows, moves
from phasekeeper.domain.hero.odds import HIT_AUTOFIRE, Assault
from phasekeeper.domain.hero.options import HEROIC, HIT_LOCATIONS
from phasekeeper.domain.hero.sheet import KIND_NAMES, PUNCH
from phasekeeper.domain.hero.state import HeroState
from phasekeeper.domain.rulebook import Breach, Chapter

_chapter = Chapter("HERO", "Hitting")
HIT_REACH = _chapter.rule(
    "HIT-REACH", 'A HTH attack, or a power with No Range, reaches 1" or 2 m.', gm="Stretching and long weapons."
)
HIT_TARGETS = _chapter.rule(
    "HIT-TARGETS", "An attack has one target, unless its maneuver or power gives it more, and that is not its maker."
)

MOST_PUSH = 10


def faults(state: HeroState, assault: Assault) -> Iterator[Breach]:
    yield from _maneuver_faults(state, assault)
    yield from _aim_faults(state, assault)
    yield from _cost_faults(state, assault)


def continuing(state: HeroState, assault: Assault) -> tuple[bool, bool]:
    """Whether this only continues an action that he has already taken, and whether it is paid for already."""
    fighter, plan = assault.fighter, assault.plan
    if assault.maneuver.rule == rules.GRAB_HOLD and plan.targets and not fighter.phase:
        grip = state[plan.targets[0]].grip
        fresh = bool(grip and grip.by == fighter.name and grip.tick == state.tick and not grip.squeezed)
        return fresh, fresh and not plan.how.push
    stance = fighter.stance
    if stance and stance.rule == assault.maneuver.rule == rules.MAN_SUPPRESS:
        return True, stance.tick == state.tick
    return False, False


def _maneuver_faults(state: HeroState, assault: Assault) -> Iterator[Breach]:
    fighter, attack, main, how = assault.fighter, assault.attack, assault.maneuver, assault.plan.how
    for each in assault.maneuvers:
        if each.does != "attack":
            verb = "abort" if each.does == "roll" else each.does
            yield each.rule, f"{each.name} is not an attack. Type `{verb}` for it."
        elif not knows(fighter.sheet, each):
            yield rules.MAN_FITS, f"{fighter.name} has not learnt {each.name}. Choose another maneuver."
        elif attack.kind not in each.kinds:
            kinds = " or ".join(KIND_NAMES[kind] for kind in each.kinds)
            yield rules.MAN_FITS, f"{each.name} is made with a {kinds} attack. Choose one, or another maneuver."
    if others := [each for each in assault.also if each.rule not in WRAPPERS and STRIKE not in (each, main)]:
        yield rules.MAN_FITS, f"{main.name} and {others[0].name} cannot be made as one. Choose one of them."
    if assault.uses(rules.MAN_HAYMAKER) and set(assault.maneuvers) - {STRIKE} != {main}:
        yield rules.MAN_HAYMAKER, "A Haymaker goes with no other maneuver. Leave one of them out."
    if assault.uses(rules.MAN_SWEEP) and assault.uses(rules.MAN_MOVE_BY):
        yield rules.MAN_SWEEP, "A Move By cannot be part of a Sweep. Name several targets for the Move By itself."
    if assault.uses(rules.MAN_CLUB) and not (attack.damage and attack.damage.killing):
        yield rules.MAN_CLUB, f"{attack.name} is no Killing weapon. Make a plain Strike with it."
    if assault.uses(rules.MAN_SUPPRESS) and not attack.autofire:
        yield rules.MAN_SUPPRESS, f"Suppression Fire needs Autofire, which {attack.name} lacks. Choose another attack."
    if how.velocity and not (main.velocity or main == STRAFE):
        yield rules.MAN_FITS, f"Velocity does nothing for a {main.name}. Leave it out, or make a Move By or Through."
    if moves(main) and ENTANGLED in fighter.conditions:
        yield MOD_ENTANGLED, f"{fighter.name} is entangled and cannot move. Type `escape` first."
    if assault.uses(rules.MAN_COVER) and assault.shots > 1:
        yield rules.MAN_COVER, "A Cover holds back one shot at one target. Leave the others out."
    if main.rule == rules.GRAB_HOLD:
        if attack.name.casefold() != PUNCH.name.casefold():
            yield rules.GRAB_HOLD, f"A {main.name} is done with STR alone. Leave `with` out."
        elif not fighter.phase and (how.location or assault.shots > 1):
            yield rules.GRAB_HOLD, f"The free {main.name} is one, and is not aimed. Make it a plain one."
        for target in assault.plan.targets:
            if not (grip := state[target].grip) or grip.by != fighter.name:
                yield rules.GRAB_HOLD, f"{fighter.name} is not holding {target}. Attack `as Grab` first."


def _aim_faults(state: HeroState, assault: Assault) -> Iterator[Breach]:
    attack, plan = assault.attack, assault.plan
    many = (rules.MAN_SWEEP, rules.MAN_BLAZING, rules.MAN_MOVE_BY, rules.MAN_SUPPRESS)
    if len(plan.targets) > 1 and not (is_area(attack) or assault.hexes or any(map(assault.uses, many))):
        several = "Sweep" if attack.kind == "hth" else '"Rapid Fire"'
        yield HIT_TARGETS, f"A {assault.maneuver.name} has one target. Name only one, or attack `as {several}`."
    if plan.who in plan.targets and attack.power not in ("aid", "other") and not is_area(attack):
        yield HIT_TARGETS, f"{plan.who} is the attacker. Name someone else, or type `next` if another is meant to act."
    reach = one_hex(state.edition)
    if (attack.kind == "hth" or attack.negative or attack.has(NO_RANGE)) and plan.range > reach:
        rule = CSL_NEGATIVE if attack.negative else HIT_REACH
        yield rule, f"{attack.name} has no range. Move to within {length(reach, state.edition)} first."
    if plan.how.location and HIT_LOCATIONS not in state.options:
        yield LOC_AIM, "This fight has no Hit Locations. Leave `at` out, or type `option hit-locations`."
    elif plan.how.location and not can_be_located(shaped(attack, assault.maneuver, assault.also)):
        yield LOC_AIM, f"{attack.name} does not strike one part of the body. Leave `at` out."


def _cost_faults(state: HeroState, assault: Assault) -> Iterator[Breach]:
    fighter, attack, how = assault.fighter, assault.attack, assault.plan.how
    repeated = assault.uses(rules.MAN_SWEEP) or assault.uses(rules.MAN_BLAZING)
    if not repeated and assault.shots > (most := max(attack.autofire, 1)):
        yield HIT_AUTOFIRE, f"{attack.name} fires at most {most} at a time, not {assault.shots}. Fire fewer."
    if how.boost and not attack.has(BOOSTABLE):
        yield DC_BOOST, f"{attack.name} has no Boostable Charges. Leave `boost` out."
    elif how.boost > MOST_BOOST:
        yield DC_BOOST, f"At most {MOST_BOOST} extra Charges add anything. Use fewer."
    left, asked = charges_left(fighter, attack), assault.shots + how.boost
    paid = assault.maneuver.rule == rules.MAN_SUPPRESS and continuing(state, assault)[1]
    if left is not None and asked > left and not paid:
        advice = f"Use at most {left}" if left else "Choose another attack"
        yield CHARGES, f"That takes {asked} of {attack.name}'s Charges, with {left} left. {advice}, or `reload`."
    if how.push and not _own_end(state, assault):
        yield PUSHING, f"{attack.name} itself costs no END, so it cannot be Pushed. Leave `push` out."
    elif how.push > MOST_PUSH and HEROIC not in state.options:
        yield PUSHING, f"A Push adds at most {MOST_PUSH} points. Ask for fewer."


def _own_end(state: HeroState, assault: Assault) -> int:
    """STR counts only in HTH, where it adds to the blow."""
    if assault.attack.kind == "hth":
        return attack_cost(state, assault.fighter, assault.attack, assault.maneuver).total
    return power_end(assault.attack, state.edition)
