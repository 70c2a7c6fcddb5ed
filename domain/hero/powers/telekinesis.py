"""Telekinesis."""

from msgspec.structs import replace

from phasekeeper.domain.hero.attack.classes import strength_dice
from phasekeeper.domain.hero.mechanic import AttackPower
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.state import HeroState
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Term

TELEKINESIS = Chapter("HERO", "Other attacks").rule(
    "TELEKINESIS",
    "Telekinesis is STR at range, and costs END for 1½ Active Points a point. It strikes for its STR's dice, or Grabs, "
    "squeezes, throws and Disarms by the usual rules, with range penalties. His own STR adds nothing. A hold costs its "
    "END in each Phase, and ends if he takes a Recovery.",
    basis="unconfirmed",
    reading="The hold is paid for as the Phase ends, unless he has attacked with the power in it.",
    gm="What it lifts or moves.",
)


class Telekinesis(AttackPower):
    called_by, rule, kept_up = ("telekinesis",), TELEKINESIS, True

    def prepare(self, state: HeroState, prepared: PreparedAttack) -> None:
        attack, form = prepared.attack, prepared.form
        dice = None if prepared.maneuver.damage == "none" else strength_dice(attack.strength)
        prepared.strength = Term(attack.name, attack.strength, TELEKINESIS)
        prepared.form = replace(form, kind="ranged", power="damage", damage=dice, tags=(*form.tags, attack.power))
