"""Whether a weapon is in hand, loaded and within reach."""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.novus.actions import Action, Attack, Draw, Guard, Load
from phasekeeper.domain.novus.gear import BodyPart
from phasekeeper.domain.novus.moves import is_shot, reach
from phasekeeper.domain.novus.state import Fighter, Grip, NovusEvent, NovusState
from phasekeeper.domain.rulebook import Breach, Chapter

_chapter = Chapter("Novus", "Weapons")
WEAPON_READY = _chapter.rule(
    "WEAPON-READY",
    "A weapon must be in hand, and a bow, sling or crossbow must be loaded again after each shot.",
    reading="Every weapon starts in hand and loaded, unless its roster stows it. Picking one up, or taking out "
    "another to throw, counts as drawing it. A weapon that is lost before its owner's turn is not loaded in it.",
    gm="Ammunition, and walking to a dropped weapon.",
    excuses=True,
)
WEAPON_HANDS = _chapter.rule(
    "WEAPON-HANDS",
    "A weapon that is loaded, or is Large or Huge, takes both hands, and any other takes one. Changing to a weapon "
    "that does not fit beside those last used takes a draw.",
    basis="house",
    reading="Everyone starts with whatever he first uses. Putting a weapon away is free.",
    gm="The hand that a shield takes.",
    excuses=True,
)
WEAPON_REACH = _chapter.rule(
    "WEAPON-REACH",
    "A melee attack reaches 5 feet, or 10 with a Large or Huge weapon. From further off, a weapon that can be "
    "thrown is.",
    basis="house",
)
WEAPON_DISARM = _chapter.rule(
    "WEAPON-DISARM",
    "Someone hit by a Disarm makes a Str Save or drops his weapon. Against the Move it needs 15 plus 1 per 5 points "
    "of the margin; against the Boon, 15 plus the attacker's ranks.",
    reading="He drops the weapon that he last declared, or else the first on his sheet that he has at hand.",
    gm="Where it lands, up to 10 feet off.",
)


class GripChanged(NovusEvent, frozen=True):
    who: str
    weapon: str
    grip: Grip
    rule: str

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        grips = state.combatants[self.who].grips | {self.weapon: self.grip}
        return state.changing(self.who, grips=grips, grip_changed=entry)


class LoadChanged(NovusEvent, frozen=True):
    rule: ClassVar[str] = WEAPON_READY
    who: str
    weapon: str
    missiles: int

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        return state.changing(self.who, loads=state.combatants[self.who].loads | {self.weapon: self.missiles})


def handling(state: NovusState, fighter: Fighter, action: Action) -> list[GripChanged | LoadChanged]:
    """What an action does to its weapon."""
    match action:
        case Draw():
            return [GripChanged(fighter.name, action.weapon, "in hand", WEAPON_READY)]
        case Load():
            return [LoadChanged(fighter.name, action.weapon, action.arrows)]
        case Attack():
            weapon = fighter.sheet.weapon(action.weapon)
            if is_shot(state.move(action.move), weapon, action.range):
                if weapon.thrown:
                    return [GripChanged(fighter.name, weapon.name, "thrown", WEAPON_READY)]
                return [LoadChanged(fighter.name, weapon.name, 0)] if weapon.load else []
    return []


def readying(state: NovusState, fighter: Fighter, action: Action) -> list[Draw | Load]:
    """The drawing and loading that must come before an action."""
    if not isinstance(action, Attack | Guard | Load) or not action.weapon:
        return []
    needed: list[Draw | Load] = [] if fighter.grip(action.weapon) == "in hand" else [Draw(action.weapon)]
    if isinstance(action, Attack):
        arrows = state.move(action.move).effects.arrows
        if fighter.loads.get(action.weapon, arrows) < arrows:
            needed.append(Load(action.weapon, arrows))
    return needed


def hands_full(fighter: Fighter, name: str) -> list[str]:
    """The weapons that leave him no hand for this one."""
    hands = {weapon.name: weapon.hands for weapon in fighter.sheet.weapons}
    if not hands.get(name) or fighter.grip(name) != "in hand":
        return []
    held, free = [], 2
    for each in filter(hands.get, fighter.used):
        if hands[each] > free:
            break
        free -= hands[each]
        held += [each] if fighter.grip(each) == "in hand" else []
    return [] if name in held or sum(hands[each] for each in (*held, name)) <= 2 else held


def changing_hands(state: NovusState, fighter: Fighter, action: Action) -> list[Draw]:
    """The draw that an action needs because his hands are full of something else."""
    if not isinstance(action, Attack | Guard | Load) or not hands_full(fighter, action.weapon):
        return []
    return (
        [] if isinstance(action, Guard) and state.move(action.move).effects.does != "block" else [Draw(action.weapon)]
    )


def hands_faults(state: NovusState, fighter: Fighter, action: Action) -> Iterator[Breach]:
    for draw in changing_hands(state, fighter, action):
        held = " and ".join(hands_full(fighter, draw.weapon))
        yield WEAPON_HANDS, f'{fighter.name} holds {held}. It needs `draw "{draw.weapon}"` first, for 1 AP.'


class Unready(NamedTuple):
    fact: str
    remedy: str  # while he can still declare

    def __str__(self) -> str:
        return f"{self.fact} {self.remedy}"


def readiness_fault(state: NovusState, fighter: Fighter, action: Action) -> Unready | None:
    needed = readying(state, fighter, action)
    first = needed[0] if needed else action
    if isinstance(first, Draw) and fighter.grip(first.weapon) == "broken":
        return Unready(f"{fighter.name}'s {first.weapon} is broken.", "Use another weapon.")
    match needed:
        case [Draw(weapon), *_]:
            return Unready(
                f"{fighter.name}'s {weapon} is {fighter.grip(weapon)}.", f'It needs `draw "{weapon}"` first.'
            )
        case [Load(weapon, arrows)]:
            lacks, two = ("holds fewer than two arrows", " two") if arrows > 1 else ("is not loaded", "")
            return Unready(f"{fighter.name}'s {weapon} {lacks}.", f'It needs `load "{weapon}"{two}` first.')
    return None


def reach_faults(state: NovusState, fighter: Fighter, attack: Attack) -> Iterator[Breach]:
    weapon = fighter.sheet.weapon(attack.weapon)
    if attack.range > reach(weapon) and not is_shot(state.move(attack.move), weapon, attack.range):
        yield WEAPON_REACH, f"{weapon.name} reaches {reach(weapon)} feet in melee. Move closer, and leave `range` out."


def is_useless(fighter: Fighter, part: BodyPart) -> bool:
    return part != "head" and part in fighter.injuries and fighter.injuries[part].damage > fighter.sheet["con"]


def held_weapon(fighter: Fighter) -> str | None:
    """The one that a Disarm would take."""
    declared = (*(each.action for each in fighter.plan), *fighter.last)
    names = [action.weapon for action in declared if isinstance(action, Attack | Guard | Load) and action.weapon]
    names += [weapon.name for weapon in fighter.sheet.weapons if not hands_full(fighter, weapon.name)]
    return next(
        (name for name in names if not fighter.sheet.weapon(name).is_natural and fighter.grip(name) == "in hand"), None
    )
