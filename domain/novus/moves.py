"""Combat Moves: who may use which, what they cost, and buying them."""

from collections.abc import Callable, Iterator
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.novus.catalogue import BASIC_MELEE, BASIC_SHOT, BRAWL, Move, Needs
from phasekeeper.domain.novus.gear import UNARMED, Weapon
from phasekeeper.domain.novus.sheet import NovusSheet, Skill
from phasekeeper.domain.novus.state import NovusCommand, NovusDecision, NovusEvent, NovusState
from phasekeeper.domain.rulebook import Breach, Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

RANKS_PER_SLOT = (5, 3, 1)  # by Combat Training
_TRAINING = ("no Combat Training", "Combat Training I", "Combat Training II")
_BMA = {"medium": 4, "large": 5, "huge": 5}

_chapter = Chapter("Novus", "Combat Moves")
MOVE_BASIC = _chapter.rule(
    "MOVE-BASIC",
    "One rank in a Combat Skill brings all the Basic Moves, at no cost.",
    reading="No rank is asked for Basic Dodge, for brawling, or for a creature's attack with an AB of its own.",
)
MOVE_COST = _chapter.rule(
    "MOVE-COST",
    "Advanced Moves have a price in Character Points.",
    reading="Those in a roster are already paid for. The prices of Brace, Defensive Shot and Double Shot are "
    "worked back from what the Archery style charges.",
)
MOVE_SLOTS = _chapter.rule(
    "MOVE-SLOTS",
    "A Combat Skill holds one Advanced Move per 5 full ranks, one per 3 with Combat Training I, "
    "and one per rank with Combat Training II.",
)
MOVE_SKILL = _chapter.rule("MOVE-SKILL", "A Move belongs to the Combat Skill that it was learnt for, and to no other.")
MOVE_AB = _chapter.rule("MOVE-AB", "A Move's AB modifier counts in every roll made with it.")
MOVE_DEF = _chapter.rule(
    "MOVE-DEF",
    "A Move changes DEF from the start of the round to its end, even before its owner acts.",
    reading="Those of different Moves add up, but one Move counts once. A Move that spans two rounds counts in both. "
    "A result that changes the user's DEF for this round, when the Move is used, counts in the same way.",
)
MOVE_AP = _chapter.rule(
    "MOVE-AP",
    "A Move's Action Points are either a plain figure or reckoned from BMA, which goes by the weapon's size: "
    "3 up to Small, 4 for Medium, and 5 from Large up.",
    reading="It never costs less than 1. The BMA of fists and claws is 3.",
)
MOVE_RANGE = _chapter.rule(
    "MOVE-RANGE",
    "A Move's Rng changes the Range Increment. The gain is capped at the greater of 20 feet and half the "
    "weapon's own increment.",
    reading="Halves round down. A decrease has no cap, but leaves at least 1 foot.",
)
MOVE_DAMAGE = _chapter.rule(
    "MOVE-DAMAGE",
    "Only a Move's effect can change the usual Base and Scaled Damage.",
    reading="What it adds to Base Damage comes after any multiplying. Halving comes before armour, and rounds down.",
)
MOVE_WEAPON = _chapter.rule(
    "MOVE-WEAPON",
    "A Move needs a weapon of its kind: melee, ranged or unarmed. Some ask for more, such as an edge, a bow or a "
    "shield.",
    reading="An edged weapon is one that slashes, a pointed one pierces, and a blunt one bashes. Small takes in "
    "Tiny, and Large takes in Huge.",
)
MOVE_EFFECT = _chapter.rule(
    "MOVE-EFFECT",
    "A roster or a card may add Moves to the catalogue or replace them. A Move's text is shown whenever it is used. "
    "One whose effect has not been set up says so, and `advise` does not rank it.",
    basis="engine",
    gm="Whatever the text says beyond the effects that are set up.",
)


def slots(ranks: int, training: int) -> int:
    return ranks // RANKS_PER_SLOT[training]


def slots_used(state: NovusState, skill: Skill) -> int:
    return sum(not state.move(name).basic for name in skill.moves)


