"""The Speed Chart, and the order within a Segment."""

from collections import defaultdict
from typing import ClassVar

from phasekeeper.domain.hero.state import DEAD, Fighter, HeroEvent, HeroState, HeroTable
from phasekeeper.domain.rulebook import Chapter

_chapter = Chapter("HERO", "Time and order")
TIME_CHART = _chapter.rule(
    "TIME-CHART",
    "A Turn has 12 Segments, and the Speed Chart says which of them are a character's Phases. A fight "
    "opens in Segment 12.",
    reading="SPD 1 acts in Segment 7, and also in the opening Segment 12. SPD above 12 counts as 12.",
)
TIME_DEX = _chapter.rule(
    "TIME-DEX",
    "Within a Segment the highest DEX goes first. A tie goes to the higher 1d6, rolled again while equal.",
    reading="Minions from one roster row share a place and a die.",
)
TIME_SPD = _chapter.rule(
    "TIME-SPD",
    "After his SPD changes in mid-Turn, a character next acts in a Segment that is a Phase for both SPDs, "
    "or in Segment 12 if there is none.",
)

OPENING = 12

CHART: tuple[tuple[int, ...], ...] = (
    (),
    (7,),
    (6, 12),
    (4, 8, 12),
    (3, 6, 9, 12),
    (3, 5, 8, 10, 12),
    (2, 4, 6, 8, 10, 12),
    (2, 4, 6, 7, 9, 11, 12),
    (2, 3, 5, 6, 8, 9, 11, 12),
    (2, 3, 4, 6, 7, 8, 10, 11, 12),
    (2, 3, 4, 5, 6, 8, 9, 10, 11, 12),
    tuple(range(2, 13)),
    tuple(range(1, 13)),
)


class TieRolled(HeroEvent, frozen=True):
    rule: ClassVar[str] = TIME_DEX
    dice: dict[str, tuple[int, ...]]

    def evolve(self, state: HeroState, entry: int) -> HeroState:
        for who, faces in self.dice.items():
            state = state.changing(who, tiebreak=faces)
        return state


class PhasesShifted(HeroEvent, frozen=True):
    rule: ClassVar[str] = TIME_SPD
    who: str
    segment: int

    def evolve(self, state: HeroState, entry: int) -> HeroState:
        return state.changing(self.who, resumes=state.tick - state.segment + self.segment)


def phases(spd: int) -> tuple[int, ...]:
    return CHART[max(0, min(spd, 12))]


def segment_of(tick: int) -> int:
    return (tick - 1) % 12 + 1


def has_phase(fighter: Fighter, tick: int) -> bool:
    spd = fighter.sheet["spd"]
    if DEAD in fighter.conditions or spd <= 0 or tick < fighter.resumes:
        return False
    return tick in (OPENING, fighter.resumes) or segment_of(tick) in phases(spd)


def phase_to_come(state: HeroState, fighter: Fighter) -> int | None:
    """When his next Phase falls, counting one in this Segment that has not begun."""
    first = state.tick + (fighter.came_up == state.tick)
    return next((tick for tick in range(first, first + 24) if has_phase(fighter, tick)), None)


def next_action(state: HeroState, fighter: Fighter) -> int | None:
    """The same, passing over a Phase that an Abort has spent."""
    tick = phase_to_come(state, fighter)
    if tick is None or not fighter.aborted:
        return tick
    return next(later for later in range(tick + 1, tick + 25) if has_phase(fighter, later))


def place(fighter: Fighter) -> tuple[str, int]:
    """Those with the same place in the order come up together."""
    return fighter.sheet.group or fighter.name, fighter.sheet["dex"]


def in_order(state: HeroState) -> list[Fighter]:
    """Everyone, in the order in which they would act in this Segment."""
    fighters = list(state.combatants.values())
    dice: dict[tuple[str, int], list[int]] = {}
    for fighter in fighters:
        dice[place(fighter)] = dice.get(place(fighter)) or [-face for face in fighter.tiebreak]
    first_seen = {key: index for index, key in enumerate(dice)}
    fighters.sort(key=lambda each: (-each.sheet["dex"], dice[place(each)], first_seen[place(each)]))
    for blocker in [each for each in fighters if each.ahead_of and each.ahead_of[0] == state.tick]:
        names = [each.name for each in fighters]
        attacker = blocker.ahead_of[1] if blocker.ahead_of else ""
        if attacker in names[: names.index(blocker.name)]:
            fighters.insert(names.index(attacker), fighters.pop(names.index(blocker.name)))
    return fighters


def yet_to_come(state: HeroState) -> list[Fighter]:
    """Those whose Phase in this Segment has not begun, in order."""
    tick = state.tick
    return [each for each in in_order(state) if each.came_up != tick and has_phase(each, tick)]


def roll_ties(table: HeroTable) -> None:
    state = table.state
    places: dict[int, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for fighter in state.combatants.values():
        if has_phase(fighter, state.tick):
            name, dex = place(fighter)
            places[dex][name].append(fighter.name)
    for tied in (each for each in places.values() if len(each) > 1):
        cups = {name: table.dice.cup(f"{name}'s DEX tie", origin=f"tick {state.tick}") for name in tied}
        dice: dict[str, tuple[int, ...]] = dict.fromkeys(tied, ())
        while level := [name for name in tied if list(dice.values()).count(dice[name]) > 1]:
            dice |= {name: (*dice[name], cups[name].draw(6)) for name in level}
        table.record(TieRolled({who: dice[name] for name, members in tied.items() for who in members}))


def change_speed(table: HeroTable, who: str, old: int, new: int) -> None:
    state = table.state
    first = state.segment + (state[who].came_up == state.tick)
    if state.started and phases(old) != phases(new) and first <= 12:
        shared = [each for each in phases(new) if each >= first and each in phases(old)]
        table.record(PhasesShifted(who, shared[0] if shared else 12))
