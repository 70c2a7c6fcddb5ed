"""The rules of the combat maneuvers, which their table and their effects both cite."""

from phasekeeper.domain.rulebook import Chapter

_chapter = Chapter("HERO", "Maneuvers")

MAN_LASTS = _chapter.rule("MAN-LASTS", "A maneuver's modifiers last until its user's next Phase begins, at his DEX.")
MAN_STRIKE = _chapter.rule("MAN-STRIKE", "Strike: the plain attack, with no modifier.")
MAN_DODGE = _chapter.rule(
    "MAN-DODGE", "Dodge: +3 DCV against HTH and Ranged attacks. It ends the Phase, and one may Abort to it."
)
MAN_BLOCK = _chapter.rule(
    "MAN-BLOCK",
    "Block: before a HTH attack is rolled, 3d6 at or under 11 + own OCV - the attacker's OCV stops it. "
    "Each further Block is 2 harder, and one failure ends the blocking. A success puts the blocker ahead "
    "of the attacker if they next act in one Segment. It ends the Phase, and one may Abort to it. Blocking "
    "for a neighbour is at -2.",
    gm="Who is near enough to be blocked for, and whether a Ranged attack can be: give it `block N` and `allow`.",
)
MAN_FITS = _chapter.rule(
    "MAN-FITS",
    "A maneuver is made with the kind of attack that it is meant for, and a martial one only by someone "
    "who has learnt it.",
    gm="Which weapons a martial art may be used with.",
)
MAN_BRACE = _chapter.rule(
    "MAN-BRACE", "Brace takes no time and halves DCV. It cancels up to 2 points of range penalty, and goes with Set."
)
MAN_SET = _chapter.rule(
    "MAN-SET",
    "Set: a Full Phase spent aiming gives +1 OCV with Ranged attacks on that target. It is lost on attacking "
    "someone else, or on being Stunned, Knocked Out or knocked back.",
    gm="Losing sight of the target: `release aim`.",
)
MAN_DISARM = _chapter.rule(
    "MAN-DISARM",
    "Disarm: -2 OCV. On a hit both roll their STR dice and count the BODY; the attacker needs more.",
    reading="A tie goes to the holder.",
    gm="Which weapon it is, where it lands, and a further -2 if it is held in two hands.",
)
MAN_GRAB = _chapter.rule(
    "MAN-GRAB",
    "Grab: -1 OCV and -2 DCV, and a hit holds the target. Grab By, made while moving past, is -3 and -4 "
    'and adds 1 STR for each 5" or 10 m of velocity.',
    gm="Which limbs are held, and -5 STR for holding with one hand.",
)
GRAB_HOLD = _chapter.rule(
    "GRAB-HOLD",
    "Straight after a Grab, a squeeze or a throw does STR damage and needs no roll. In a later Phase it is "
    "an attack. A throw ends the hold, as does his being Stunned or Knocked Out.",
    reading="The free one cannot be aimed. Neither does Knockback, and Knockback to either of the two ends the hold.",
    gm="How far the victim is thrown, and into what.",
)
GRAB_ESCAPE = _chapter.rule(
    "GRAB-ESCAPE",
    "To escape, the victim must roll more BODY on his STR dice than the grabber. That uses his Phase, unless he "
    "rolls double. As he is grabbed he has one free try with Casual STR, which is half.",
    basis="unconfirmed",
)
MAN_HAYMAKER = _chapter.rule(
    "MAN-HAYMAKER",
    "Haymaker: +4 Damage Classes and -5 DCV. The blow falls as the following Segment closes, and uses up any "
    "Phase that he has in it. Until then, Knockback, an Abort, being Stunned or Knocked Out, or a target that "
    "moves will spoil it.",
    reading="The roll is held against the CVs as they are when it lands. END is paid as it is begun. Dice "
    "may be given then, or with `land` before it falls; any still missing are rolled.",
)
MAN_MOVE_BY = _chapter.rule(
    "MAN-MOVE-BY",
    'Move By: -2 OCV and -2 DCV, and -2 OCV for each target after the first. Half his STR, plus 1d6 for each 5" '
    "or 10 m of velocity. He takes a third of the damage, against his own defences.",
    reading="With a weapon, the weapon takes that third.",
)
MAN_MOVE_THROUGH = _chapter.rule(
    "MAN-MOVE-THROUGH",
    'Move Through: -1 OCV for each 5" or 10 m of velocity, and -3 DCV. His STR, plus 1d6 for each 3" or 6 m. '
    "He takes half the damage, against his own defences, or all of it if he does no Knockback.",
    reading="Where Knockback is not in play he takes half. With a weapon, the weapon takes it.",
)
MAN_SWEEP = _chapter.rule(
    "MAN-SWEEP",
    "Sweep (HTH) and Rapid Fire, which 6th Edition joins as Multiple Attack: several attacks in a Full "
    "Phase at half DCV. Every roll is at -2 for each attack after the first, and after one miss the rest "
    "miss. Each is paid for and defended against by itself, and only the worst Knockback counts. With Rapid "
    "Attack a Half Phase is enough. With Two-Weapon Fighting the second attack and the off hand cost no OCV.",
    reading="With the option rising-sweep the rolls are at 0, -2, -4 and so on.",
)
MAN_BLAZING = _chapter.rule("MAN-BLAZING", "Blazing Away: any number of shots, each paid for, that hit only on a 3.")
MAN_CLUB = _chapter.rule("MAN-CLUB", "Club Weapon: the flat or the haft turns Killing Damage Classes into Normal ones.")
MAN_COVER = _chapter.rule(
    "MAN-COVER",
    "Cover: roll to hit at -2 OCV now, and deal the damage at any later moment with `land`.",
    reading="It holds back one shot at one target. It ends when he attacks again, Aborts, or is "
    "Stunned or Knocked Out.",
    gm="Whether a distraction and a won DEX Roll get the target free: `release cover`.",
)
MAN_DIVE = _chapter.rule(
    "MAN-DIVE",
    'Dive For Cover: a DEX Roll at -1 for each 1" or 2 m, ending prone. One may Abort to it. If it is made, '
    "the next attack on him in this Segment finds him gone; if not, that attack has +2 OCV unless it is an "
    "area attack.",
    basis="unconfirmed",
    gm="Whether the distance takes him out of the area.",
)
MAN_HASTE = _chapter.rule(
    "MAN-HASTE",
    "Hipshot: -1 OCV, for +1 DEX in the order of play. Hurry: -2 OCV and -2 DCV, for +1d6. Either is "
    "declared before his Phase begins.",
    gm="Hurry's -2 on other rolls.",
)
MAN_PULL = _chapter.rule(
    "MAN-PULL",
    "Pulling A Punch: -1 OCV for each 5 Damage Classes, to do half the BODY, halved before defences. A roll "
    "that only just hits does all of it.",
)
MAN_ROLL = _chapter.rule(
    "MAN-ROLL",
    "Roll With A Punch: -2 OCV and -2 DCV. After a HTH hit and before its damage, he Aborts and rolls as "
    "for a Block. Success halves the STUN and BODY that pass his defences, and takes a die off the "
    "Knockback roll. It works on one hit.",
)
MAN_SNAP_SHOT = _chapter.rule(
    "MAN-SNAP-SHOT",
    "Snap Shot: a Full Phase and -1 OCV, to fire from cover and duck back.",
    gm="His cover, which does not count until the Segment ends.",
)
MAN_SUPPRESS = _chapter.rule(
    "MAN-SUPPRESS",
    "Suppression Fire: Autofire into an area, at -2 OCV and -1 for each hex. Until his next Phase he may "
    "attack whoever enters it, taking no time.",
    reading="The shots are paid for once in each Segment in which he attacks.",
    gm="Who enters the area, and the shots of Segments in which nobody does.",
)
MAN_SIXTH = _chapter.rule(
    "MAN-SIXTH",
    "6th Edition adds Shove (-1 OCV, -1 DCV, 1 m for each 5 STR), Throw (STR damage, and the target falls), "
    "Trip (-1, -2, the target falls), Choke (-2, -2, a Grab that does 1d6 NND) and Strafe (-1 OCV for each "
    "6 m of velocity, -2 DCV). It has no Hurry or Blazing Away.",
    basis="unconfirmed",
)
MAN_MARTIAL = _chapter.rule(
    "MAN-MARTIAL",
    "A martial maneuver has its own OCV, DCV and effect, and costs no END beyond that of the STR it uses.",
    gm="What a maneuver of the character's own does beyond its figures.",
)
