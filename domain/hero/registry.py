"""Every module that has commands or events. Mechanics are asked, and maneuvers offered, in this order."""

from functools import reduce
from importlib import import_module
from operator import or_
from types import GenericAlias

from phasekeeper.domain.hero.advantages import ADVANTAGES
from phasekeeper.domain.hero.mechanic import Mechanic, install
from phasekeeper.domain.hero.model.state import HeroState, Ongoing
from phasekeeper.domain.messages import defined_in

_MODULES = {
    "": "joining rolls skills danger_sense model.state model.stance",
    "time.": "speed phase clock initiative actions abort recovery",
    "levels.": "assigning lapsing",
    "health.": "vitals endurance effects overrule rest",
    "attack.": "declare costs roll apply knockback hazards volley areas delayed",
    "maneuvers.": "defending dive block haymaker aim grab escape disarm move_by sweep club cover haste pull "
    "roll_with suppress martial weapon_element sixth spreading follow_ups",
    "powers.": "flash entangle adjustment negative_levels other presence luck required_rolls switches kept_up "
    "desolidification charges frameworks reserves extra_time concentration constant over_time damage_shield ablative "
    "extra_damage weakness combined tally dismissing healing regeneration absorption transfer suppress succor dispel "
    "transform mental breakout zones wall darkness environment invisibility nightvision size telekinesis deflection "
    "restrainable vulnerability susceptibility falls wounds bleeding",
}
MODULES = [import_module(f"{__package__}.{path}{name}") for path, names in _MODULES.items() for name in names.split()]
MODULES.append(import_module(f"{__package__}.correction"))

for mechanic in defined_in(MODULES, Mechanic):
    install(mechanic())
    ADVANTAGES.update(mechanic.advantages)

# Only now are all its kinds known, and a snapshot is decoded by their union.
HeroState.__annotations__["ongoing"] = GenericAlias(tuple, (reduce(or_, defined_in(MODULES, Ongoing)), ...))
