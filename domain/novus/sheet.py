"""A Novus character sheet. A total that is None is derived from the rest."""

from phasekeeper.domain.messages import Stored
from phasekeeper.domain.novus.catalogue import Spell, Stat
from phasekeeper.domain.novus.gear import UNARMED, Armor, Weapon
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.domain.state import Sheet
from phasekeeper.domain.terms import Term

AVERAGE = 10
AGILE_DEFENSE, AMBIDEXTERITY, ADVANCED_TRAINING = "Agile Defense", "Ambidexterity", "Advanced Combat Training"
TALENTS = (AGILE_DEFENSE, AMBIDEXTERITY, ADVANCED_TRAINING)


class Skill(Stored, frozen=True):
    name: str
    ranks: int = 0
    stat: Stat = "str"
    ab: int | None = None
    bonus: int = 0  # from talents and training, when `ab` is derived
    moves: tuple[str, ...] = ()
    allow: str = ""

    def has(self, move: str) -> bool:
        return move.casefold() in map(str.casefold, self.moves)


class NovusSheet(Sheet, frozen=True, kw_only=True):
    stats: dict[Stat, int] = {}
    training: int = 0
    points: int = 0  # unspent; like Fate Points, they outlast the fight
    fate: int = 0
    hp: int | None = None
    defense: int | None = None
    magic_def: int = 0  # the part of DEF that even the helpless keep
    ar: int | None = None
    armor: tuple[Armor, ...] = ()
    shield: int = 0
    movement: int = 10  # feet per AP
    talents: tuple[str, ...] = ()
    skills: tuple[Skill, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    casting: Skill = Skill("Spellcasting", stat="int")
    sp: int = 0
    spells: tuple[Spell, ...] = ()
    immune: tuple[str, ...] = ()  # kinds of damage, and conditions
    resists: tuple[str, ...] = ()  # kinds of damage of which it takes half
    overcome_by: tuple[str, ...] = ()  # what gets past both

    def __getitem__(self, stat: Stat) -> int:
        return self.stats.get(stat, AVERAGE)

    def bonus(self, stat: Stat) -> int:
        return (self[stat] - AVERAGE) // 3

    def stat_term(self, stat: Stat, rule: str) -> Term:
        return Term(stat.title(), self.bonus(stat), rule)

    @property
    def every_weapon(self) -> tuple[Weapon, ...]:
        listed = any(weapon.name == UNARMED.name for weapon in self.weapons)
        return self.weapons if listed else (*self.weapons, UNARMED)

    def weapon(self, name: str) -> Weapon:
        if found := next((each for each in self.every_weapon if each.name == name), None):
            return found
        raise BadInput(f"{self.name} has no weapon called {name}.")

    def skill(self, name: str) -> Skill:
        if found := next((each for each in self.skills if each.name == name), None):
            return found
        raise BadInput(f"{self.name} has no skill called {name}.")

    def spell(self, name: str) -> Spell:
        if found := next((each for each in self.spells if each.name == name), None):
            return found
        raise BadInput(f"{self.name} has no spell called {name}.")

    def skill_with(self, weapon: Weapon) -> Skill | None:
        return self.skill(weapon.skill) if weapon.skill else None

    def is_melee(self, skill: Skill) -> bool:
        weapons = [weapon for weapon in self.weapons if weapon.skill == skill.name]
        return not weapons or not all(weapon.missile for weapon in weapons)
