"""What each key of a HERO roster means. The form shows these, and docs/hero-keys.md is written from them."""

from phasekeeper.rosters.meanings import Meaning, Meanings

_ADJUSTING = ("drain", "aid", "heal", "transfer", "suppress", "succor", "dispel")
_MENTAL = ("mind control", "telepathy", "mental illusions")
_SIZES = ("growth", "shrinking", "density")

COMBATANT = (
    Meaning("str dex con body int ego pre pd ed spd rec end stun", "The final value, if it is not the usual one"),
    Meaning("ocv dcv omcv dmcv", "The final value, in 6th Edition"),
    Meaning("com", "Comeliness, in 5th Edition"),
    Meaning("martial", "His martial maneuvers from the book"),
    Meaning("martial_with", "The attacks or tags that his martial art is for, if that is to be checked"),
    Meaning("extra_dc ranged_dc", "Extra Damage Classes with HTH, or with Ranged, martial maneuvers"),
    Meaning("defense_maneuver", "Its grade, from 0 to 4"),
    Meaning("lightning_reflexes", "The bonus to DEX for all actions"),
    Meaning("rapid_attack two_weapon_fighting", "Whether he has the skill"),
    Meaning("rapid_attack_with", "The one kind of combat that his Rapid Attack is for, if not both"),
    Meaning("breakfall", "The skill's roll"),
    Meaning("find_weakness", "Its roll, in 5th Edition"),
    Meaning("find_weakness_with", "The attacks, tags or kinds that Find Weakness is for, if not all"),
    Meaning("lack_of_weakness", "The penalty to a foe's Find Weakness"),
    Meaning("luck unluck", "Its dice"),
    Meaning("senses", "His Targeting Senses besides sight"),
    Meaning("danger_sense", "Where it works, if he has it. Its roll goes in `skills`, as Danger Sense"),
    Meaning("str_end", "Reduced Endurance on his STR"),
    Meaning("automaton", "The Automaton Power that he has"),
    Meaning("minion", "How many hits drop him"),
    Meaning("groups", "Those `tags` of his attacks that only name a group, and are no special effect"),
    Meaning("unplayed", "Whatever is left to the GM. It shows on his card"),
)
PROTECTION = (
    Meaning("rpd red", "The resistant part of `pd` or `ed`"),
    Meaning("mental_defense power_defense flash_defense knockback_resistance", "Its points"),
    Meaning("hardened impenetrable", "Its levels"),
    Meaning("physical_reduction energy_reduction mental_reduction", "Damage Reduction: 25, 50 or 75"),
    Meaning("resistant_physical_reduction resistant_energy_reduction", "Resistant Damage Reduction: 25, 50 or 75"),
    Meaning("physical_negation energy_negation mental_negation", "Damage Negation, in Damage Classes"),
    Meaning("immune", "Whatever stops an NND, such as a Life Support"),
)
USAGE = (
    Meaning("tags", "Its special effects, and the groups by which levels may name it"),
    Meaning("note", "What remains the GM's, such as a Side Effect. It shows whenever this is used"),
    Meaning("active_points", "Its Active Points. Those of an attack are worked out unless given"),
    Meaning("charges", "How many uses it has. It then costs no END, unless `end` says so"),
    Meaning("pool", "A name under which several attacks or powers share their Charges"),
    Meaning("recovers", "When its Charges come back, if not with a full rest"),
    Meaning("framework", "The name of the framework that it is a slot of"),
    Meaning("variable", "Whether that slot is variable. Otherwise it is fixed"),
    Meaning("slot_points", "What it takes of its framework, if not its Active Points"),
    Meaning("reserve", "The name of the END Reserve that pays for it"),
    Meaning("activation", "Its Activation Roll"),
    Meaning("skill", "The skill or characteristic whose roll it requires"),
    Meaning("skill_per", "The Active Points for each -1 to that roll: 10 unless given, and 0 for no penalty"),
    Meaning("every_phase", "Whether those rolls are made again in each Phase in which it is kept up"),
    Meaning("failure", "What a failed roll does to it"),
    Meaning("extra_time", "`delayed phase`, `full phase`, `extra segment`, `extra phase`, or a time such as `turn`"),
    Meaning("no_other_actions", "Whether he can do nothing else during that time"),
    Meaning("concentration", "His DCV while he concentrates"),
    Meaning("throughout", "Whether he concentrates for as long as it is on"),
    Meaning("restrainable", "Whether he cannot use it while grabbed or entangled, as with Gestures"),
    Meaning("linked", "The name of the attack or power without which it does not work"),
    Meaning("end_to_start", "Whether its END is paid only as it comes on"),
    Meaning("difficult_to_dispel", "Its levels of Difficult To Dispel"),
)
CONTINUING = Meaning("continuing", "How long a Charge lasts, if not one Phase: `extra phase`, or a time such as `turn`")
ATTACK = (
    Meaning("kind", "The kind of combat"),
    Meaning("power", "Which power it is, if it does no ordinary damage. The effect of `other` is the GM's"),
    Meaning("damage", "Its dice as bought, like 8d6, 2½d6 or 1d6+1K"),
    Meaning("defense", "Which defence it meets"),
    Meaning("advantages", "Repeat one for more levels"),
    Meaning("limitations", "Those that are played. Put any other in `note`"),
    Meaning("advantage_value", "The total of the Advantages that bear on damage, like `+3/4`. Worked out unless given"),
    Meaning("end", "Worked out unless given"),
    Meaning("against", "The defence of an NND, in words; of an AVLD, a defence key or one of the target's `defenses`"),
    Meaning("str_min", "A weapon's STR Minimum"),
    Meaning("ocv range_mod", "A weapon's own bonus to hit, or against the range penalty"),
    Meaning("offense versus", "The attacker's and the target's combat values, if not those of its kind"),
    Meaning("max_range", "Worked out unless given, and 0 for no limit"),
    Meaning("reach", "How far an HTH attack reaches beyond the usual"),
    Meaning("area", "The shape of its area"),
    Meaning("area_size", "The radius or length of its area", ("darkness", "change environment")),
    Meaning("falloff", "The distance over which an Explosion loses a Damage Class, if not the usual"),
    Meaning("autofire", "The most shots"),
    Meaning("doses", "How many doses a Damage Over Time gives"),
    Meaning("every", "The time between those doses, like `2 segments` or `turn`"),
    Meaning("reduced_negation", "The Damage Classes of Damage Negation that it ignores"),
    Meaning("negative", "How many Negative Combat Skill Levels it gives"),
    Meaning("lowers", "What those levels lower"),
    Meaning(
        "affects",
        "Characteristics or powers, or `any`; `simplified` for such a Healing; the senses of a Flash or Darkness",
        (*_ADJUSTING, "flash", "darkness", "transform"),
    ),
    Meaning("gives", "What a Transfer raises", ("transfer",)),
    Meaning(
        "fade",
        "The time in which 5 points fade, or before a Healing counts in full again, if not the usual",
        ("drain", "aid", "heal", "transfer"),
    ),
    Meaning(
        "most",
        "The most points that it can give, if not what its dice could roll; the limit of a Cumulative power",
        ("aid", "succor", "transfer", *_MENTAL),
    ),
    Meaning("extra_def", "An Entangle's DEF beyond one for each die", ("entangle",)),
    Meaning("str", "The STR of Telekinesis", ("telekinesis",)),
    Meaning(
        "changes",
        "A wall's figures, like `pd 8, ed 8, body 4`; what a Change Environment does, like `ocv -2`, `running -4`, "
        "`per -2`, `rolls -1` or `breakout -2`",
        ("wall", "change environment"),
    ),
)
DEFENSE = (
    Meaning("pd ed dcv", "What it adds"),
    Meaning("end", "Paid for each Phase in which it is on"),
    Meaning("on", "Whether it is on as he joins the fight. It is, unless this says no or it has Charges"),
    CONTINUING,
    Meaning("locations", "The Hit Locations that it covers, like `3-5, 9-13`"),
    Meaning("only except", "The special effects against which it counts, or does not"),
    Meaning("constant", "Whether it goes off when he is Stunned or Knocked Out, although it costs no END"),
    Meaning("conscious", "Whether he must be awake to the blow, as for Combat Luck"),
    Meaning("ablative", "What wears it down by getting past it"),
)
POWER = (
    Meaning("power", "Which power it is. The effect of `other` is the GM's"),
    Meaning(
        "levels",
        "How much of it he has: levels, dice, BODY regenerated or distance stretched",
        (*_SIZES, "stretching", "regeneration", "absorption", "deflection", "reflection"),
    ),
    Meaning("end", "Paid as it comes on, and as each later Phase of his begins. The usual price unless given"),
    Meaning("on", "Whether it is on as he joins the fight"),
    CONTINUING,
    Meaning("persistent", "Whether it stays on while he is Stunned or Knocked Out"),
    Meaning(
        "changes",
        "What it does to his characteristics, like `str +10, spd +1`, in place of the power's usual changes",
        ("characteristics", *_SIZES),
    ),
    Meaning(
        "against",
        "The attacks, by name or tag, against which it fails; for an Absorption, those that it absorbs, like `energy`",
        ("desolidification", "absorption", "regeneration", "deflection"),
    ),
    Meaning(
        "affects",
        "The senses of an Invisibility; what an Absorption raises; a Deflection's grade: `thrown`, `arrows` or "
        "`bullets`",
        ("invisibility", "absorption", "deflection"),
    ),
    Meaning("attack", "The attack whose damage a Damage Shield does, if its name is another", ("damage shield",)),
    Meaning("every", "How often he regenerates, like `turn` or `5 minutes`", ("regeneration",)),
    Meaning("fade", "The time in which 5 absorbed points fade, if not the usual", ("absorption",)),
    Meaning("most", "The most points that he can absorb, if not the usual", ("absorption",)),
    Meaning("only_restores", "Whether what he absorbs takes him no higher than his starting value", ("absorption",)),
)
MOVEMENT = (
    Meaning("mode", "How he moves, if the name does not say"),
    Meaning("distance", "His Full Move: in inches, or in metres in 6th Edition"),
    Meaning("end", "For the whole distance, if not the usual"),
    CONTINUING,
)
FRAMEWORK = (
    Meaning("kind", "A Multipower, a Variable Power Pool, or an Elemental Control or Unified Power"),
    Meaning("points", "The size of the reserve or the pool"),
    Meaning("takes", "How much of a Phase a change to a pool takes"),
    Meaning("skill", "The skill whose roll a change to a pool requires"),
    Meaning("note", "What remains the GM's"),
)
RESERVE = (Meaning("end rec", "The reserve's own"), Meaning("note", "What remains the GM's"))
MANEUVER = (
    Meaning("does", "What it is for"),
    Meaning("kind", "The kind of combat"),
    Meaning("phase", "The time that it takes"),
    Meaning("full_move", "Whether it may be made in the course of a Full Move"),
    Meaning("follows", "What it must follow"),
    Meaning("ocv dcv range_mod", "Its modifier"),
    Meaning("damage", "`normal` adds to his blow, and the others do damage of their own"),
    Meaning("dc", "Its Damage Classes"),
    Meaning("str", "STR that it adds to a contest"),
    Meaning("velocity", "It gains a die for each so much velocity"),
    Meaning("falls", "Who falls"),
    Meaning("affects", "The senses of its Flash, if not sight"),
    Meaning("note", "What remains the GM's. It shows whenever this is used"),
)
LEVELS = (
    Meaning("count", "How many levels"),
    Meaning("cost", "The points for each level"),
    Meaning("with", "Attacks, tags, maneuvers, styles or `martial`; or `hth`, `ranged`, `mental`, `dcv` or `decv`"),
    Meaning("only", "Their only use"),
    Meaning("limitation", "A Limitation on them, in words"),
    Meaning("allow", "The GM's reason for allowing a purchase that breaks a rule"),
)
PENALTY_LEVELS = (
    Meaning("count", "How many levels"),
    Meaning("against", "The penalty that they offset"),
    Meaning(
        "with", "The attacks that they are for, if not all. Against `dcv`, a word from the label of what lowers it"
    ),
    Meaning("group", "Whether a single name in `with` stands for a group, which costs more"),
)
EXTRA_DAMAGE = (
    Meaning("dc", "The Damage Classes that it adds"),
    Meaning("with", "The attacks, tags or kinds that it is for, if not all"),
    Meaning("killing", "Whether it is for Killing attacks only"),
    Meaning("when", "The circumstances of a Deadly Blow. It then counts only for an attack that names it"),
)
VULNERABILITY = (
    Meaning("times", "The multiplier"),
    Meaning("on", "What is multiplied"),
    Meaning("tags", "The special effects that he is vulnerable to, besides its name"),
)
SUSCEPTIBILITY = (
    Meaning("damage", "Whole dice, like 2d6"),
    Meaning("every", "`instant`, `phase`, or a time such as `turn`"),
)

