"""Danger Sense, whose roll undoes being surprised."""

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.hero.mechanic import Mechanic
from phasekeeper.domain.hero.model.conditions import MODIFIERS, SURPRISED, UNAWARE
from phasekeeper.domain.hero.model.sheet import DANGER_SKILL
from phasekeeper.domain.hero.model.state import Count, Fighter, FighterEvent, HeroDecision, HeroState, Signal
from phasekeeper.domain.messages import EntryNumber

DANGER_SENSE = MODIFIERS.rule(
    "DANGER-SENSE",
    "Someone who makes his Danger Sense roll is not `surprised`. If it was bought to work out of combat, he is not "
    "`unaware` either.",
    basis="unconfirmed",
    reading="He has one roll each time that he is so marked. In an ambush it must come before the start.",
    gm="Whether he could sense this danger, and whom else he warns. Against an attack from behind, roll it first and "
    "leave `behind` out.",
)


class DangerMissed(FighterEvent, frozen=True):
    rule = DANGER_SENSE
    marked: EntryNumber  # the entry that surprised him

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.counting(self.who, Count(DANGER_SENSE, "", self.marked, entry))


class DangerSense(Mechanic):
    called_by = ("danger_sense",)

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        if signal is Signal.MARKED and decision.entry in _sensed(decision.state[who]).values():
            text = f'{who} may sense it coming: `{who}: skill "{DANGER_SKILL}" roll N`.'
            decision.record(PointedOut(DANGER_SENSE, text))


def sense_danger(decision: HeroDecision, who: str, *, made: bool) -> None:
    """Do what follows from his roll."""
    fighter = decision.state[who]
    if not (sensed := _sensed(fighter)):
        return
    marked, earlier = max(sensed.values()), fighter.counted(DANGER_SENSE, "")
    if earlier and earlier.value == marked:
        decision.forbid(DANGER_SENSE, f"{who} failed that roll in entry {earlier.cause}. `unmark` overrules it.")
    for condition in sensed if made else ():
        put_condition(decision, who, condition, DANGER_SENSE, on=False)
    if not made:
        decision.record(DangerMissed(who, marked))


def _sensed(fighter: Fighter) -> dict[str, EntryNumber]:
    """The conditions of his that the roll would end."""
    within = {None: (), "in combat": (SURPRISED,), "out of combat": (SURPRISED, UNAWARE)}[fighter.sheet.danger_sense]
    return {name: cause for name, cause in fighter.conditions.items() if name in within}
