"""Pulling A Punch."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import replace

from phasekeeper.domain.hero.attack.defences import multiplied
from phasekeeper.domain.hero.mechanic import Mechanic
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.questions import Counted, PreparedAttack
from phasekeeper.domain.hero.model.sheet import MANEUVERS, PHYSICAL, Maneuver
from phasekeeper.domain.hero.model.state import Fighter, HeroState
from phasekeeper.domain.terms import Sum, Term

MAN_PULL = MANEUVERS.rule(
    "MAN-PULL",
    "Pulling A Punch: -1 OCV for each 5 Damage Classes, to do half the BODY, halved before defences. A roll "
    "that only just hits does all of it.",
)


class Pulling(Mechanic):
    called_by, combines = (MAN_PULL, "pulled"), True
    maneuvers = (Maneuver("Pulling A Punch", MAN_PULL, kinds=PHYSICAL),)

    def by_margin(self, hit: Hit, margin: int) -> Hit:
        return replace(hit, pulled=margin > 0)

    def penalties(self, state: HeroState, prepared: PreparedAttack, roll: int, classes: int) -> Iterable[Term]:
        yield Term(f"pulling {classes} DC", -(classes // 5), MAN_PULL)

    def softens(self, state: HeroState, hit: Hit, target: Fighter, damage: Sum, of: Counted, *, defended: bool) -> Sum:
        halved = hit.pulled and of == "body" and not defended
        return multiplied(damage, Fraction(1, 2), "pulled", MAN_PULL) if halved else damage
