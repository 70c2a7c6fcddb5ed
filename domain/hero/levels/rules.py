"""The rules of Combat Skill Levels, which buying, assigning and the sums all cite."""

from phasekeeper.domain.rulebook import Chapter

_chapter = Chapter("HERO", "Combat Skill Levels")

CSL_COST = _chapter.rule(
    "CSL-COST",
    "A Combat Skill Level costs 2, 3, 5 or 8 points, and an Overall Level 10.",
    reading="Hero Designer's other prices are legal too. 1 point: OCV with one particular weapon. 4 points: a "
    "wide group, or DCV against one kind of attack, or only OCV or only DCV in two kinds of combat. 6 points: "
    "two whole kinds of combat.",
)
CSL_SIXTH = _chapter.rule(
    "CSL-SIXTH",
    "In 6th Edition a level costs 2 points for one attack, 3 for a small group, 5 for a large group, 8 for "
    "all HTH or all Ranged combat, 10 for both, and 12 as an Overall Level. None is for DCV only, or for "
    "Multiple Attack. Mental levels are bought apart: 1 point for one power, 3 for a group, 6 for all. "
    "Levels add damage in every campaign, mental ones too, and may take a Limitation from 3 points up.",
)
CSL_2PT = _chapter.rule(
    "CSL-2PT",
    "A 2-point level covers one attack, one type of weapon or one maneuver, and only ever raises OCV "
    "(OECV for a mental attack). A weapon's level works with any maneuver, and a maneuver's with any "
    "attack. Strike is too wide to count as one maneuver.",
)
CSL_3PT = _chapter.rule(
    "CSL-3PT",
    "A 3-point level covers up to three related attacks or maneuvers, a tight group, or one martial arts "
    "style. Mixing HTH with Ranged or physical with mental needs the GM's permission, as does covering "
    "all Strikes.",
    gm="Whether the attacks are related, and whether a group is tight.",
)
CSL_5PT = _chapter.rule(
    "CSL-5PT",
    "A 5-point level covers one whole kind of combat (HTH, Ranged or Mental), or related attacks drawn from both "
    "HTH and Ranged; or it gives only DCV, or only DECV.",
    gm="Whether a group is related.",
)
CSL_8PT = _chapter.rule(
    "CSL-8PT", "An 8-point level covers all combat, and goes on one of OCV, DCV, OECV, DECV or damage at a time."
)
CSL_OVERALL = _chapter.rule(
    "CSL-OVERALL",
    "An Overall Level works as an all-combat level or adds 1 to a skill roll, but not both in one Phase.",
    reading="A level left assigned from an earlier Phase is still in combat use.",
)
CSL_LIMITED = _chapter.rule(
    "CSL-LIMITED",
    "Only levels of 5 points or more may be Limited, and they then raise just OCV, unless the GM permits more. "
    "CSL-SPLIT applies to it in every campaign.",
)
CSL_COUNT = _chapter.rule(
    "CSL-COUNT",
    "A level does one thing at a time, so a purchase's uses cannot add up to more than its count.",
    firm=True,
)
CSL_WHEN = _chapter.rule(
    "CSL-WHEN",
    "Assigning levels takes no time. Its moment is the owner's Phase or held action, while that lasts.",
    reading="He may move first and then assign. `late` lets in a defender's forgotten assignment too, and the "
    "log says if it would have broken CSL-ONCE or CSL-USED in his last Phase.",
    excuses=True,
)
CSL_ONCE = _chapter.rule(
    "CSL-ONCE", "Levels change once a Phase. To move several purchases, name them all in one command."
)
CSL_STAYS = _chapter.rule(
    "CSL-STAYS", "An assignment stands until its owner changes it, also into the Segment of his next Phase."
)
CSL_ABORT = _chapter.rule(
    "CSL-ABORT",
    "An Abort brings a chance to assign levels, but only to DCV.",
    reading="DECV counts too, and so does OCV if the Abort is to a Block that they cover. CSL-ONCE still holds in "
    "the middle of his own Phase, but not once he is holding it.",
)
CSL_USED = _chapter.rule(
    "CSL-USED",
    "A level is assigned only in a Phase in which its owner uses something that it covers.",
    reading="The assignment is taken on trust, and lapses if the Phase ends without such a use. An older "
    "one holds until he makes an attack that it does not cover. An Abort gets no such trust: its levels must "
    "fit the defence that is chosen. Any Phase will do for a level that is all-combat, Overall, or just for "
    "DCV or DECV. All-HTH levels cover Block and Dodge; a weapon's cover a Block made with it.",
)
CSL_PERSISTENT = _chapter.rule(
    "CSL-PERSISTENT",
    "Levels are not always on: without Defense Maneuver IV, they count only once they are declared.",
    reading="None is assigned before the fight starts, and all switch off as a Segment ends with him "
    "Stunned or Knocked Out. With Defense Maneuver IV they may go on DCV beforehand, and those on DCV stay.",
)
CSL_OCV = _chapter.rule("CSL-OCV", "Each level on OCV gives +1 with the attacks that it covers.")
CSL_DCV = _chapter.rule(
    "CSL-DCV",
    "Each level of 3 points or more on DCV gives +1 against every attack of the kinds, HTH or Ranged, "
    "for which it could raise OCV.",
)
CSL_DAMAGE = _chapter.rule(
    "CSL-DAMAGE",
    "Two levels of 3 points or more add one Damage Class to a HTH or Ranged attack that they cover, up to "
    "twice its own Damage Classes.",
    reading="A pair may come from two purchases. A level that adds nothing is allowed, and the log says so. "
    "They add to each part of a Combined Attack, and to a Constant attack or a Damage Shield while so assigned.",
)
CSL_HEROIC = _chapter.rule(
    "CSL-HEROIC", "Levels add damage only in Heroic campaigns, in 6th Edition, or with the option damage-levels."
)
CSL_MENTAL = _chapter.rule(
    "CSL-MENTAL",
    "Physical levels never touch mental combat, nor mental levels physical combat. A mental level is "
    "worth +1 OECV with the attacks that it covers; if it cost 3 points or more, it can be +1 DECV instead.",
)
CSL_SPLIT = _chapter.rule(
    "CSL-SPLIT",
    "With the option split-dcv, DCV against Ranged attacks takes an all-combat or Overall level, and "
    "purely Ranged levels give no DCV at all.",
    reading="That leaves a 5-point DCV level with just HTH attacks to work against.",
)
CSL_NEGATIVE = _chapter.rule(
    "CSL-NEGATIVE",
    "Negative levels are a Constant power, 5 points each, bought to lower either OCV or DCV. It has no "
    "range, needs an Attack Roll and costs END. The target loses that CV, for every "
    "purpose, by as much as the levels exceed his Power Defense.",
    reading="END is paid with the attack and at the end of each later Phase. It ends on `release`, or when "
    "its user's levels would switch off. A second hit on the same target replaces the first.",
    gm="Whether to admit the power to a roster.",
)