_PROTECTION, _USAGE = Meanings("Defence keys", PROTECTION), Meanings("Limits on use", USAGE)
MEANINGS = {
    "": Meanings("The combatant", COMBATANT, (_PROTECTION,)),
    "attacks": Meanings("Attacks, and powers that are aimed at someone", ATTACK, (_USAGE,)),
    "defenses": Meanings("Defences on top of his own", DEFENSE, (_PROTECTION, _USAGE)),
    "powers": Meanings("Powers that he switches on", POWER, (_USAGE,)),
    "movement": Meanings("Ways of moving", MOVEMENT, (_USAGE,)),
    "frameworks": Meanings("Multipowers and other frameworks", FRAMEWORK),
    "reserves": Meanings("END Reserves", RESERVE),
    "maneuvers": Meanings("Martial maneuvers of his own", MANEUVER),
    "styles": Meanings("Martial arts", (Meaning("maneuvers", "The maneuvers of the style, which he then knows"),)),
    "levels": Meanings("Combat Skill Levels", LEVELS),
    "penalty_levels": Meanings("Penalty Skill Levels, which need no assigning", PENALTY_LEVELS),
    "reflexes": Meanings(
        "Lightning Reflexes with some actions",
        (Meaning("bonus", "What it adds to DEX"), Meaning("with", "The attacks, maneuvers or kinds that it is for")),
    ),
    "skills": Meanings("Skills", (Meaning("roll", "The number to roll or less"),)),
    "extra_damage": Meanings("Weapon Master and Deadly Blow", EXTRA_DAMAGE),
    "vulnerabilities": Meanings("Vulnerabilities", VULNERABILITY),
    "susceptibilities": Meanings("Susceptibilities", SUSCEPTIBILITY),
}
