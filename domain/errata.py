"""What each version of the rules decides otherwise than the one before.

No rule keeps its old branch. Whoever changes an outcome adds a row here, under the version of the coming release, so
that `verify` can tell an old ruling from a forged one. `scripts/rules_page.py` prints the table for users.
"""

from msgspec import Struct


class Erratum(Struct, frozen=True):
    rule: str  # as the changed term, event or refusal cites it
    text: str
    refuses: bool = False  # it only refuses what was once allowed, so it excuses no other figures


ERRATA: dict[int, tuple[Erratum, ...]] = {
    1: (),
    2: (
        Erratum("MOD-ENTANGLED", "Someone entangled can no longer Strafe.", refuses=True),
        Erratum("MOD-GRABBED", "Someone grabbed can no longer move, dive or attack on the move.", refuses=True),
        Erratum("ACTIVATION", "An attack on an Entangle from inside it now makes its Activation Roll."),
        Erratum("END-CONSTANT", "In 6th Edition, negative levels are kept up at that edition's price."),
        Erratum("GM-EFFECT", "Someone who holds a victim stays `grabbing` when an effect of that name runs out."),
        Erratum("DC-ADVANTAGE", "In 6th Edition, Advantages thin Damage Negation too, and leave half dice."),
        Erratum("ADJ-DRAIN", "Lowering PD or ED now takes the resistant part down with it."),
        Erratum("ADJ-AID", "An Aid that is made as a Haymaker needs no Attack Roll."),
        Erratum("MAN-MOVE-BY", "A Move By now halves the dice of a Hand-To-Hand Attack, as it does STR."),
        Erratum("MAN-SWEEP", "In 6th Edition, a Multiple Attack may be made of Move Bys."),
        Erratum("MAN-HASTE", "Hurry now costs DCV whatever the Phase is used for."),
        Erratum("CSL-MENTAL", "In 6th Edition, mental levels may go on damage."),
        Erratum("CSL-DAMAGE", "In 6th Edition, levels on damage add to the mental attacks that they cover."),
        Erratum("KB-IMPACT", "Breakfall no longer stands up someone who was prone before the Knockback."),
        Erratum("MOD-UNDERWATER", "Attacks under water now lose 2 Damage Classes."),
        Erratum(
            "AMEND-ONLY",
            "`only` now allows for the time that has passed, and is worked out afresh when earlier play changes. It "
            "could give an effect back twice, or bring a condition that would have worn off.",
        ),
        Erratum(
            "AMEND-STOPPED",
            "When an amendment changes the targets or the order of play, everyone now keeps his own commands and dice.",
        ),
        Erratum(
            "DISPUTE",
            "An amendment now closes a dispute if it changes the entry or its attack, whichever entry it names.",
        ),
    ),
}

RULES_VERSION = max(ERRATA)


def errata_since(version: int) -> list[Erratum]:
    return [erratum for later, errata in ERRATA.items() if later > version for erratum in errata]


def newly_refusing(version: int) -> set[str]:
    """The rules that refuse today what this version let through."""
    return {erratum.rule for erratum in errata_since(version) if erratum.refuses}
