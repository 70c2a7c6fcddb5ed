"""The Speed Chart, and the order within a Segment."""

from collections import defaultdict
from functools import partial
from itertools import groupby
from operator import attrgetter, neg

from msgspec.structs import replace

from phasekeeper.domain.dice import Throw
from phasekeeper.domain.hero.levels.coverage import names_any
from phasekeeper.domain.hero.model.characteristics import characteristic_roll
from phasekeeper.domain.hero.model.options import DEX_ROLL_TIES, EGO_ORDER
from phasekeeper.domain.hero.model.questions import Intent
from phasekeeper.domain.hero.model.state import (
    DEAD,
    UNCONSCIOUS,
    Fighter,
    FighterEvent,
    HeroDecision,
    HeroEvent,
    HeroState,
    Tick,
)
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Breach, Chapter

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
    reading="Minions from one roster row share a place and a die. In 6th Edition, or with the option "
    "dex-roll-ties, a tie goes to the DEX Roll that is made by more.",
)
TIME_SPD = _chapter.rule(
    "TIME-SPD",
    "After his SPD changes in mid-Turn, a character waits for a Segment that the old and new SPD share, "
    "or for Segment 12 if there is none. In 6th Edition he next acts in a Phase of the new SPD once each has had one.",
)
TIME_CHOSEN = _chapter.rule(
    "TIME-CHOSEN", "A character may choose a lower SPD, or go back to his own. It takes effect after Segment 12."
)
TIME_REFLEXES = _chapter.rule(
    "TIME-REFLEXES",
    "Lightning Reflexes add to DEX for the order of play only. If they were bought for some actions, he may go "
    "early for one of those; anything else waits for his DEX.",
    reading="The narrow kind is declared with `early reflexes`, before his Phase begins.",
)
TIME_EGO = _chapter.rule(
    "TIME-EGO",
    "EGO, not DEX, sets when a Mental Power goes. Anything physical in that Phase still waits for DEX.",
    basis="unconfirmed",
    reading="It is declared with `early ego`. With the option ego-order, everyone who has a mental attack comes up "
    "at the higher of the two, and a low EGO makes a mental attack wait.",
)

OPENING = Tick(12)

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
    rule = TIME_DEX
    dice: dict[str, tuple[int, ...]]

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        for who, faces in self.dice.items():
            state = state.changing(who, tiebreak=faces)
        return state


class PhasesShifted(FighterEvent, frozen=True):
    rule = TIME_SPD
    segment: int

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, resumes=Tick(state.tick - state.segment + self.segment))


class SpeedChosen(FighterEvent, frozen=True):
    spd: int
    rule: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, coming_spd=self.spd)


class SpeedTookEffect(FighterEvent, frozen=True):
    rule = TIME_CHOSEN
    spd: int  # 0 for his own

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, chosen_spd=self.spd, coming_spd=0)


def phases(spd: int) -> tuple[int, ...]:
    return CHART[max(0, min(spd, 12))]


def segment_of(tick: int) -> int:
    return (tick - 1) % 12 + 1


def has_phase(fighter: Fighter, tick: int) -> bool:
    spd = fighter["spd"]
    if spd <= 0 or tick < fighter.resumes or DEAD in fighter.conditions:
        return False
    return spd > 12 or (tick % 12 or 12) in CHART[spd] or tick == OPENING or tick == fighter.resumes


def phase_to_come(state: HeroState, fighter: Fighter) -> Tick | None:
    """When his next Phase falls, counting one in this Segment that has not begun."""
    first = state.tick + (fighter.came_up == state.tick)
    return next((Tick(tick) for tick in range(first, first + 24) if has_phase(fighter, tick)), None)


def next_action(state: HeroState, fighter: Fighter) -> Tick | None:
    """The same, passing over a Phase that an Abort has spent."""
    tick = phase_to_come(state, fighter)
    if tick is None or not fighter.aborted:
        return tick
    return next(Tick(later) for later in range(tick + 1, tick + 25) if has_phase(fighter, later))


def rank(state: HeroState, fighter: Fighter) -> int:
    """What his place in this Segment's order goes by."""
    value = fighter["dex"] + fighter.sheet.lightning_reflexes
    if fighter.haste and fighter.haste.tick == state.tick:
        return value + fighter.haste.bonus
    if EGO_ORDER in state.options and any(attack.kind == "mental" for attack in fighter.sheet.attacks):
        return max(value, fighter["ego"])
    return value


