"""What the dice of a Flash, an Entangle or any other power do."""

from typing import ClassVar

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.dice import Throw
from phasekeeper.domain.hero.adjustment import ADJ_AID, ADJ_DRAIN, adjust
from phasekeeper.domain.hero.conditions import BLINDED, ENTANGLED
from phasekeeper.domain.hero.damage import Damage
from phasekeeper.domain.hero.effects import EffectBegan
from phasekeeper.domain.hero.protection import ENTANGLE, protection
from phasekeeper.domain.hero.sheet import Edition, Power
from phasekeeper.domain.hero.state import Bonds, HeroDecision, HeroEvent, HeroState, Hit
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import BadInput, Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

_chapter = Chapter("HERO", "Other attacks")
FLASH = _chapter.rule(
    "FLASH",
    "A Flash's dice are counted as Normal BODY, and in 5th Edition a half die counts only on a 6. Less Flash "
    "Defense, that is how many Segments the sense is out.",
    reading="The Segment of the hit is the first. A second Flash adds its Segments.",
    gm="What the loss of any sense but sight means.",
)
POWER_OTHER = _chapter.rule(
    "POWER-OTHER",
    "Any other power is rolled to hit and paid for like an attack, and its dice are added up.",
    basis="engine",
    gm="Its effect: `effect`, `mark`, `set` and `note` put that on the record.",
)

POWER_RULES: dict[Power, str] = {
    "flash": FLASH,
    "entangle": ENTANGLE,
    "drain": ADJ_DRAIN,
    "aid": ADJ_AID,
    "other": POWER_OTHER,
}


class Flashed(HeroEvent, frozen=True):
    rule: ClassVar[str] = FLASH
    who: str
    segments: Sum


class Entangled(HeroEvent, frozen=True):
    rule: ClassVar[str] = ENTANGLE
    who: str
    body: int
    defense: int

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, bonds=Bonds(self.body, self.defense))


class EntangleStruck(HeroEvent, frozen=True):
    rule: ClassVar[str] = ENTANGLE
    who: str
    body: Sum
    left: int

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        bonds = state.combatants[self.who].bonds
        return state.changing(self.who, bonds=Bonds(self.left, bonds.defense) if bonds and self.left else None)


def count_effect(throw: Throw, hit: Hit, edition: Edition) -> tuple[int, tuple[int, ...]]:
    """What a power's dice come to, and their faces unless the number was called."""
    damage, power = hit.damage, hit.form.power
    as_body = power in ("flash", "entangle")

    def count(faces: tuple[int, ...]) -> int:
        if power == "flash" and edition == 5 and damage.half:
            return Damage(damage.dice).normal_body(faces) + (faces[-1] == 6)
        return damage.normal_body(faces) if as_body else damage.total(faces)

    low, high = count((1,) * damage.thrown), count((6,) * damage.thrown)
    for name in ("body" if as_body else "stun", "total"):
        if (called := throw.called(name, str(damage), low, high)) is not None:
            return called, ()
    if throw.calls:
        raise BadInput(f"Call {hit.attack} as `{'body' if as_body else 'total'} N`, or give its `dice`.")
    faces = throw.faces(damage.thrown)
    return count(faces), faces


def take_effect(decision: HeroDecision, hit: Hit, who: str, count: int) -> None:
    match hit.form.power:
        case "flash":
            _flash(decision, hit, who, count)
        case "entangle" if count:
            old = decision.state[who].bonds
            body = max(old.body, count) + 1 if old else count
            decision.record(Entangled(who, body, max(hit.damage.dice, old.defense if old else 0)))
            put_condition(decision, who, ENTANGLED, ENTANGLE)
        case "drain" | "aid":
            adjust(decision, hit, who, count)


def strike_bonds(decision: HeroDecision, who: str, bonds: Bonds, rolled: int) -> int:
    """Deal BODY to the Entangle that holds someone, and return how much got past its DEF."""
    body = sum_of("BODY", Term("rolled", rolled, ENTANGLE), Term("DEF", -bonds.defense, ENTANGLE)).at_least(0, ENTANGLE)
    decision.record(EntangleStruck(who, body, max(0, bonds.body - body.total)))
    put_condition(decision, who, ENTANGLED, ENTANGLE, on=body.total < bonds.body)
    return body.total


def _flash(decision: HeroDecision, hit: Hit, who: str, count: int) -> None:
    target, sense = decision.state[who], hit.form.affects or "sight"
    segments = sum_of("Segments", Term("rolled", count, FLASH), *protection(target, "flash_defense", FLASH))
    decision.record(Flashed(who, segments.at_least(0, FLASH)))
    if segments.total > 0:
        condition = BLINDED if "sight" in sense else f"without {sense}"
        earlier = (each.at for each in target.effects if (each.rule, each.on) == (FLASH, condition))
        last = max(earlier, default=decision.state.tick - 1) + segments.total
        decision.record(EffectBegan(who, "Flash", condition, 0, FLASH, "segment", last))
        put_condition(decision, who, condition, FLASH)
