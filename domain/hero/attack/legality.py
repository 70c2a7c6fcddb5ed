"""What keeps an attack from being made as it was declared."""

from collections.abc import Iterator

from phasekeeper.domain.hero.advantages import BOOSTABLE, NO_RANGE, is_area
from phasekeeper.domain.hero.attack.classes import DC_BOOST, MOST_BOOST, PUSHING
from phasekeeper.domain.hero.attack.costs import CHARGES, charges_left, shot_cost
from phasekeeper.domain.hero.attack.locations import LOC_AIM, can_be_located
from phasekeeper.domain.hero.attack.prepare import HIT_AUTOFIRE
from phasekeeper.domain.hero.health.endurance import power_end
from phasekeeper.domain.hero.mechanic import BOOK, COMBINING, PreparedAttack, called, is_several
from phasekeeper.domain.hero.model.measures import length, one_hex
from phasekeeper.domain.hero.model.options import HEROIC, HIT_LOCATIONS
from phasekeeper.domain.hero.model.sheet import KIND_NAMES, MANEUVERS, STRIKE
from phasekeeper.domain.hero.model.state import HeroState
from phasekeeper.domain.rulebook import Breach, Chapter

_chapter = Chapter("HERO", "Hitting")
HIT_REACH = _chapter.rule(
    "HIT-REACH", 'A HTH attack, or a power with No Range, reaches 1" or 2 m.', gm="Stretching and long weapons."
)
HIT_TARGETS = _chapter.rule(
    "HIT-TARGETS", "An attack has one target, unless its maneuver or power gives it more, and that is not its maker."
)

MAN_FITS = MANEUVERS.rule(
    "MAN-FITS",
    "A maneuver is made with the kind of attack that it is meant for, and a martial one only by someone "
    "who has learnt it.",
    gm="Which weapons a martial art may be used with.",
)

MOST_PUSH = 10


def attack_faults(state: HeroState, prepared: PreparedAttack) -> Iterator[Breach]:
    yield from _maneuver_faults(prepared)
    for mechanic in called(prepared.calls):
        yield from mechanic.check(state, prepared)
    yield from _aim_faults(state, prepared)
    yield from _cost_faults(state, prepared)


def _maneuver_faults(prepared: PreparedAttack) -> Iterator[Breach]:
    fighter, (main, *also) = prepared.fighter, prepared.maneuvers
    for each in prepared.maneuvers:
        if each.does != "attack":
            verb = "abort" if each.does == "roll" else each.does
            yield each.rule, f"{each.name} is not an attack. Type `{verb}` for it."
        elif not fighter.sheet.knows(each):
            yield MAN_FITS, f"{fighter.name} has not learnt {each.name}. Choose another maneuver."
        elif prepared.attack.kind not in each.kinds:
            kinds = " or ".join(KIND_NAMES[kind] for kind in each.kinds)
            yield MAN_FITS, f"{each.name} is made with a {kinds} attack. Choose one, or another maneuver."
    if others := [each for each in also if each.rule not in COMBINING and STRIKE not in (each, main)]:
        yield MAN_FITS, f"{main.name} and {others[0].name} cannot be made as one. Choose one of them."
    if prepared.how.velocity and not (main.velocity or prepared.moves):
        yield MAN_FITS, f"Velocity does nothing for a {main.name}. Leave it out, or choose a maneuver made on the move."


def _aim_faults(state: HeroState, prepared: PreparedAttack) -> Iterator[Breach]:
    attack, declared = prepared.attack, prepared.declared
    if len(declared.targets) > 1 and not (is_area(attack) or prepared.hexes or prepared.many_targets):
        fitting = (each for each in reversed(BOOK[state.edition].values()) if attack.kind in each.kinds)
        several = next(each.name for each in fitting if is_several(each))
        yield HIT_TARGETS, f'A {prepared.maneuver.name} has one target. Name only one, or attack `as "{several}"`.'
    if declared.who in declared.targets and not (prepared.harmless or is_area(attack)):
        yield (
            HIT_TARGETS,
            f"{declared.who} is the attacker. Name someone else, or type `next` if another is meant to act.",
        )
    reach = one_hex(state.edition)
    if (attack.kind == "hth" or prepared.no_range or attack.has(NO_RANGE)) and declared.range > reach:
        yield (
            prepared.no_range or HIT_REACH,
            f"{attack.name} has no range. Move to within {length(reach, state.edition)} first.",
        )
    if declared.how.location and HIT_LOCATIONS not in state.options:
        yield LOC_AIM, "This fight has no Hit Locations. Leave `at` out, or type `option hit-locations`."
    elif declared.how.location and not can_be_located(prepared.form):
        yield LOC_AIM, f"{attack.name} does not strike one part of the body. Leave `at` out."


def _cost_faults(state: HeroState, prepared: PreparedAttack) -> Iterator[Breach]:
    fighter, attack, how = prepared.fighter, prepared.attack, prepared.how
    if not prepared.repeats and prepared.shots > (most := max(attack.autofire, 1)):
        yield HIT_AUTOFIRE, f"{attack.name} fires at most {most} at a time, not {prepared.shots}. Fire fewer."
    if how.boost and not attack.has(BOOSTABLE):
        yield DC_BOOST, f"{attack.name} has no Boostable Charges. Leave `boost` out."
    elif how.boost > MOST_BOOST:
        yield DC_BOOST, f"At most {MOST_BOOST} extra Charges add anything. Use fewer."
    left, asked = charges_left(fighter, attack), prepared.shots + how.boost
    if left is not None and asked > left and not prepared.paid:
        advice = f"Use at most {left}" if left else "Choose another attack"
        yield CHARGES, f"That takes {asked} of {attack.name}'s Charges, with {left} left. {advice}, or `reload`."
    if how.push and not _own_end(state, prepared):
        yield PUSHING, f"{attack.name} itself costs no END, so it cannot be Pushed. Leave `push` out."
    elif how.push > MOST_PUSH and HEROIC not in state.options:
        yield PUSHING, f"A Push adds at most {MOST_PUSH} points. Ask for fewer."


def _own_end(state: HeroState, prepared: PreparedAttack) -> int:
    """STR counts only in HTH, where it adds to the blow."""
    if prepared.attack.kind == "hth":
        return shot_cost(state, prepared).total
    return power_end(prepared.attack, state.edition)
