"""What a spell costs to cast, and whether it can be."""

from collections.abc import Iterator
from typing import ClassVar

from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.novus.actions import Cast
from phasekeeper.domain.novus.roll import situation
from phasekeeper.domain.novus.sheet import NovusSheet
from phasekeeper.domain.novus.state import Fighter, NovusEvent, NovusState
from phasekeeper.domain.novus.values import as_changed, changes, hindrances, skill_bonus
from phasekeeper.domain.rulebook import Breach, Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

ADEPTS = {"major": 15, "minor": 10}

_chapter = Chapter("Novus", "Spells")
SPELL_CAST = _chapter.rule(
    "SPELL-CAST",
    "A spell works if the Spellcasting roll reaches its CTN, and its target is within range. An attack spell then "
    "sets the same total against DEF, and hits like a weapon. Each step of more damage or range that Arcane Bolt "
    "offers adds 4 to the CTN and 2 Spell Points.",
    reading="Boon Points count from DEF, and Snag Points from the CTN.",
    gm="Counterspells, fast casting, armour's Impedance and the Boons of magic.",
)
SPELL_POINTS = _chapter.rule(
    "SPELL-POINTS",
    "A spell is paid for in Spell Points. A caster has one for each rank of Spellcasting, "
    "and 10 more as a Minor Adept or 15 as a Major one.",
    reading="They must be there when the spell is declared and when it is rolled. They are spent even if it fails.",
    excuses=True,
)


class SpellPointsSpent(NovusEvent, frozen=True):
    rule: ClassVar[str] = SPELL_POINTS
    who: str
    cost: Sum

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        return state.changing(self.who, sp=state.combatants[self.who].sp - self.cost.total)


def _steps(sheet: NovusSheet, cast: Cast, each: int, rule: str) -> list[Term]:
    spell = sheet.spell(cast.spell)
    further = max(0, cast.range - 1) // spell.range if spell.boostable and spell.range else 0
    return [Term("more damage", each * cast.boost, rule), Term("more range", each * further, rule)]


def ctn(sheet: NovusSheet, cast: Cast) -> Sum:
    return sum_of("CTN", Term(cast.spell, sheet.spell(cast.spell).ctn, SPELL_CAST), *_steps(sheet, cast, 4, SPELL_CAST))


def spell_points(sheet: NovusSheet, cast: Cast) -> Sum:
    own = Term(cast.spell, sheet.spell(cast.spell).sp, SPELL_POINTS)
    return sum_of("Spell Points", own, *_steps(sheet, cast, 2, SPELL_POINTS))


def casting_bonus(fighter: Fighter, cast: Cast) -> Sum:
    own = skill_bonus(fighter.sheet, fighter.sheet.casting, "Spellcasting", SPELL_CAST)
    attacks = cast.spell and fighter.sheet.spell(cast.spell).base_damage is not None
    boosted = changes(fighter, "ab", cast.target) if attacks else []
    return own.plus(*boosted, *hindrances(fighter), *situation(cast.modifiers, SPELL_CAST))


def spell_damage(sheet: NovusSheet, cast: Cast) -> Sum:
    spell = sheet.spell(cast.spell)
    stat = [sheet.stat_term(spell.damage_stat, SPELL_CAST)] if spell.damage_stat else []
    own = Term(spell.name, spell.base_damage or 0, SPELL_CAST)
    base = sum_of("Base Damage", own, *stat, Term("more damage", cast.boost, SPELL_CAST))
    return as_changed(base, spell.name, spell.effects)


def cast_faults(fighter: Fighter, cast: Cast) -> Iterator[Breach]:
    spell, price = fighter.sheet.spell(cast.spell), spell_points(fighter.sheet, cast).total
    if cast.boost and not spell.boostable:
        yield SPELL_CAST, f"{spell.name} offers no more damage. Leave `boost` out."
    if spell.range and cast.range > spell.range and not spell.boostable:
        yield SPELL_CAST, f"{spell.name} reaches {spell.range} feet. Move closer."
    if price > fighter.sp:
        yield (
            SPELL_POINTS,
            f"{spell.name} takes {price} in Spell Points, and {fighter.name} has {fighter.sp}. Cast less.",
        )


def full_spell_points(ranks: int, adept: str) -> int:
    return ranks + ADEPTS.get(adept, 0)
