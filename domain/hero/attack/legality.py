"""What keeps an attack from being made as it was declared."""

from collections.abc import Iterator

from phasekeeper.domain.hero.advantages import BOOSTABLE, OTHERS_ONLY, SELF_ONLY, is_area
from phasekeeper.domain.hero.attack.areas import area_faults
from phasekeeper.domain.hero.attack.classes import DC_BOOST, MOST_BOOST, PUSHING
from phasekeeper.domain.hero.attack.costs import CHARGES, charges_left, shot_cost, usage_of
from phasekeeper.domain.hero.attack.locations import LOC_AIM, can_be_located
from phasekeeper.domain.hero.attack.prepare import HIT_AUTOFIRE, points_left
from phasekeeper.domain.hero.attack.ranges import range_faults
from phasekeeper.domain.hero.health.endurance import power_end
from phasekeeper.domain.hero.mechanic import BOOK, COMBINING, barred, called, is_several, limits_of
from phasekeeper.domain.hero.model.abilities import POWER_POINTS
from phasekeeper.domain.hero.model.attack import PLAIN, one_offs
from phasekeeper.domain.hero.model.options import HEROIC, HIT_LOCATIONS
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.sheet import KIND_NAMES, MANEUVERS, STRIKE, Maneuver
from phasekeeper.domain.hero.model.state import HeroState
from phasekeeper.domain.rulebook import Breach, Chapter

_chapter = Chapter("HERO", "Hitting")
HIT_TARGETS = _chapter.rule(
    "HIT-TARGETS", "An attack has one target, unless its maneuver or power gives it more, and that is not its maker."
)

MAN_FITS = MANEUVERS.rule(
    "MAN-FITS",
    "A maneuver is made with the kind of attack that it is meant for, and a martial one only by someone "
    "who has learnt it.",
)

MOST_PUSH = 10
_FOR_SOME_POWERS = {"level": "level", "harm": "harming", "trait": "on", "phases": "phases", "willing": "heal"}


def attack_faults(state: HeroState, prepared: PreparedAttack) -> Iterator[Breach]:
    for part in prepared.every:
        yield from _maneuver_faults(part)
        for mechanic in called(part.calls):
            yield from mechanic.check(state, part)
        yield from _aim_faults(state, part)
        yield from _cost_faults(state, part)
    if prepared.how != PLAIN:
        yield from area_faults(prepared)
        yield from _idle_details(prepared)
    if limited := [part for part in prepared.every if limits_of(part.attack)]:
        parts = prepared.every if any(each.attack.use.linked for each in limited) else limited
        yield from barred(state, prepared.fighter.name, *(usage_of(state, part) for part in parts))


def _idle_details(prepared: PreparedAttack) -> Iterator[Breach]:
    """A word that no part of the attack has any use for is a slip."""
    heeded = {name for part in prepared.every for mechanic in called(part.calls) for name in mechanic.heeds}
    for name, word in _FOR_SOME_POWERS.items():
        extra = name == "level" and one_offs(prepared.how.modifiers, name)
        if (extra or getattr(prepared.how, name)) and name not in heeded:
            yield MAN_FITS, f"{prepared.attack.name} has no use for `{word}`. Leave it out."


def _maneuver_faults(prepared: PreparedAttack) -> Iterator[Breach]:
    fighter, (main, *also) = prepared.fighter, prepared.maneuvers
    for each in prepared.maneuvers:
        if each.does != "attack":
            verb = "abort" if each.does == "roll" else each.does
            yield each.rule, f"{each.name} is not an attack. Type `{verb}` for it."
        elif not fighter.sheet.knows(each):
            yield MAN_FITS, f"{fighter.name} has not learnt {each.name}. Choose another maneuver."
        elif prepared.attack.kind not in each.kinds and not (prepared.strength and _wrestles(each)):
            kinds = " or ".join(KIND_NAMES[kind] for kind in each.kinds)
            yield MAN_FITS, f"{each.name} is made with a {kinds} attack. Choose one, or another maneuver."
    if others := [each for each in also if each.rule not in COMBINING and STRIKE not in (each, main)]:
        yield MAN_FITS, f"{main.name} and {others[0].name} cannot be made as one. Choose one of them."
    if prepared.how.velocity and not (main.velocity or prepared.moves):
        yield MAN_FITS, f"Velocity does nothing for a {main.name}. Leave it out, or choose a maneuver made on the move."


def _wrestles(maneuver: Maneuver) -> bool:
    """Whether STR alone can make it, with no body behind it."""
    return not (maneuver.martial or maneuver.velocity or is_several(maneuver))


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
    if attack.has(SELF_ONLY) and set(declared.targets) != {declared.who}:
        yield HIT_TARGETS, f"{attack.name} works only on its owner. Name {declared.who}."
    if attack.has(OTHERS_ONLY) and declared.who in declared.targets:
        yield HIT_TARGETS, f"{attack.name} does not work on its owner. Name someone else."
    yield from range_faults(prepared)
    if declared.how.location and HIT_LOCATIONS not in state.options:
        yield LOC_AIM, "This fight has no Hit Locations. Leave `at` out, or type `option hit-locations`."
    elif declared.how.location and not can_be_located(prepared.form):
        yield LOC_AIM, f"{attack.name} does not strike one part of the body. Leave `at` out."


def _cost_faults(state: HeroState, prepared: PreparedAttack) -> Iterator[Breach]:
    fighter, attack, how = prepared.fighter, prepared.attack, prepared.how
    if not prepared.repeats and prepared.shots > (most := max(attack.autofire, 1)):
        yield HIT_AUTOFIRE, f"{attack.name} fires at most {most} at a time, not {prepared.shots}. Fire fewer."
    if how.points or fighter.effects:
        yield from _points_faults(prepared)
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


def _points_faults(prepared: PreparedAttack) -> Iterator[Breach]:
    fighter, name = prepared.fighter, prepared.attack.name
    left, chosen = points_left(fighter, fighter.sheet.attack(name)), dict(prepared.how.points).get(name, 0)
    if chosen > left:
        yield (
            POWER_POINTS,
            f"{name} has {left} Active Points. {'Use at most that many' if left else 'Leave `points` out'}.",
        )
    elif not left and fighter.adjusted(name):
        yield POWER_POINTS, f"Nothing is left of {name}. Choose another attack."


def _own_end(state: HeroState, prepared: PreparedAttack) -> int:
    """STR counts only in HTH, where it adds to the blow."""
    if prepared.attack.kind == "hth":
        return shot_cost(state, prepared).total
    return power_end(prepared.attack, state.edition)
