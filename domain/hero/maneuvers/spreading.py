"""Spreading a Ranged attack, and Bouncing one."""

from collections.abc import Iterable

from phasekeeper.domain.hero.advantages import BEAM, is_area
from phasekeeper.domain.hero.attack.classes import attack_dice
from phasekeeper.domain.hero.levels.coverage import covers
from phasekeeper.domain.hero.mechanic import Mechanic
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.sheet import MANEUVERS
from phasekeeper.domain.hero.model.state import HeroState
from phasekeeper.domain.plural import counted
from phasekeeper.domain.rulebook import Breach
from phasekeeper.domain.terms import Term

SPREADING = MANEUVERS.rule(
    "SPREADING",
    "A Ranged attack may be Spread, unless it is a Beam or covers an area. Each Damage Class that is given up is +1 "
    "OCV against one target, or widens it by a hex, with a roll against each target there. The full END is paid.",
    reading="With one target it goes on OCV, and with several on width. A weapon with a STR Minimum is a Beam.",
    gm="Who is in those hexes.",
)
BOUNCING = MANEUVERS.rule(
    "BOUNCING",
    "Bouncing a Ranged attack takes one Combat Skill Level that covers it for each bounce. Those levels do nothing "
    "else, and the range is that of the whole path.",
    basis="unconfirmed",
    reading="A level that was bought for DCV only is no help, nor an Overall Level that has gone on a skill roll.",
    gm="Whether there is a surface, and a bonus of 1 to 3 OCV for the surprise: give it with `mod`.",
)


class Spreading(Mechanic):
    called_by = ("spread",)

    def prepare(self, state: HeroState, prepared: PreparedAttack) -> None:
        prepared.fewer_classes.append(Term("Spread", -prepared.how.spread, SPREADING))
        prepared.many_targets = True

    def check(self, state: HeroState, prepared: PreparedAttack) -> Iterable[Breach]:
        attack, dice = prepared.attack, attack_dice(state, prepared)
        if attack.kind != "ranged" or is_area(attack) or attack.has(BEAM) or attack.str_min is not None or not dice:
            yield SPREADING, f"{attack.name} cannot be Spread. Leave `spread` out."
        elif dice.classes.total < 1:
            yield SPREADING, f"That leaves {attack.name} no dice. Spread it less."

    def penalties(self, state: HeroState, prepared: PreparedAttack, roll: int, classes: int) -> Iterable[Term]:
        if prepared.repeats or len(prepared.declared.targets) == 1:
            yield Term("Spread", prepared.how.spread, SPREADING)


class Bouncing(Mechanic):
    called_by = ("bounce",)

    def check(self, state: HeroState, prepared: PreparedAttack) -> Iterable[Breach]:
        fighter, attack, bounces = prepared.fighter, prepared.attack, prepared.how.bounce
        offensive = (each for each in fighter.sheet.levels if each.only != "defense")
        suited = [x for x in offensive if any(covers(x, attack, each) for each in prepared.maneuvers)]
        assigned = sum(sum(fighter.levels[x.name].uses.values()) for x in suited if x.name in fighter.levels)
        assigned += fighter.on_skill
        if attack.kind != "ranged":
            yield BOUNCING, f"{attack.name} is no Ranged attack. Leave `bounce` out."
        elif (free := sum(each.count for each in suited) - assigned) < bounces:
            yield (
                BOUNCING,
                f"That takes {counted(bounces, 'unassigned level')} with {attack.name}, and {fighter.name} has {free}. "
                "Assign fewer, or bounce it less.",
            )
