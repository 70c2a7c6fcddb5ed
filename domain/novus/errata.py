"""Novus's rulings that have changed since release 1."""

from phasekeeper.domain.errata import Erratum

ERRATA: tuple[Erratum, ...] = (
    Erratum(2, "MOVE-DEF", "A Move that is declared twice in a round now changes DEF once.", drops=True),
    Erratum(
        2,
        "MOVE-SLOTS",
        "A change that leaves someone with more Moves than fit is now pointed out, and a later `edit` "
        "that makes it no worse needs no permission.",
        drops=True,
    ),
    Erratum(
        2, "AP-SEVERAL", "One weapon may now make several attacks whose own prices fit into the round.", drops=True
    ),
    Erratum(2, "SNAG-POINTS", "A second Strain now adds to the first."),
    Erratum(2, "SPELL-POINTS", "A spell now needs its Spell Points when it is rolled too.", refuses=True),
    Erratum(
        2,
        "WEAPON-READY",
        "A weapon that is dropped before its owner's turn is no longer loaded, nor a broken one drawn.",
    ),
    Erratum(2, "WEAPON-DISARM", "A Disarm now takes the weapon that is being loaded, and never one that is put away."),
    Erratum(2, "WEAPON-HANDS", "Changing to a weapon for which no hand is free now takes a draw.", refuses=True),
)
