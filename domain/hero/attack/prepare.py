"""From the names in a declaration to the rolls and shots that it comes to."""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from phasekeeper.domain.hero.advantages import REDUCED_BY_RANGE, THROWN, active_points, at_points, is_area
from phasekeeper.domain.hero.attack.ranges import RANGE, doublings, reach
from phasekeeper.domain.hero.mechanic import BOOK, COMBINING, called, maneuver_called
from phasekeeper.domain.hero.model.attack import PLAIN, Declaration
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.sheet import STRIKE, Attack, Maneuver
from phasekeeper.domain.hero.model.state import Fighter, HeroState
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Term

HIT_AUTOFIRE = Chapter("HERO", "Hitting").rule(
    "HIT-AUTOFIRE",
    "Autofire at one target is one roll, with one more hit for each 2 that it is made by. At several, it is one "
    "shot and one roll for each, at -1 OCV for each hex fired into. Every shot is paid for, and every hit is "
    "rolled and defended against by itself.",
    reading="Unless `shots` says less, the whole burst is fired at a single target.",
)


def prepare(state: HeroState, declared: Declaration) -> PreparedAttack:
    fighter, names = state[declared.who], [declared.maneuver, *declared.how.also]
    if (haste := fighter.haste) and haste.tick == state.tick and haste.how in BOOK[state.edition]:
        names.append(haste.how)
    attack, maneuvers = fighter.sheet.attack(declared.attack), [maneuver_called(names[0], fighter.sheet)]
    if names[1:]:
        maneuvers = [maneuver_called(name, fighter.sheet) for name in dict.fromkeys(names)]
        maneuvers.sort(key=lambda each: each.rule in COMBINING)
    return prepared_as(state, fighter, attack, maneuvers, declared)


def plain_attack(state: HeroState, fighter: Fighter, attack: Attack, maneuver: Maneuver = STRIKE) -> PreparedAttack:
    """At nobody in particular, for its dice or its cost."""
    return prepared_as(state, fighter, attack, [maneuver], Declaration(fighter.name, (), attack.name, maneuver.name))


def prepared_as(
    state: HeroState, fighter: Fighter, attack: Attack, maneuvers: list[Maneuver], declared: Declaration
) -> PreparedAttack:
    if attack.use.linked:
        declared = _in_proportion(fighter, attack, declared)
    main, how, targets = maneuvers[0], declared.how, declared.targets
    attack = _as_used(fighter, attack, declared)
    calls, takes, lasting = _figures(attack, fighter.sheet.attack_calls, *maneuvers)
    prepared = PreparedAttack(
        declared,
        fighter,
        attack,
        tuple(maneuvers),
        calls=calls if how == PLAIN else calls.union(how.calls),
        form=replace(attack, damage=None) if main.damage == "none" else attack,
        takes=takes,
        rolls=(targets,) if len(targets) == 1 or is_area(attack) else tuple([(target,) for target in targets]),
        shots=(shots := how.shots or max(attack.autofire, 1)),
        burst=shots,
        lasting=list(lasting),
        # The velocity in a martial maneuver is the target's, unless it allows a Full Move.
        moves=bool(how.velocity) if main.full_move else bool(main.velocity) and not main.martial,
    )
    if attack.has(REDUCED_BY_RANGE):
        prepared.fewer_classes.append(Term("Reduced By Range", -2 * doublings(declared.range, state.edition), RANGE))
    for mechanic in called(prepared.calls):
        mechanic.prepare(state, prepared)
    if (
        prepared.shots > 1
        and (hexes := max(how.hexes, len(prepared.rolls))) > 1
        and not (prepared.repeats or prepared.hexes)
    ):
        prepared.shots, prepared.burst, prepared.hexes = max(how.shots, hexes), 1, hexes
    return prepared


@lru_cache(maxsize=1024)
def _figures(
    attack: Attack, his_calls: tuple[str, ...], *maneuvers: Maneuver
) -> tuple[frozenset[str], int, tuple[Maneuver, ...]]:
    """The names by which it calls on mechanics, its Half Phases, and the maneuvers that leave a stance."""
    calls: list[Any] = [*attack.calls, *his_calls, maneuvers[0].damage, maneuvers[0].falls and "falls"]
    calls += [name for each in maneuvers for name in (each.rule, each.effect)]
    lasting = tuple(each for each in maneuvers if each.dcv or each.halves_dcv)
    return frozenset(filter(None, calls)), max(each.takes for each in maneuvers), lasting


def points_left(fighter: Fighter, attack: Attack) -> int:
    """Its Active Points after Drains and Aids."""
    return fighter.points_in(attack.name, active_points(attack, fighter.sheet.edition))


def _in_proportion(fighter: Fighter, attack: Attack, declared: Declaration) -> Declaration:
    """A Linked attack is as much weaker as the other is, unless he has given its own points."""
    other, edition, points = fighter.sheet.ability(attack.use.linked), fighter.sheet.edition, dict(declared.how.points)
    if attack.name in points or not isinstance(other, Attack):
        return declared
    used, full = points.get(other.name) or points_left(fighter, other), active_points(other, edition)
    if used >= full:
        return declared
    points[attack.name] = min(max(1, active_points(attack, edition) * used // full), points_left(fighter, attack))
    return replace(declared, how=replace(declared.how, points=tuple(points.items())))


def _as_used(fighter: Fighter, attack: Attack, declared: Declaration) -> Attack:
    """At the points that he has and chooses, and thrown if it must be."""
    chosen = dict(declared.how.points).get(attack.name) if declared.how.points else None
    if chosen or (fighter.effects and fighter.adjusted(attack.name)):
        attack = at_points(attack, chosen or points_left(fighter, attack), fighter.sheet.edition)
    if THROWN in attack.advantages and attack.kind == "hth" and declared.range > reach(fighter, attack):
        return replace(attack, kind="ranged")
    return attack
