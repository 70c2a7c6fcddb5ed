"""HERO's rulings that have changed since release 1."""

from functools import partial

from phasekeeper.domain.errata import Erratum

_second = partial(Erratum, 2)
_second_in_sixth = partial(Erratum, 2, rules="hero6")

_FIRST_CONDITIONS = (
    *("prone", "stunned", "unconscious", "dying", "dead", "surprised", "unaware", "grabbed", "grabbing", "entangled"),
    *("disarmed", "blinded", "sensing", "off hand", "unfamiliar", "noncombat", "hesitant", "awed", "cowed", "tiny"),
    *("holding breath", "mostly concealed", "concealed", "small", "large", "huge", "underwater", "clinging"),
    *("airborne", "weightless"),
)

ERRATA = (
    _second(
        "GM-WORD", "A reminder such as `desolid` has its effects, if it is now a condition.", knew=_FIRST_CONDITIONS
    ),
    _second("MOD-ENTANGLED", "Someone entangled can no longer Strafe.", refuses=True),
    _second("MOD-GRABBED", "Someone grabbed can no longer move, dive or attack on the move.", refuses=True),
    _second("ACTIVATION", "An attack on an Entangle from inside it now makes its Activation Roll."),
    _second("GM-EFFECT", "Someone who holds a victim stays `grabbing` when an effect of that name ends.", drops=True),
    _second("ADJ-DRAIN", "Lowering PD or ED now takes the resistant part down with it."),
    _second("ADJ-AID", "An Aid that is made as a Haymaker needs no Attack Roll."),
    _second("MAN-MOVE-BY", "A Move By now halves the dice of a Hand-To-Hand Attack, as it does STR."),
    _second("MAN-HASTE", "Hurry now costs DCV whatever the Phase is used for."),
    _second("KB-IMPACT", "Breakfall no longer stands up someone who was prone before the Knockback.", drops=True),
    _second("MOD-UNDERWATER", "Attacks under water now lose 2 Damage Classes."),
    _second("ADV-PIERCING", "Armor Piercing now halves the defence against a Drain or a Flash too."),
    _second("ADV-PENETRATING", "A Penetrating Drain now keeps what its dice count as Normal BODY."),
    _second("ADV-AVLD", "A Drain or a Flash with AVLD now meets the defence that it names."),
    _second("ADV-NND", "A Drain or a Flash with NND now does all or nothing."),
    _second("FLASH", "A Flash against several senses now puts each of them out."),
    _second("PUSHING", "Pushing a Flash that spares sight now buys a die for each 3 points."),
    _second("DC-BASE", "A Damage Class that is added to such a Flash is now worth 5 points of its dice."),
    _second("MAN-DIVE", "Someone whose Dive For Cover has failed now counts as airborne for Knockback."),
    _second("MAN-GRAB", "A hold now ends when a third party shoves or throws either of the two."),
    _second("MAN-MARTIAL", "The dice of a Hand-To-Hand Attack no longer go with a Killing Strike.", drops_from="DC"),
    _second("RANGE-MAX", "A Ranged power no longer reaches beyond its maximum range.", refuses=True),
    _second("AREA-MISS", "Where a missed area attack lands is now rolled."),
    _second("AREA-SHARE", "One damage roll now serves an area even where Damage Negation takes dice off it."),
    _second("HIT-AREA", "An area with No Range is now rolled against DCV 0."),
    _second("DEF-SWITCH", "A defence's END is now paid as it is switched on, and not as that Phase ends.", drops=True),
    _second_in_sixth("END-CONSTANT", "In 6th Edition, negative levels are kept up at that edition's price."),
    _second_in_sixth("DC-ADVANTAGE", "In 6th Edition, Advantages thin Damage Negation too, and leave half dice."),
    _second_in_sixth("MAN-SWEEP", "In 6th Edition, a Multiple Attack may be made of Move Bys.", drops=True),
    _second_in_sixth("CSL-MENTAL", "In 6th Edition, mental levels may go on damage.", drops=True),
    _second_in_sixth(
        "CSL-DAMAGE", "In 6th Edition, levels on damage add to just the attacks they cover.", drops_from="DC"
    ),
)
