"""Growth, Shrinking, Density Increase and Stretching."""

from phasekeeper.domain.hero.advantages import is_area
from phasekeeper.domain.hero.mechanic import SwitchedPower
from phasekeeper.domain.hero.model.measures import one_hex
from phasekeeper.domain.hero.model.questions import Query
from phasekeeper.domain.hero.model.sheet import ConstantPower, Edition
from phasekeeper.domain.hero.model.state import HeroState
from phasekeeper.domain.hero.powers.switches import KeptOn, powers_on
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Term

_chapter = Chapter("HERO", "Body, senses and surroundings")
DENSITY = _chapter.rule(
    "DENSITY",
    'Each level of Density Increase gives +5 STR, +1 PD and ED, and 1" or 2 m less Knockback.',
    reading="No figured characteristic moves.",
)
GROWTH = _chapter.rule(
    "GROWTH",
    'Each level of Growth gives +5 STR, +1 BODY and STUN, and 1" less Knockback. Each full 3 levels are -2 DCV and +2 '
    "to perceive him, and double his reach. In 6th Edition each of six sizes, from Large, gives +15 STR, +5 CON and "
    "PRE, +3 PD, ED and BODY, +6 STUN, +12 m of Running, 6 m less Knockback and +2 OCV to his attackers. His Reach "
    "grows by 1 m, and then by twice as much at each further size.",
    reading="The STUN and BODY that it gives are lost first, like those of an Aid.",
)
SHRINKING = _chapter.rule(
    "SHRINKING",
    'Each level of Shrinking gives +2 DCV, -2 to perceive him, and 3" or 6 m more Knockback. That distance does no '
    "damage.",
)
STRETCHING = _chapter.rule(
    "STRETCHING", 'Each level of Stretching adds 1" or 1 m to the reach of HTH attacks, which take no range penalty.'
)

_LARGEST = 30  # doublings of reach; a sheet may hold any number of levels


class Density(SwitchedPower):
    name, rule, needs = "density", DENSITY, ("levels",)

    def points(self, levels: int, edition: Edition) -> int:
        return levels * (5 if edition == 5 else 4)

    def changes(self, power: ConstantPower, edition: Edition) -> dict[str, int]:
        return _times(power.levels, str=5, pd=1, ed=1, knockback_resistance=one_hex(edition))


class Growth(SwitchedPower):
    name, rule, needs, called_by = "growth", GROWTH, ("levels",), (GROWTH,)

    def points(self, levels: int, edition: Edition) -> int:
        return 5 * levels if edition == 5 else (0, 25, 50, 90, 120, 150, 215)[min(levels, 6)]

    def changes(self, power: ConstantPower, edition: Edition) -> dict[str, int]:
        levels = power.levels
        sizes = levels // 3 if edition == 5 else levels
        reach = {"reach": 2 ** min(sizes, _LARGEST) - 1}
        if edition == 5:
            return _times(levels, str=5, body=1, stun=1, knockback_resistance=1) | {"dcv": -2 * sizes} | reach
        gains = _times(levels, str=15, con=5, pre=5, pd=3, ed=3, body=3, stun=6, running=12, knockback_resistance=6)
        return gains | reach

    def terms(self, state: HeroState, query: Query) -> None:
        foe, attacking = query.foe, query.attacking
        if state.edition == 6 and query.of == "ocv" and foe and attacking and not is_area(attacking.attack):
            for each in KeptOn.every(state, by=foe.name):
                if each.power.power == self.name:
                    query.terms.append(Term(f"{foe.name}'s size", 2 * each.power.levels, GROWTH, each.cause))


class Shrinking(SwitchedPower):
    name, rule, needs = "shrinking", SHRINKING, ("levels",)

    def points(self, levels: int, edition: Edition) -> int:
        return levels * (10 if edition == 5 else 6)

    def changes(self, power: ConstantPower, edition: Edition) -> dict[str, int]:
        return _times(power.levels, dcv=2, knockback=3 * one_hex(edition))


class Stretching(SwitchedPower):
    name, rule, needs = "stretching", STRETCHING, ("levels",)

    def points(self, levels: int, edition: Edition) -> int:
        return levels * (5 if edition == 5 else 1)

    def changes(self, power: ConstantPower, edition: Edition) -> dict[str, int]:
        return {"reach": power.levels}


def to_perceive(state: HeroState, who: str) -> list[Term]:
    """What his size does to a PER Roll to find him."""
    per_size = 3 if state.edition == 5 else 1
    grown = sum(each.levels // per_size for each in powers_on(state, who, Growth.name))
    shrunk = sum(each.levels for each in powers_on(state, who, Shrinking.name))
    return [Term(f"{who}'s size", 2 * grown, GROWTH), Term(f"{who}'s size", -2 * shrunk, SHRINKING)]


def _times(levels: int, **each: int) -> dict[str, int]:
    return {name: levels * by for name, by in each.items()}
