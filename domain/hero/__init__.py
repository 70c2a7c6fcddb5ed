"""HERO System. `mechanic.py` says how a maneuver or a power takes part, and `registry.py` lists them."""

# Its modules fill tables as they load, so whoever imports a part must get the whole.
from phasekeeper.domain.hero import ruleset as ruleset
