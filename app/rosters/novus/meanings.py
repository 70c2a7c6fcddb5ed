"""What each key of a Novus roster means, as a form shows it."""

from phasekeeper.rosters.meanings import Meaning, Meanings

COMBATANT = (
    Meaning("creature", "A published creature, whose figures fill the keys that you leave empty"),
    Meaning("chr con dex int spd str will wis", "The stat's Value, which is 10 unless given"),
    Meaning("hp def ar", "The final total. Left empty, it is worked out"),
    Meaning("training", "Combat Training: 0, 1 or 2"),
    Meaning("points", "Character Points that are not spent yet"),
    Meaning("fate", "Fate Points"),
    Meaning("armor", "A piece each for the torso, head, arms and legs"),
    Meaning("shield", "It adds 2, 3 or 4 to DEF"),
    Meaning("magic_def", "The DEF that even the helpless keep"),
    Meaning("movement", "Feet for each AP"),
    Meaning("talents", "Those that are played"),
    Meaning("adept", "It adds 15 or 10 Spell Points"),
    Meaning("casting", "The whole Spellcasting bonus, in place of ranks and a stat"),
    Meaning("casting_ranks", "Ranks in Spellcasting"),
    Meaning("casting_stat", "The stat that Spellcasting uses"),
    Meaning("sp", "All Spell Points. Left empty, they are worked out"),
    Meaning("immune", "Kinds of damage or conditions, such as: bashing, fire, stunned"),
    Meaning("resists", "What it takes half of, such as: weapons, spells, piercing, cold"),
    Meaning("overcome_by", "What gets past its resistances, such as: magic, bashing"),
)
SKILL = (
    Meaning("ranks", "They set the AB, and how many Advanced Moves fit"),
    Meaning("stat", "The stat that the skill uses"),
    Meaning("ab", "The whole AB, in place of ranks and the stat"),
    Meaning("bonus", "What talents add to the AB"),
    Meaning("moves", "The Advanced Moves that are bought for it"),
    Meaning("allow", "Your reason for more Moves than fit"),
)
WEAPON = (
    Meaning("skill", "The Combat Skill that it is used with"),
    Meaning("like", "The published weapon whose figures it has"),
    Meaning("ab base_damage", "A creature's own figure, in place of a skill"),
    Meaning("dr", "Its Damage Rating"),
    Meaning("size", "It sets the AP of an attack"),
    Meaning("types", "The kinds of damage that it deals"),
    Meaning("increment", "Its Range Increment, in feet"),
    Meaning("missile", "Whether it is only shot, and never swung"),
    Meaning("bow", "Whether Moves and Boons for bows work with it"),
    Meaning("load", "The AP that loading takes"),
    Meaning("thrown", "Whether it can be thrown"),
    Meaning("throw", "Its Range Increment, in times the thrower's Str"),
    Meaning("stowed", "Whether it must be drawn first"),
    Meaning("natural", "Whether it is part of the body, and cannot be dropped"),
    Meaning("tags", "What gets past resistances, such as: magic, silver"),
)
EFFECTS = (
    Meaning("effect", "Its text, which is shown whenever it is used"),
    Meaning("harmless", "Whether a hit deals no damage"),
    Meaning("damage", "What it adds to Base Damage"),
    Meaning("multiply", "How many times Base Damage counts"),
    Meaning("halved", "Whether its damage is halved"),
    Meaning("scaled", "Whether it deals Scaled Damage"),
    Meaning("ignores_armor", "Whether it ignores all AR"),
    Meaning("pierce", "How much AR it ignores"),
    Meaning("tags", "What it counts as against resistances, such as: fire, holy"),
    Meaning("disarms", "Whether a hit disarms, as Basic Disarm does"),
    Meaning("on_hit", "Like: target dazed for 1 round unless con save 15"),
    Meaning("on_miss", "Like: self def -2 until end of next round"),
    Meaning("on_use", "Like: self ab +4 until next attack"),
    Meaning("on_block", "For a Block. Like: self attacks"),
)
SPELL = (
    Meaning("ctn", "The number that the casting must reach"),
    Meaning("sp", "Its cost in Spell Points"),
    Meaning("range", "In feet"),
    Meaning("base_damage", "With any, it attacks DEF"),
    Meaning("save", "The Save that escapes the whole spell"),
    Meaning("save_tn", "The number that the Save must reach"),
)
MOVE = (
    Meaning("kind", "The weapons that it is for"),
    Meaning("cost", "In Character Points. A Basic Move costs 0"),
    Meaning("ab def", "The modifier on its card"),
    Meaning("ap", "Like 3, BMA or BMA+1"),
    Meaning("rng", "What it adds to the Range Increment, in feet"),
    Meaning("does", "What kind of action it is"),
    Meaning("needs", "What must hold before it can be used"),
    Meaning("braced", "Whether its AB only cancels range penalties"),
    Meaning("arrows", "2 if it shoots two at once"),
    Meaning("like", "The built-in Move whose effects it has"),
    Meaning("set_up", "Whether its effects have been checked against its text"),
)

_EFFECTS = Meanings("Effects", EFFECTS)
MEANINGS = {
    "": Meanings("The combatant", COMBATANT),
    "skills": Meanings("Combat Skills, and the Moves bought for each", SKILL),
    "weapons": Meanings("Weapons and natural attacks", WEAPON),
    "spells": Meanings("Spells", SPELL, (_EFFECTS,)),
    "move": Meanings("Combat Moves", MOVE, (_EFFECTS,)),
}