def slots_fault(state: NovusState, sheet: NovusSheet, skill: Skill) -> str | None:
    held, room = slots_used(state, skill), slots(skill.ranks, sheet.training)
    if held <= room:
        return None
    return (
        f"With {_TRAINING[sheet.training]} and at rank {skill.ranks}, {sheet.name}'s {skill.name} has room for "
        f"{room} of the Advanced Moves, not {held}. "
        f"For that many it needs rank {held * RANKS_PER_SLOT[sheet.training]}."
    )


def point_out_slots(decision: NovusDecision, who: str, before: NovusState) -> None:
    """After a change that asks no leave, say where he now has more Moves than fit."""
    sheet = decision.state[who].sheet
    for skill in sheet.skills:
        fault = slots_fault(decision.state, sheet, skill)
        if fault and fault != slots_fault(before, before[who].sheet, skill):
            decision.record(PointedOut(MOVE_SLOTS, fault))


def reach(weapon: Weapon) -> int:
    return 10 if weapon.size in ("large", "huge") else 5


def has_range(weapon: Weapon) -> bool:
    return bool(weapon.increment or weapon.throw)


def usual_move(weapon: Weapon, distance: int = 0) -> Move:
    """The Basic Move that is meant when none is named."""
    if weapon.missile or (has_range(weapon) and distance > reach(weapon)):
        return BASIC_SHOT
    return BRAWL if weapon.name == UNARMED.name else BASIC_MELEE


def is_shot(move: Move, weapon: Weapon, distance: int) -> bool:
    return has_range(weapon) and (usual_move(weapon, distance) if move.kind == "any" else move).kind == "ranged"


class WeaponNeed(NamedTuple):
    text: str
    met: Callable[[Weapon], bool]


WEAPON_NEEDS: dict[Needs, WeaponNeed] = {
    "edged": WeaponNeed("an edged weapon", lambda weapon: weapon.can_be("slashing")),
    "pointed": WeaponNeed("a pointed weapon", lambda weapon: weapon.can_be("piercing")),
    "blunt": WeaponNeed("a blunt weapon", lambda weapon: weapon.can_be("bashing")),
    "bow": WeaponNeed("a bow", lambda weapon: weapon.bow),
    "thrown": WeaponNeed("a weapon that is thrown", lambda weapon: weapon.thrown),
    "small": WeaponNeed("a Small weapon", lambda weapon: weapon.size in ("tiny", "small")),
    "large": WeaponNeed("a Large weapon", lambda weapon: weapon.size in ("large", "huge")),
}


def takes_weapon(move: Move) -> bool:
    """Whether a Move that is not an attack is made with one."""
    needs_one = not WEAPON_NEEDS.keys().isdisjoint(move.effects.every_need)
    return move.effects.does == "block" or move.bma or move.kind != "any" or needs_one


def misfit(move: Move, weapon: Weapon) -> str | None:
    """What the Move needs that this weapon is not."""
    bare = weapon.name == UNARMED.name and move.effects.does != "block"
    wants = {
        "a melee weapon": move.kind == "melee" and (weapon.missile or bare),
        "a weapon that is shot or thrown": move.kind == "ranged" and not has_range(weapon),
        "bare hands or claws": move.kind == "unarmed" and (not weapon.is_natural or weapon.missile),
    }
    wants |= {
        WEAPON_NEEDS[need].text: not WEAPON_NEEDS[need].met(weapon)
        for need in move.effects.every_need
        if need in WEAPON_NEEDS
    }
    return next((want for want, lacking in wants.items() if lacking), None)


