"""Darkness."""

from phasekeeper.domain.hero.advantages import PERSONAL_IMMUNITY, is_area
from phasekeeper.domain.hero.model.conditions import SIGHT, Condition
from phasekeeper.domain.hero.model.questions import Query
from phasekeeper.domain.hero.model.state import Fighter, HeroState
from phasekeeper.domain.hero.powers.zones import SURROUNDINGS, Inside, PlacedPower
from phasekeeper.domain.terms import Term

DARKNESS = SURROUNDINGS.rule(
    "DARKNESS",
    "Sight, or the senses that a Darkness names, works neither into it nor out of it. That holds for its maker too, "
    "unless he has Personal Immunity. Someone with no other Targeting Sense then fights as if `blinded`.",
    basis="unconfirmed",
    reading="An area attack from outside is aimed at the ground, and takes no penalty.",
    gm="A Darkness that lies between two who are both outside it: `enter` one of them for that attack.",
)

IN_DARKNESS = "in darkness"


class Darkness(PlacedPower):
    called_by, rule = ("darkness", IN_DARKNESS), DARKNESS
    conditions = {IN_DARKNESS: Condition(DARKNESS)}

    def terms(self, state: HeroState, query: Query) -> None:
        at_the_ground = query.attacking and is_area(query.attacking.attack)
        for each in filter(None, (None if at_the_ground else query.foe, query.fighter)):
            if cause := each.conditions.get(IN_DARKNESS):
                label = IN_DARKNESS if each is query.fighter else f"{each.name} is {IN_DARKNESS}"
                query.unseen |= dict.fromkeys(_senses(state, each, query.fighter.name), Term(label, 0, DARKNESS, cause))


def _senses(state: HeroState, covered: Fighter, looker: str) -> list[str]:
    """Those of the looker's that fail where someone stands."""
    over = [each for each in state.giving(covered.name, IN_DARKNESS) if isinstance(each, Inside)]
    felt = (each for each in over if each.by != looker or not each.form.has(PERSONAL_IMMUNITY))
    return [sense for each in felt for sense in each.form.traits or [SIGHT]] if over else [SIGHT]
