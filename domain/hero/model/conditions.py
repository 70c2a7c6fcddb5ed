"""The table of conditions: what each one that can be marked does to CVs."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from phasekeeper.domain.common import GM_WORD
from phasekeeper.domain.hero.model.state import DEAD, DYING, PRONE, STUNNED, UNCONSCIOUS, Fighter
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Term

MODIFIERS = Chapter("HERO", "Conditions and modifiers")
MOD_PRONE = MODIFIERS.rule("MOD-PRONE", "Someone prone has half DCV.")
MOD_STUNNED = MODIFIERS.rule("MOD-STUNNED", "Someone Stunned has half DCV and half DECV.")
MOD_OUT = MODIFIERS.rule(
    "MOD-OUT",
    "Someone Knocked Out has every CV at 0, and STUN rolled against him is doubled before defences.",
    reading="The later hits of the attack that felled him are not doubled.",
)
MOD_RECOVERING = MODIFIERS.rule(
    "MOD-RECOVERING",
    "Someone who takes a Recovery has half DCV.",
    reading="Like a maneuver's modifier, it lasts until his next Phase.",
)
MOD_SURPRISED = MODIFIERS.rule(
    "MOD-SURPRISED",
    "Someone `surprised`, or attacked from behind, has half DCV. Someone `unaware`, surprised out of "
    "combat, also takes double STUN and has no levels on DCV. Neither can Abort, and in an ambush neither "
    "acts in the opening Segment.",
    basis="unconfirmed",
    reading="An ambush is one marked before the start. Both end as his next Phase begins, and `unaware` also "
    "with a Segment in which he is hurt.",
    gm="Who is surprised.",
)
MOD_BLIND = MODIFIERS.rule(
    "MOD-BLIND",
    "Someone `blinded` has half DCV, half OCV in HTH and OCV 0 at range. While `sensing` a foe by a PER Roll "
    "with another sense, which lasts until his next Phase, he has half OCV, and -1 DCV in HTH only.",
    reading="After `perceive` that holds against that foe only. A `mark` of `sensing` holds against all.",
)
MOD_ATTACKERS = MODIFIERS.rule(
    "MOD-ATTACKERS",
    "Coordinated attackers lower their target's DCV by 1 for each after the first, to no less than half. "
    "Their STUN in that Segment is added up to see if he is Stunned.",
    basis="unconfirmed",
    gm="The Teamwork rolls.",
)
MOD_WEAPON = MODIFIERS.rule(
    "MOD-WEAPON", "An attack with the `off hand` is at -3 OCV, as is one with an `unfamiliar` weapon."
)
MOD_COVER = MODIFIERS.rule(
    "MOD-COVER",
    "A target who is half `concealed` is hit at -2 OCV, and one `mostly concealed` at -4.",
    gm="Any other degree of cover, up to 6th Edition's -8: `cover N`.",
)
MOD_NONCOMBAT = MODIFIERS.rule("MOD-NONCOMBAT", "Someone at `noncombat` speed has OCV 0 and half DCV.")
MOD_SIZE = MODIFIERS.rule(
    "MOD-SIZE", "Each halving of a target's size is -2 OCV (`small`, `tiny`), and each doubling +2 (`large`, `huge`)."
)
MOD_PRESENCE = MODIFIERS.rule(
    "MOD-PRESENCE",
    "Someone `hesitant` has only half of his next Phase. Someone `awed` loses it, and has half DCV until then. "
    "Someone `cowed` has DCV 0.",
    gm="Whether someone cowed surrenders, flees or faints, and when he gets over it.",
)
MOD_UNDERWATER = MODIFIERS.rule(
    "MOD-UNDERWATER",
    "The physical and energy attacks of someone `underwater` lose 2 Damage Classes.",
    basis="unconfirmed",
    gm="Whether he is at home in water, and what it does to his DCV.",
)

SURPRISED, UNAWARE = "surprised", "unaware"
BLINDED, SENSING = "blinded", "sensing"
SIGHT = "sight"
OFF_HAND, UNFAMILIAR, NONCOMBAT = "off hand", "unfamiliar", "noncombat"
HESITANT, AWED, COWED = "hesitant", "awed", "cowed"
BREATHLESS, UNDERWATER = "holding breath", "underwater"

Does = Literal[
    "half OCV", "no OCV", "half DCV", "no DCV", "no ECV", "double STUN", "until his Phase", "no free Recovery"
]

COVER = {"mostly concealed": -4, "concealed": -2}
SIZE = {"tiny": -4, "small": -2, "large": 2, "huge": 4}
KNOCKBACK_DICE = {UNDERWATER: 1, "clinging": 1, "airborne": -1, "weightless": -1}


class Condition(Struct, frozen=True):
    rule: str = ""
    does: tuple[Does, ...] = ()
    unmarked: str = GM_WORD  # the rule that its end cites when the GM ends it


_OUT: tuple[Does, ...] = ("no OCV", "no DCV", "no ECV")
# Each mechanic adds its own.
CONDITIONS = {
    PRONE: Condition(MOD_PRONE, ("half DCV",)),
    STUNNED: Condition(MOD_STUNNED),
    UNCONSCIOUS: Condition(MOD_OUT, (*_OUT, "double STUN")),
    DYING: Condition(),
    DEAD: Condition(MOD_OUT, _OUT),
    SURPRISED: Condition(MOD_SURPRISED, ("half DCV", "until his Phase")),
    UNAWARE: Condition(MOD_SURPRISED, ("half DCV", "double STUN", "until his Phase")),
    SENSING: Condition(MOD_BLIND, ("half OCV", "until his Phase")),
    NONCOMBAT: Condition(MOD_NONCOMBAT, ("no OCV", "half DCV")),
    HESITANT: Condition(MOD_PRESENCE, ("until his Phase",)),
    AWED: Condition(MOD_PRESENCE, ("half DCV", "until his Phase")),
    COWED: Condition(MOD_PRESENCE, ("no DCV",)),
    BLINDED: Condition(MOD_BLIND),
    **dict.fromkeys((OFF_HAND, UNFAMILIAR, BREATHLESS, *COVER, *SIZE, *KNOCKBACK_DICE), Condition()),
}


def without(sense: str) -> str:
    """The condition of someone who has lost a sense."""
    return BLINDED if SIGHT in sense else f"without {sense}"


def among(fighter: Fighter, does: Does) -> list[Term]:
    """His conditions that do this, each as a term that is worth nothing yet."""
    if not fighter.conditions:
        return []
    return [
        Term(name, 0, known.rule, cause)
        for name, cause in fighter.conditions.items()
        if (known := CONDITIONS.get(name)) and does in known.does
    ]


def valued(fighter: Fighter, values: Mapping[str, int], rule: str) -> list[Term]:
    if not fighter.conditions:
        return []
    return [
        Term(name, value, rule, fighter.conditions[name])
        for name, value in values.items()
        if name in fighter.conditions
    ]


def having(fighter: Fighter, name: str, value: int = 0) -> list[Term]:
    """One condition as a term, if he has it."""
    return [Term(name, value, CONDITIONS[name].rule, fighter.conditions[name])] if name in fighter.conditions else []
