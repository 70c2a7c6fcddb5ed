"""Which assignments of Combat Skill Levels the rules allow."""

from collections.abc import Iterator, Mapping

from phasekeeper.domain.hero.health.vitals import disability
from phasekeeper.domain.hero.levels.coverage import is_split, kinds_covered, suits
from phasekeeper.domain.hero.levels.rules import (
    CSL_2PT,
    CSL_5PT,
    CSL_ABORT,
    CSL_COUNT,
    CSL_HEROIC,
    CSL_LIMITED,
    CSL_MENTAL,
    CSL_ONCE,
    CSL_OVERALL,
    CSL_PERSISTENT,
    CSL_SPLIT,
    CSL_USED,
    CSL_WHEN,
)
from phasekeeper.domain.hero.model.options import DAMAGE_LEVELS, FREE_LEVELS, HEROIC
from phasekeeper.domain.hero.model.questions import Intent
from phasekeeper.domain.hero.model.sheet import PHYSICAL, Purchase
from phasekeeper.domain.hero.model.state import Fighter, HeroState, Use
from phasekeeper.domain.rulebook import Breach

Split = dict[str, dict[Use, int]]  # purchase, use, how many

# Of several faults, the one that comes earliest here is reported.
PRECEDENCE = (
    CSL_PERSISTENT,
    CSL_WHEN,
    CSL_ONCE,
    CSL_OVERALL,
    CSL_COUNT,
    CSL_MENTAL,
    CSL_2PT,
    CSL_5PT,
    CSL_LIMITED,
    CSL_ABORT,
    CSL_USED,
    CSL_HEROIC,
    CSL_SPLIT,
)


def assignment_faults(
    state: HeroState, fighter: Fighter, split: Split, abort: Intent | None = None, *, late: bool = False
) -> list[Breach]:
    """Every rule that an assignment breaks, the one to cite first."""
    in_own_phase = fighter.phase and not fighter.phase.held
    found = list(timing_faults(state, fighter, split)) if in_own_phase or not abort else []
    if state.started and not (abort or fighter.phase) and (late or fighter.acted == state.tick):
        found += _hindsight_faults(state, fighter, split)
    found += _count_faults(fighter, split)
    for name, uses in split.items():
        for use in uses:
            found += use_faults(state, fighter, fighter.sheet.purchase(name), use, abort)
    return found and sorted(dict.fromkeys(found), key=lambda fault: PRECEDENCE.index(fault[0]))


def timing_faults(state: HeroState, fighter: Fighter, split: Split) -> Iterator[Breach]:
    who = fighter.name
    if not state.started:
        if fighter.sheet.defense_maneuver < 4:
            yield (CSL_PERSISTENT, f"Levels are not on before the fight. {who} can assign them in a Phase.")
        elif any(use != "dcv" for uses in split.values() for use in uses):
            yield CSL_PERSISTENT, "Before the fight, Defense Maneuver IV lets levels go on DCV only."
    elif fighter.phase is None:
        if reason := disability(fighter):
            yield CSL_WHEN, reason[1]
        elif fighter.acted == state.tick:
            yield (CSL_WHEN, f"{who}'s Phase is over. Use `late levels …` if they were meant for the attack.")
        else:
            yield CSL_WHEN, f"It is not {who}'s Phase. Wait for it, or use `abort levels dcv …`."
    elif fighter.phase.assigned:
        yield (
            CSL_ONCE,
            f"{who} already assigned levels this Phase, in entry {fighter.phase.assigned}. "
            "Undo that, or wait for the next Phase.",
        )


def _hindsight_faults(state: HeroState, fighter: Fighter, split: Split) -> Iterator[Breach]:
    """What an assignment would have broken, had it been made in the Phase that is over."""
    if fighter.last_assigned:
        yield CSL_ONCE, f"{fighter.name} already assigned levels in that Phase, in entry {fighter.last_assigned}."
    for name in fighter.unused if FREE_LEVELS not in state.options else ():
        if split.get(name):
            yield CSL_USED, f"{name} covers nothing that {fighter.name} did in that Phase."


