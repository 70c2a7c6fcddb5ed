"""Novus's rulings that have changed since release 1."""

from phasekeeper.domain.errata import Erratum

ERRATA: tuple[Erratum, ...] = ()