def move_faults(sheet: NovusSheet, move: Move, weapon: Weapon | None) -> Iterator[Breach]:
    """Why this Move may not be used with this weapon. A Dodge needs none."""
    if "shield" in move.effects.every_need and not sheet.shield:
        yield MOVE_WEAPON, f"{move.name} needs a shield, and {sheet.name} has none. Pick another Move."
    if weapon is None:
        if not move.basic and not any(skill.has(move.name) for skill in sheet.skills):
            yield MOVE_SKILL, f"{sheet.name} has not bought {move.name}. Type `learn` to buy it."
        return
    skill, want = sheet.skill_with(weapon), misfit(move, weapon)
    if not move.basic and not (skill and skill.has(move.name)):
        if skill:
            learn = f'Type `learn "{move.name}" for "{skill.name}"`, or use a Basic Move.'
            advice = f"It needs {want} too: pick another Move or weapon." if want else learn
            yield MOVE_SKILL, f"{sheet.name} has not bought {move.name} for {skill.name}. {advice}"
        else:
            yield MOVE_SKILL, f"{move.name} is bought for a skill, and {weapon.name} has none. Use a Basic Move."
    unskilled = weapon.ab is None and weapon.name != UNARMED.name and not (skill and skill.ranks)
    if move.basic and unskilled and move.effects.does in ("attack", "block"):
        lacks = f"no rank in {skill.name}" if skill else f"no skill with {weapon.name}"
        yield MOVE_BASIC, f"{sheet.name} has {lacks}, so not even its Basic Moves. Use another weapon, or Unarmed."
    if want:
        yield MOVE_WEAPON, f"{move.name} needs {want}, and {weapon.name} is not that. Pick another Move or weapon."


def move_ap(move: Move, weapon: Weapon) -> Sum:
    if not move.bma:
        return sum_of("AP", Term(move.name, move.ap, MOVE_AP)).at_least(1, MOVE_AP)
    bma = Term(f"BMA of {weapon.name}", _BMA.get(weapon.size or "", 3), MOVE_AP)
    return sum_of("AP", bma, Term(move.name, move.ap, MOVE_AP)).at_least(1, MOVE_AP)


class MoveAdded(NovusEvent, frozen=True):
    rule: ClassVar[str] = MOVE_EFFECT
    move: Move
    kept: bool = False

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        return replace(state, moves=state.moves | {self.move.name.casefold(): self.move})


class AddMove(NovusCommand, frozen=True):
    discretion = "cast"
    move: Move
    kept: bool = False  # from the GM's own catalogue, which gives way to what the fight has

    def decide(self, decision: NovusDecision) -> None:
        before = decision.state
        if (
            self.kept
            and (known := before.moves.get(self.move.name.casefold()))
            and (known.is_set_up or not self.move.is_set_up)
        ):
            return
        decision.record(MoveAdded(self.move, self.kept))
        for who in before.combatants:
            point_out_slots(decision, who, before)


class MoveLearned(NovusEvent, frozen=True):
    rule: ClassVar[str] = MOVE_COST
    who: str
    move: str
    skill: str
    paid: int

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        fighter = state.combatants[self.who]
        skills = tuple(
            replace(skill, moves=(*skill.moves, self.move)) if skill.name == self.skill else skill
            for skill in fighter.sheet.skills
        )
        return state.changing_sheet(self.who, skills=skills, points=fighter.sheet.points - self.paid)


class Learn(NovusCommand, frozen=True):
    discretion = "cast"
    who: str
    move: str
    skill: str

    def decide(self, decision: NovusDecision) -> None:
        fighter, move = decision.state[self.who], decision.state.move(self.move)
        skill = fighter.sheet.skill(self.skill)
        if skill.has(move.name):
            decision.forbid(MOVE_SKILL, f"{self.who} already has {move.name} for {skill.name}. Name another skill.")
            return
        if move.basic:
            decision.forbid(
                MOVE_BASIC, f"{move.name} is a Basic Move: it comes with the first rank, and is not bought."
            )
        elif fault := slots_fault(decision.state, fighter.sheet, replace(skill, moves=(*skill.moves, move.name))):
            decision.forbid(MOVE_SLOTS, fault)
        if move.cost > fighter.sheet.points:
            decision.forbid(
                MOVE_COST,
                f"{move.name} costs {move.cost} in Character Points, and {self.who} has {fighter.sheet.points}. "
                "Award more with `adjust NAME points N`.",
            )
        decision.record(MoveLearned(self.who, move.name, skill.name, min(move.cost, fighter.sheet.points)))
