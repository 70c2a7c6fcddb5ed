"""One attack's sums against one target, with no dice thrown. `decide`, `odds` and advice all take them from here."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.hero.advantages import EXPLOSION, NO_RANGE, is_area
from phasekeeper.domain.hero.attack.areas import HIT_AREA
from phasekeeper.domain.hero.attack.classes import AttackDice, attack_dice
from phasekeeper.domain.hero.attack.locations import aiming
from phasekeeper.domain.hero.attack.prepare import HIT_AUTOFIRE
from phasekeeper.domain.hero.attack.ranges import range_terms
from phasekeeper.domain.hero.mechanic import called, in_play
from phasekeeper.domain.hero.model.attack import PLAIN, Hit, one_offs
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
from phasekeeper.domain.hero.model.measures import one_hex
from phasekeeper.domain.hero.model.questions import Guard, PreparedAttack
from phasekeeper.domain.hero.model.sheet import Attack, Kind
from phasekeeper.domain.hero.model.state import Fighter, HeroState
from phasekeeper.domain.hero.rolls import chance, needed
from phasekeeper.domain.hero.values import dcv, in_his_state, offset, own_ocv
from phasekeeper.domain.terms import Sum, Term, sum_of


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


def odds_against(
    state: HeroState, prepared: PreparedAttack, target: str, roll: int = 0, *, own_dcv: bool = False
) -> Odds:
    """The sums of the attack's roll of this number, counted from 0. An area is aimed at its hex, unless `own_dcv`."""
    fighter, foe, attack = prepared.fighter, state[target], prepared.attack
    aimed = _hardest(state, prepared, foe) if prepared.joined else prepared
    dice, own = attack_dice(state, prepared, foe), _own_ocv(aimed)
    for mechanic in called(prepared.calls):
        own = own.plus(*mechanic.penalties(state, prepared, roll, dice.classes.total if dice else 0))
    offense = in_his_state(state, fighter, attack, own.plus(*_situation(state, aimed, foe)), foe, prepared)
    if is_area(attack) and not own_dcv:
        defence = _hex_dcv(state, prepared)
    else:
        defence = dcv(state, foe, defended_as(attack), prepared.how, fighter)
    asked = in_play(state, foe, also=[attack.kind])
    guards = [guard for each in asked if (guard := each.guards(state, prepared, target, offense))]
    hit = _hit(state, prepared, target, dice, offense) if dice else None
    return Odds(offense, defence, dice, guards, prepared.need or needed(offense, defence), own.total, hit)


def _hardest(state: HeroState, prepared: PreparedAttack, foe: Fighter) -> PreparedAttack:
    """Attacks that share a roll make it at the worst of their OCVs. One that is Linked goes by the other's."""
    attacks = {each.attack.name: each.attack for each in (prepared, *prepared.joined)}
    own = [replace(prepared, attack=each) for each in attacks.values() if each.use.linked not in attacks]
    return min(own or [prepared], key=lambda x: _own_ocv(x).plus(*_situation(state, x, foe)).total)


def _own_ocv(prepared: PreparedAttack) -> Sum:
    return own_ocv(prepared.fighter, prepared.attack, *prepared.maneuvers)


def defended_as(attack: Attack) -> Kind:
    if attack.versus == "dmcv":
        return "mental"
    return "ranged" if attack.versus and attack.kind == "mental" else attack.kind


def _hit(state: HeroState, prepared: PreparedAttack, target: str, dice: AttackDice, offense: Sum) -> Hit:
    how = prepared.how
    hit = Hit(
        who=prepared.fighter.name,
        target=target,
        attack=prepared.attack.name,
        damage=dice.damage,
        classes=dice.classes,
        form=prepared.form,
        ocv=offense,
        location=how.location,
        martial=prepared.maneuver.martial,
        falls=bool(prepared.maneuver.falls),
        recoil=prepared.recoil,
        coordinated=how.attackers > 1,
    )
    if how.distances and prepared.attack.has(EXPLOSION):
        hit = replace(hit, distances=tuple(zip(prepared.declared.targets, how.distances, strict=False)))
    for mechanic in called(prepared.calls):
        hit = mechanic.shapes(state, prepared, hit)
    return hit


def _situation(state: HeroState, prepared: PreparedAttack, foe: Fighter) -> Iterator[Term]:
    fighter, attack, how = prepared.fighter, prepared.attack, prepared.how

    if how == PLAIN and not (fighter.conditions or foe.conditions or prepared.hexes or prepared.declared.range):
        return

    def less_levels(against: str, *penalties: Term) -> Iterator[Term]:
        for penalty in penalties:
            yield from offset(fighter, against, penalty, attack, *prepared.maneuvers)

    yield from less_levels("other", *one_offs(how.modifiers))
    yield Term(f"{prepared.hexes} hexes", -prepared.hexes, HIT_AUTOFIRE)
    if attack.kind == "mental":
        return
    if attack.kind == "ranged":
        yield from range_terms(prepared)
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


def _hex_dcv(state: HeroState, prepared: PreparedAttack) -> Sum:
    touch = prepared.attack.kind == "hth" or prepared.attack.has(NO_RANGE)
    adjacent = touch or 0 < prepared.declared.range <= one_hex(state.edition)
    base = Term("the next hex", 0, HIT_AREA) if adjacent else Term("the hex", 3, HIT_AREA)
    return sum_of("DCV", base, *one_offs(prepared.how.modifiers, "dcv"))
