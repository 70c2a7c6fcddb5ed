"""One attack's sums against one target, with no dice thrown. `decide`, `odds` and advice all take them from here."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from phasekeeper.domain.hero.advantages import NO_RANGE_MODIFIER, is_area
from phasekeeper.domain.hero.attack.classes import AttackDice, attack_dice
from phasekeeper.domain.hero.attack.locations import aiming
from phasekeeper.domain.hero.attack.prepare import HIT_AUTOFIRE
from phasekeeper.domain.hero.mechanic import Guard, PreparedAttack, called, in_play
from phasekeeper.domain.hero.model.attack import Hit, one_offs
from phasekeeper.domain.hero.model.conditions import (
    COVER,
    MOD_COVER,
    MOD_SIZE,
    MOD_WEAPON,
    OFF_HAND,
    SIZE,
    UNFAMILIAR,
    valued,
)
from phasekeeper.domain.hero.model.measures import length, one_hex
from phasekeeper.domain.hero.model.state import Fighter, HeroState
from phasekeeper.domain.hero.rolls import chance, needed
from phasekeeper.domain.hero.values import dcv, in_his_state, offset, own_ocv
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

_chapter = Chapter("HERO", "Hitting")
RANGE = _chapter.rule(
    "RANGE",
    'A Ranged attack has no penalty to 4", or 8 m in 6th Edition, then -2 OCV for each doubling of the distance.',
    gm="How far an attack reaches.",
)
HIT_AREA = _chapter.rule(
    "HIT-AREA",
    "An area attack is rolled once, against its hex: DCV 3, or 0 if the hex is the next one. Everyone named takes "
    "the same damage roll. Only getting out of the area avoids it.",
    gm="Who is in the area, where a miss lands, and the dice that an Explosion loses with distance.",
)


class Odds(Struct, frozen=True):
    ocv: Sum
    dcv: Sum
    dice: AttackDice | None
    guards: list[Guard]  # what it must get past first
    need: int
    own: int  # the part of the OCV that a player counts for himself
    hit: Hit | None  # what a hit would leave to be settled

    @property
    def chance(self) -> Fraction:
        """Of the Attack Roll itself."""
        return chance(self.need)


def odds_against(state: HeroState, prepared: PreparedAttack, target: str, roll: int = 0) -> Odds:
    """The sums of the attack's roll of this number, counted from 0."""
    fighter, foe, attack = prepared.fighter, state[target], prepared.attack
    dice, own = attack_dice(state, prepared, foe), own_ocv(fighter, attack, *prepared.maneuvers)
    for mechanic in called(prepared.calls):
        own = own.plus(*mechanic.penalties(state, prepared, roll, dice.classes.total if dice else 0))
    offense = in_his_state(state, fighter, attack, own.plus(*_situation(state, prepared, foe)), foe, prepared)
    defence = _hex_dcv(state, prepared) if is_area(attack) else dcv(state, foe, attack.kind, prepared.how)
    asked = in_play(state, foe, also=[attack.kind])
    guards = [guard for each in asked if (guard := each.guards(state, prepared, target, offense))]
    hit = (
        None
        if dice is None
        else Hit(
            who=fighter.name,
            target=target,
            attack=attack.name,
            damage=dice.damage,
            classes=dice.classes,
            form=prepared.form,
            ocv=offense,
            location=prepared.how.location,
            martial=prepared.maneuver.martial,
            pulled=prepared.pulled,
            falls=bool(prepared.maneuver.falls),
            recoil=prepared.recoil,
            coordinated=prepared.how.attackers > 1,
        )
    )
    return Odds(offense, defence, dice, guards, prepared.need or needed(offense, defence), own.total, hit)


def _situation(state: HeroState, prepared: PreparedAttack, foe: Fighter) -> Iterator[Term]:
    fighter, attack, how = prepared.fighter, prepared.attack, prepared.how

    def less_levels(against: str, *penalties: Term) -> Iterator[Term]:
        for penalty in penalties:
            yield from offset(fighter, against, penalty, attack, *prepared.maneuvers)

    yield from less_levels("other", *one_offs(how.modifiers))
    yield Term(f"{prepared.hexes} hexes", -prepared.hexes, HIT_AUTOFIRE)
    if attack.kind == "mental":
        return
    if attack.kind == "ranged":
        yield from _range(state, prepared)
    if (how.off_hand or OFF_HAND in fighter.conditions) and not prepared.two_weapons:
        cause = fighter.conditions.get(OFF_HAND, 0)
        yield from less_levels("off hand", Term(OFF_HAND, -3, MOD_WEAPON, cause))
    yield from less_levels("unfamiliar", *valued(fighter, {UNFAMILIAR: -3}, MOD_WEAPON))
    if is_area(attack):
        return
    cover = [Term("cover", -how.cover, MOD_COVER)] if how.cover else []
    yield from less_levels("cover", *(cover or valued(foe, COVER, MOD_COVER)[:1]))
    yield from less_levels("size", *valued(foe, SIZE, MOD_SIZE)[:1])
    if how.location:
        yield from less_levels("location", aiming(how.location, foe))


def _range(state: HeroState, prepared: PreparedAttack) -> Iterator[Term]:
    attack, distance = prepared.attack, prepared.declared.range
    doublings = (max(distance - 1, 0) // (4 * one_hex(state.edition))).bit_length()
    if attack.has(NO_RANGE_MODIFIER) or not doublings:
        return
    penalty = Term(f"range {length(distance, state.edition)}", -2 * doublings, RANGE)
    terms = offset(prepared.fighter, "range", penalty, attack, *prepared.maneuvers)
    helpers = [(each.name, each.range_mod, each.rule) for each in prepared.maneuvers]
    for label, bonus, rule in ((f"{attack.name} at range", attack.range_mod, RANGE), *helpers):
        terms.append(Term(label, min(bonus, -sum(term.value for term in terms)), rule))
    yield from terms


def _hex_dcv(state: HeroState, prepared: PreparedAttack) -> Sum:
    adjacent = prepared.attack.kind == "hth" or 0 < prepared.declared.range <= one_hex(state.edition)
    base = Term("the next hex", 0, HIT_AREA) if adjacent else Term("the hex", 3, HIT_AREA)
    return sum_of("DCV", base, *one_offs(prepared.how.modifiers, "dcv"))
