"""The table of conditions: what each one that can be marked does to CVs."""

from collections.abc import Mapping

from phasekeeper.domain.hero.state import DEAD, DYING, PRONE, STUNNED, UNCONSCIOUS, Fighter
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Term

_chapter = Chapter("HERO", "Conditions and modifiers")
MOD_PRONE = _chapter.rule("MOD-PRONE", "Someone prone has half DCV.")
MOD_STUNNED = _chapter.rule("MOD-STUNNED", "Someone Stunned has half DCV and half DECV.")
MOD_OUT = _chapter.rule(
    "MOD-OUT",
    "Someone Knocked Out has every CV at 0, and STUN rolled against him is doubled before defences.",
    reading="The later hits of the attack that felled him are not doubled.",
)
MOD_RECOVERING = _chapter.rule(
    "MOD-RECOVERING",
    "Someone who takes a Recovery has half DCV.",
    reading="Like a maneuver's modifier, it lasts until his next Phase.",
)
MOD_SURPRISED = _chapter.rule(
    "MOD-SURPRISED",
    "Someone `surprised`, or attacked from behind, has half DCV. Someone `unaware`, surprised out of "
    "combat, also takes double STUN and has no levels on DCV. Neither can Abort, and in an ambush neither "
    "acts in the opening Segment.",
    basis="unconfirmed",
    reading="An ambush is one marked before the start. Both end as his next Phase begins, and `unaware` also "
    "with a Segment in which he is hurt.",
    gm="Who is surprised.",
)
MOD_GRABBED = _chapter.rule(
    "MOD-GRABBED",
    "Someone `grabbed` has half DCV, -3 OCV against the grabber and half OCV against others; if he is 20 STR "
    "stronger, only -2 DCV and -3 OCV against others. Someone `grabbing` has half DCV in place of the Grab's "
    "modifier, and half OCV against anyone but his victim.",
)
MOD_ENTANGLED = _chapter.rule(
    "MOD-ENTANGLED", "Someone `entangled` has DCV 0 and half OCV, and cannot move.", gm="Whether he can attack at all."
)
MOD_BLIND = _chapter.rule(
    "MOD-BLIND",
    "Someone `blinded` has half DCV, half OCV in HTH and OCV 0 at range. While `sensing` a foe by a PER Roll "
    "with another sense, which lasts until his next Phase, he has half OCV, and -1 DCV in HTH only.",
    gm="The PER Roll, a Half Phase, and that it helps against one foe only.",
)
MOD_ATTACKERS = _chapter.rule(
    "MOD-ATTACKERS",
    "Coordinated attackers lower their target's DCV by 1 for each after the first, to no less than half. "
    "Their STUN in that Segment is added up to see if he is Stunned.",
    basis="unconfirmed",
    gm="The Teamwork rolls.",
)
MOD_WEAPON = _chapter.rule(
    "MOD-WEAPON", "An attack with the `off hand` is at -3 OCV, as is one with an `unfamiliar` weapon."
)
MOD_COVER = _chapter.rule(
    "MOD-COVER",
    "A target who is half `concealed` is hit at -2 OCV, and one `mostly concealed` at -4.",
    gm="Any other degree of cover, up to 6th Edition's -8: `cover N`.",
)
MOD_NONCOMBAT = _chapter.rule("MOD-NONCOMBAT", "Someone at `noncombat` speed has OCV 0 and half DCV.")
MOD_SIZE = _chapter.rule(
    "MOD-SIZE",
    "Each halving of a target's size is -2 OCV (`small`, `tiny`), and each doubling +2 (`large`, `huge`).",
)
MOD_PRESENCE = _chapter.rule(
    "MOD-PRESENCE",
    "Someone `hesitant` has only half of his next Phase. Someone `awed` loses it, and has half DCV until then. "
    "Someone `cowed` has DCV 0.",
    gm="Whether someone cowed surrenders, flees or faints, and when he gets over it.",
)

SURPRISED, UNAWARE = "surprised", "unaware"
GRABBED, GRABBING, ENTANGLED, DISARMED = "grabbed", "grabbing", "entangled", "disarmed"
BLINDED, SENSING = "blinded", "sensing"
OFF_HAND, UNFAMILIAR, NONCOMBAT = "off hand", "unfamiliar", "noncombat"
HESITANT, AWED, COWED = "hesitant", "awed", "cowed"
BREATHLESS = "holding breath"

HALVE_DCV = {
    PRONE: MOD_PRONE,
    SURPRISED: MOD_SURPRISED,
    UNAWARE: MOD_SURPRISED,
    GRABBING: MOD_GRABBED,
    NONCOMBAT: MOD_NONCOMBAT,
    AWED: MOD_PRESENCE,
}
OUT = {UNCONSCIOUS: MOD_OUT, DEAD: MOD_OUT}
ZERO_DCV = OUT | {ENTANGLED: MOD_ENTANGLED, COWED: MOD_PRESENCE}
DOUBLE_STUN = {UNCONSCIOUS: MOD_OUT, UNAWARE: MOD_SURPRISED}
UNTIL_HIS_PHASE = {SURPRISED: MOD_SURPRISED, UNAWARE: MOD_SURPRISED, SENSING: MOD_BLIND, HESITANT: MOD_PRESENCE}

COVER = {"mostly concealed": -4, "concealed": -2}
SIZE = {"tiny": -4, "small": -2, "large": 2, "huge": 4}
KNOCKBACK_DICE = {"underwater": 1, "clinging": 1, "airborne": -1, "weightless": -1}

CONDITIONS = (
    *(PRONE, STUNNED, UNCONSCIOUS, DYING, DEAD),
    *(SURPRISED, UNAWARE, GRABBED, GRABBING, ENTANGLED, DISARMED, BLINDED, SENSING),
    *(OFF_HAND, UNFAMILIAR, NONCOMBAT, HESITANT, AWED, COWED, BREATHLESS),
    *COVER,
    *SIZE,
    *KNOCKBACK_DICE,
)


def among(fighter: Fighter, rules: Mapping[str, str]) -> list[Term]:
    """Those of these conditions that he has, each as a term that is worth nothing yet."""
    return [Term(name, 0, rules[name], cause) for name, cause in fighter.conditions.items() if name in rules]


def valued(fighter: Fighter, values: Mapping[str, int], rule: str) -> list[Term]:
    return [
        Term(name, value, rule, fighter.conditions[name])
        for name, value in values.items()
        if name in fighter.conditions
    ]
