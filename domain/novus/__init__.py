"""Novus, 1st edition."""

# Its modules fill tables as they load, so whoever imports a part must get the whole.
from phasekeeper.domain.novus import ruleset as ruleset
