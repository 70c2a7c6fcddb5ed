"""Natural darkness, and the senses that see through it."""

from phasekeeper.domain.hero.advantages import is_area
from phasekeeper.domain.hero.mechanic import Mechanic, SwitchedPower
from phasekeeper.domain.hero.model.conditions import SIGHT, Condition
from phasekeeper.domain.hero.model.questions import Query
from phasekeeper.domain.hero.model.state import HeroState
from phasekeeper.domain.hero.powers.switches import powers_on
from phasekeeper.domain.hero.powers.zones import SURROUNDINGS
from phasekeeper.domain.terms import Term

NIGHTVISION = SURROUNDINGS.rule(
    "NIGHTVISION",
    "Someone `unlit` stands where there is too little light to see him. A foe with neither Nightvision nor another "
    "Targeting Sense fights him as if `blinded`. Nightvision is no help against the power Darkness, or a Flash.",
    basis="unconfirmed",
    reading="Infrared and Ultraviolet Perception count as Nightvision. An area attack takes no penalty.",
    gm="Whether it is that dark. For mere gloom, give a `mod`.",
)

UNLIT = "unlit"


class Nightvision(SwitchedPower):
    name, rule, price, always_on = "nightvision", NIGHTVISION, (5, 0), True


class NaturalDarkness(Mechanic):
    called_by, conditions = (UNLIT,), {UNLIT: Condition(NIGHTVISION)}

    def terms(self, state: HeroState, query: Query) -> None:
        foe, who = query.foe, query.fighter.name
        if foe is None or foe.name == who or (query.attacking and is_area(query.attacking.attack)):
            return
        if (cause := foe.conditions.get(UNLIT)) and not powers_on(state, who, Nightvision.name):
            query.unseen.setdefault(SIGHT, Term(f"{foe.name} is {UNLIT}", 0, NIGHTVISION, cause))
