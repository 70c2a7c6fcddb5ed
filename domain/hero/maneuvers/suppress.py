"""Suppression Fire, and Snap Shot."""

from collections.abc import Iterable

from phasekeeper.domain.hero.mechanic import Mechanic
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.sheet import FULL, MANEUVERS, RANGED, Maneuver
from phasekeeper.domain.hero.model.state import HeroState
from phasekeeper.domain.rulebook import Breach

MAN_SUPPRESS = MANEUVERS.rule(
    "MAN-SUPPRESS",
    "Suppression Fire: Autofire into an area, at -2 OCV and -1 for each hex. Until his next Phase he may "
    "attack whoever enters it, taking no time.",
    reading="The shots are paid for once in each Segment in which he attacks.",
    gm="Who enters the area, and the shots of Segments in which nobody does.",
)
MAN_SNAP_SHOT = MANEUVERS.rule(
    "MAN-SNAP-SHOT",
    "Snap Shot: a Full Phase and -1 OCV, to fire from cover and duck back.",
    gm="His cover, which does not count until the Segment ends.",
)

SUPPRESS = Maneuver("Suppression Fire", MAN_SUPPRESS, ocv=-2, kinds=RANGED)


class SnapShot(Mechanic):
    combines, maneuvers = True, (Maneuver("Snap Shot", MAN_SNAP_SHOT, ocv=-1, takes=FULL, kinds=RANGED),)


class Suppressing(Mechanic):
    called_by, maneuvers = (MAN_SUPPRESS,), (SUPPRESS,)

    def prepare(self, state: HeroState, prepared: PreparedAttack) -> None:
        prepared.many_targets, prepared.hexes = True, 0 if prepared.repeats else max(prepared.how.hexes, 1)
        prepared.lasting = [each for each in prepared.maneuvers if each in (SUPPRESS, *prepared.lasting)]
        if (stance := prepared.fighter.stance) and stance.rule == prepared.maneuver.rule == MAN_SUPPRESS:
            prepared.carries_on, prepared.paid = True, stance.tick == state.tick

    def check(self, state: HeroState, prepared: PreparedAttack) -> Iterable[Breach]:
        if not prepared.attack.autofire:
            yield MAN_SUPPRESS, f"Suppression Fire needs Autofire, which {prepared.attack.name} lacks. Choose another."