def too_early(state: HeroState, fighter: Fighter, intent: Intent) -> Breach | None:
    """Why someone who came up for one kind of action must let others go before he takes this one."""
    haste = fighter.haste if fighter.haste and fighter.haste.tick == state.tick else None
    how = haste.how if haste else "ego" if EGO_ORDER in state.options else ""
    if how not in ("ego", "reflexes") or fighter.came_up != state.tick or fighter.outpacing(state.tick):
        return None
    own = fighter["dex"] + fighter.sheet.lightning_reflexes
    if how == "reflexes":
        fitting = (each for each in fighter.sheet.reflexes if names_any(each.names, intent.attack, intent.maneuvers))
        own += max((each.bonus for each in fitting), default=0)
    elif intent.attack and intent.attack.kind == "mental":
        own = fighter["ego"]
    begun = [each for each in state.combatants.values() if each.phase and not each.phase.held and each is not fighter]
    for other in (*begun, *yet_to_come(state)):
        if rank(state, other) > own and not other.aborted and UNCONSCIOUS not in other.conditions:
            rule = TIME_EGO if how == "ego" else TIME_REFLEXES
            return rule, f"{fighter.name} does that on {own}, after {other.name}. Type `hold`, and act then."
    return None


def place(state: HeroState, fighter: Fighter) -> tuple[str, int]:
    """Those with the same place in the order come up together."""
    return fighter.sheet.group or fighter.sheet.name, rank(state, fighter)


def in_order(state: HeroState) -> list[Fighter]:
    """Everyone, in the order in which they would act in this Segment."""
    places: dict[tuple[str, int], list[Fighter]] = {}
    dice: dict[tuple[str, int], tuple[int, ...]] = {}
    for fighter in state.combatants.values():
        if (key := place(state, fighter)) not in places:
            places[key], dice[key] = [], ()
        places[key].append(fighter)
        dice[key] = dice[key] or fighter.tiebreak
    ranked = sorted(places, key=lambda key: (-key[1], [*map(neg, dice[key])]))
    fighters = [each for key in ranked for each in places[key]]
    overtakings = [(each.name, other) for each in fighters if each.ahead_of for other in each.outpacing(state.tick)]
    for winner, loser in overtakings:
        names = [each.name for each in fighters]
        if loser in names[: names.index(winner)]:
            fighters.insert(names.index(loser), fighters.pop(names.index(winner)))
    return fighters


def yet_to_come(state: HeroState) -> list[Fighter]:
    """Those whose Phase in this Segment has not begun, in order."""
    coming = {each.sheet.name for each in _waiting(state)}
    return [each for each in in_order(state) if each.sheet.name in coming] if coming else []


def next_to_come(state: HeroState) -> list[Fighter]:
    """The first of those, with all who share his place. Everyone is put in order only if it is in doubt."""
    if len(coming := _waiting(state)) < 2:
        return coming
    ranks = [rank(state, each) for each in coming]
    highest = max(ranks)
    first = [each for each, value in zip(coming, ranks, strict=True) if value == highest]
    is_tied = len({each.sheet.group or each.sheet.name for each in first}) > 1
    if is_tied or any(map(attrgetter("ahead_of"), state.combatants.values())):
        return [*next(groupby(yet_to_come(state), partial(place, state)))[1]]
    return first


def _waiting(state: HeroState) -> list[Fighter]:
    tick = state.tick
    return [each for each in state.combatants.values() if each.came_up != tick and has_phase(each, tick)]


def roll_ties(decision: HeroDecision) -> None:
    state = decision.state
    places: dict[int, dict[str, list[str]]] = defaultdict(dict)
    tick = state.tick
    for who, fighter in state.combatants.items():
        if UNCONSCIOUS not in fighter.conditions and has_phase(fighter, tick):
            name, dex = place(state, fighter)
            places[dex].setdefault(name, []).append(who)
    for tied in [each for each in places.values() if len(each) > 1]:
        throws = {name: decision.dice.throw(f"{name}'s DEX tie", origin=f"tick {state.tick}") for name in tied}
        dice: dict[str, tuple[int, ...]] = dict.fromkeys(tied, ())
        while level := [name for name in tied if list(dice.values()).count(dice[name]) > 1]:
            dice |= {name: (*dice[name], _tie_die(state, state[tied[name][0]], throws[name])) for name in level}
        decision.record(TieRolled({who: dice[name] for name, members in tied.items() for who in members}))


def _tie_die(state: HeroState, fighter: Fighter, throw: Throw) -> int:
    if state.edition == 5 and DEX_ROLL_TIES not in state.options:
        return throw.draw(6)
    return characteristic_roll(fighter, "dex").total - sum(throw.draw(6) for _ in range(3))


def take_up_speeds(decision: HeroDecision) -> None:
    for who, fighter in decision.state.combatants.items():
        if fighter.coming_spd:
            own = replace(fighter, chosen_spd=0)["spd"]
            decision.record(SpeedTookEffect(who, fighter.coming_spd if fighter.coming_spd < own else 0))


def change_speed(decision: HeroDecision, who: str, old: int, new: int) -> None:
    state = decision.state
    first = state.segment + (state[who].came_up == state.tick)
    if state.started and phases(old) != phases(new) and first <= 12:
        old_ones = [each for each in phases(old) if each >= first]
        if state.edition == 5:
            shared = [each for each in phases(new) if each in old_ones]
        else:
            shared = [each for each in phases(new) if old_ones and each >= old_ones[0]]
        decision.record(PhasesShifted(who, shared[0] if shared else 12))
