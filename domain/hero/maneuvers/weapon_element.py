"""The weapons that a martial art is for."""

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.hero.levels.coverage import names_attack
from phasekeeper.domain.hero.mechanic import Mechanic
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.sheet import MANEUVERS
from phasekeeper.domain.hero.model.state import HeroDecision

WEAPON_ELEMENT = MANEUVERS.rule(
    "WEAPON-ELEMENT",
    "A martial art works with one source, as a rule bare hands, and each Weapon Element adds a group of weapons.",
    reading="It is checked only where the sheet lists them. Since groups overlap, a hit with any other attack is "
    "pointed out, and not refused.",
)


class WeaponElements(Mechanic):
    called_by = ("martial_with",)

    def touches(self, decision: HeroDecision, prepared: PreparedAttack, target: str, *, wait: bool) -> None:
        names, attack = prepared.fighter.sheet.martial_with, prepared.attack
        if names and prepared.maneuver.martial and not any(names_attack(name, attack) for name in names):
            text = f"{prepared.fighter.name}'s martial art is for {', '.join(names)}, and not for {attack.name}."
            decision.record(PointedOut(WEAPON_ELEMENT, text))