def use_faults(
    state: HeroState, fighter: Fighter, purchase: Purchase, use: Use, abort: Intent | None = None
) -> Iterator[Breach]:
    """Why this purchase may not be put to this use, in order of precedence."""
    name, kinds = purchase.name, kinds_covered(purchase, fighter.sheet)
    if use in ("oecv", "decv"):
        if "mental" not in kinds:
            yield CSL_MENTAL, f"{name} covers no mental combat. Use a physical CV, or a mental level."
    elif kinds == {"mental"} and (use, state.edition) != ("damage", 6):
        yield CSL_MENTAL, f"{name} is a mental level. Put it on {_mental(state, 'O')} or {_mental(state, 'D')}."
    offense = use in ("ocv", "oecv")
    if purchase.cost <= 2 and not offense:
        yield (CSL_2PT, f"{name} is a {purchase.cost}-point level, which only helps to hit. Put it on OCV.")
    if purchase.only == "defense" and use not in ("dcv", "decv"):
        own = _mental(state, "D") if "mental" in kinds else "DCV"
        yield CSL_5PT, f"{name} was bought for defence only. Put it on {own}."
    if purchase.only == "offense" and not offense:
        yield CSL_5PT, f"{name} was bought for OCV only. Put it there."
    if purchase.limitation and not purchase.allow and not offense:
        yield CSL_LIMITED, f"{name} has a Limitation ({purchase.limitation}), so it raises OCV only."
    if abort:
        yield from _abort_faults(state, purchase, use, abort)
    if use == "damage" and state.edition == 5 and {HEROIC, DAMAGE_LEVELS}.isdisjoint(state.options):
        yield CSL_HEROIC, "Levels add damage only in a Heroic campaign. Put them on OCV or DCV."
    if use == "dcv" and is_split(state, purchase) and kinds.intersection(PHYSICAL) == {"ranged"}:
        yield CSL_SPLIT, f"{name} covers only Ranged attacks, so it gives no DCV. Put it on OCV."


def _abort_faults(state: HeroState, purchase: Purchase, use: Use, abort: Intent) -> Iterator[Breach]:
    blocks = abort.does in ("block", "roll")
    if use not in ("dcv", "decv") and not (use == "ocv" and blocks and suits(purchase, abort)):
        yield (
            CSL_ABORT,
            f"On an Abort, levels go on DCV or {_mental(state, 'D')}, or on OCV for a Block that they cover.",
        )
    if not suits(purchase, abort) and FREE_LEVELS not in state.options:
        action = f"this {abort.maneuvers[0].name}" if abort.maneuvers else "an Abort with no maneuver"
        yield (CSL_USED, f"{purchase.name} does not cover {action}. Leave it out, or Abort to what it covers.")


def _mental(state: HeroState, side: str) -> str:
    return f"{side}{'ECV' if state.edition == 5 else 'MCV'}"


def overall_in_combat(fighter: Fighter, split: Mapping[str, Mapping[Use, int]]) -> tuple[int, int]:
    """How many Overall Levels he has, and how many would be on combat after this change."""
    uses = {name: each.uses for name, each in fighter.levels.items()} | dict(split)
    overall = [purchase for purchase in fighter.sheet.levels if purchase.overall]
    return sum(each.count for each in overall), sum(sum(uses.get(each.name, {}).values()) for each in overall)


def _count_faults(fighter: Fighter, split: Split) -> Iterator[Breach]:
    owned, in_combat = overall_in_combat(fighter, split) if fighter.on_skill else (0, 0)
    named = (fighter.sheet.purchase(name) for name, uses in split.items() if uses)
    if in_combat + fighter.on_skill > owned and any(each.overall for each in named):
        yield (
            CSL_OVERALL,
            f"{fighter.name} used {fighter.on_skill} of {owned} Overall Levels on a skill this Phase. "
            f"Assign {f'at most {owned - fighter.on_skill}' if owned > fighter.on_skill else 'none'}.",
        )
    for name, uses in split.items():
        count = fighter.sheet.purchase(name).count
        if (asked := sum(uses.values())) > count:
            yield CSL_COUNT, f"That is {asked} levels, and {name} has {count}. Assign at most {count}."
