"""Every characteristic, power, talent, skill and disadvantage in Hero Designer's templates."""

from fractions import Fraction

from phasekeeper.rosters.hdc.rows import NO_BEARING, SHOWN, STATED, Played, Price, Row, Table, rate, total
from phasekeeper.rosters.hdc.tree import Item

PROTECTIONS = ("PDLEVELS", "EDLEVELS", "MDLEVELS", "POWDLEVELS", "FDLEVELS")


def _attack(kind: str, power: str = "damage") -> Played:
    return Played("attacks", {"kind": kind, "power": power})


def _power(power: str) -> Played:
    return Played("powers", power)


def _each(level: float, per: int = 1) -> Price:
    return Price(level=level, per=per)


def _protection(level: float, per: int = 1) -> Price:
    return Price(level=level, per=per, count=lambda item: item.levels or total(PROTECTIONS, item))


def _by_sense(targeting: float, other: float) -> Price:
    return Price(level=rate(dict.fromkeys(("", "SIGHTGROUP", "NORMALSIGHT"), targeting), other))


def _fifth_wall(item: Item) -> int:
    return 2 * total(("LENGTHLEVELS", "HEIGHTLEVELS"), item)


def _sixth_wall(item: Item) -> int:
    return total(("LENGTHLEVELS", "HEIGHTLEVELS", "BODYLEVELS"), item) + int(2 * item.number("WIDTHLEVELS"))


def _first_effect(item: Item) -> Fraction:
    """One level of one effect comes with a 5th Edition Change Environment."""
    return -min((each.number("LVLCOST") for each in item.tagged("ADDER") if each.levels > 0), default=Fraction(0))


_CHARACTERISTIC, _DEFENSE, _LEVELS = Played("characteristics"), Played("defenses"), Played("levels")
_FIFTH_TRANSFORM = rate({"COSMETIC": 5, "MINOR": 10}, 15)
_SIXTH_TRANSFORM = rate({"COSMETIC": 3, "MINOR": 5, "MAJOR": 10}, 15)
_REGENERATION = rate({"WEEK": 2, "DAY": 4, "6HOURS": 6, "1HOUR": 8, "20MINUTES": 10, "5MINUTES": 12, "1MINUTE": 14}, 16)

PURCHASES = Table(
    # Characteristics
    Row("STR INT PRE PD ED", _CHARACTERISTIC, _each(1)),
    Row("SPD", _CHARACTERISTIC, _each(10)),
    Row("OCV DCV", _CHARACTERISTIC, _each(5)),
    Row("OMCV DMCV", _CHARACTERISTIC, _each(3)),
    Row("DEX", _CHARACTERISTIC, _each(3), 5),
    Row("DEX", _CHARACTERISTIC, _each(2), 6),
    Row("CON BODY EGO REC", _CHARACTERISTIC, _each(2), 5),
    Row("CON BODY EGO REC", _CHARACTERISTIC, _each(1), 6),
    Row("END", _CHARACTERISTIC, _each(1, 2), 5),
    Row("END", _CHARACTERISTIC, _each(1, 5), 6),
    Row("STUN", _CHARACTERISTIC, _each(1), 5),
    Row("STUN", _CHARACTERISTIC, _each(1, 2), 6),
    Row("COM", NO_BEARING, _each(1, 2)),
    # Movement
    Row("RUNNING FLIGHT TELEPORTATION", Played("movement"), _each(2), 5, end=True),
    Row("RUNNING FLIGHT TELEPORTATION", Played("movement"), _each(1), 6, end=True),
    Row("SWIMMING LEAPING SWINGING", Played("movement"), _each(1), 5, end=True),
    Row("SWIMMING LEAPING SWINGING", Played("movement"), _each(1, 2), 6, end=True),
    Row("TUNNELING", Played("movement"), _each(5), 5, end=True),
    Row("TUNNELING", Played("movement"), Price(2, 1), 6, end=True),
    Row("GLIDING", Played("movement"), _each(1)),
    Row("CLINGING", SHOWN, Price(10, 1, 3)),
    Row("EXTRADIMENSIONALMOVEMENT", SHOWN, STATED, end=True),
    Row("FTL", NO_BEARING, Price(10, 2)),
    Row("FIXEDLOCATION", NO_BEARING, _each(1)),
    Row("FLOATINGLOCATION", NO_BEARING, _each(5)),
    # Attacks
    Row("ENERGYBLAST", _attack("ranged"), _each(5), end=True),
    Row("HANDTOHANDATTACK", _attack("hth"), _each(5), end=True),
    Row("HKA", _attack("hth"), _each(15), end=True),
    Row("RKA", _attack("ranged"), _each(15), end=True),
    Row("EGOATTACK", _attack("mental"), _each(10), end=True),
    Row("FLASH", _attack("ranged", "flash"), _by_sense(5, 3), end=True),
    Row("ENTANGLE", _attack("ranged", "entangle"), _each(10), end=True),
    Row("DRAIN", _attack("hth", "drain"), _each(10), 5, end=True),
    Row("DRAIN", _attack("ranged", "drain"), _each(10), 6, end=True),
    Row("AID", _attack("hth", "aid"), _each(10), 5),
    Row("AID", _attack("hth", "aid"), _each(6), 6, end=True),
    Row("SUCCOR", _attack("hth", "succor"), _each(5), end=True),
    Row("HEALING", _attack("hth", "heal"), _each(10), end=True),
    Row("TRANSFER", _attack("hth", "transfer"), _each(15), end=True),
    Row("SUPPRESS", _attack("ranged", "suppress"), _each(5), end=True),
    Row("DISPEL", _attack("ranged", "dispel"), _each(3), end=True),
    Row("TRANSFORM", _attack("ranged", "transform"), Price(level=_FIFTH_TRANSFORM), 5, end=True),
    Row("TRANSFORM", _attack("ranged", "transform"), Price(level=_SIXTH_TRANSFORM), 6, end=True),
    Row("TELEKINESIS", _attack("ranged", "telekinesis"), _each(3, 2), end=True),
    Row("DARKNESS", _attack("ranged", "darkness"), _by_sense(10, 5), 5, end=True),
    Row("DARKNESS", _attack("ranged", "darkness"), _by_sense(5, 3), 6, end=True),
    Row("CHANGEENVIRONMENT", _attack("ranged", "change environment"), Price(0, 5, more=_first_effect), 5, end=True),
    Row("CHANGEENVIRONMENT", _attack("ranged", "change environment"), Price(), 6, end=True),
    Row("FORCEWALL", _attack("ranged", "wall"), Price(0, 5, 2, more=_fifth_wall), 5, end=True),
    Row("FORCEWALL", _attack("ranged", "wall"), Price(3, 3, 2, more=_sixth_wall), 6, end=True),
    Row("MINDCONTROL", _attack("mental", "mind control"), _each(5), end=True),
    Row("TELEPATHY", _attack("mental", "telepathy"), _each(5), end=True),
    Row("MENTALILLUSIONS", _attack("mental", "mental illusions"), _each(5), end=True),
    Row("NEGATIVECOMBATSKILLLEVELS", _attack("hth"), _each(5), end=True),
    Row("NAKEDMODIFIER", Played("naked advantages"), _each(1), end=True),
    # Attacks whose roll and END are played, and whose effect is shown
    Row("MINDSCAN", _attack("mental", "other"), _each(5), end=True),
    Row("POSSESSION", _attack("mental", "other"), Price(60), end=True),
    Row("NEGATIVEPENALTYSKILLLEVELS", _attack("hth", "other"), Price(0, rate({"GROUP": 2, "ALL": 3}, 1.5)), end=True),
    Row("NEGATIVESKILLLEVELS", _attack("hth", "other"), Price(0, rate({"GROUP": 5, "ALL": 10}, 3)), end=True),
    # Defences
    Row("ARMOR", _DEFENSE, _protection(3, 2)),
    Row("FORCEFIELD", _DEFENSE, _protection(1), 5, end=True),
    Row("FORCEFIELD", _DEFENSE, _protection(3, 2), 6),
    Row("DAMAGERESISTANCE", _DEFENSE, _protection(1, 2)),
    Row("COMBAT_LUCK", _DEFENSE, _each(6)),
    Row("DAMAGEREDUCTION", _DEFENSE, STATED),
    Row("DAMAGENEGATION", _DEFENSE),
    Row("MENTALDEFENSE", Played("defenses", "mental_defense"), _each(1)),
    Row("POWERDEFENSE", Played("defenses", "power_defense"), _each(1)),
    Row("FLASHDEFENSE", Played("defenses", "flash_defense"), _each(1)),
    Row("KBRESISTANCE", Played("defenses", "knockback_resistance"), _each(2), 5),
    Row("KBRESISTANCE", Played("defenses", "knockback_resistance"), _each(1), 6),
    Row("LACKOFWEAKNESS", Played("lack_of_weakness"), _each(1)),
    Row("LIFESUPPORT", Played("immune")),
    Row("AUTOMATON", Played("automaton"), STATED),
    Row("DOESNOTBLEED", SHOWN, Price(15)),
    Row("NOHITLOCATIONS", SHOWN, Price(10)),
    # Powers that are switched on
    Row("DESOLIDIFICATION", _power("desolidification"), Price(40), end=True),
    Row("INVISIBILITY", _power("invisibility"), STATED, end=True),
    Row("REGENERATION", _power("regeneration"), Price(level=_REGENERATION)),
    Row("ABSORPTION", _power("absorption"), _each(5), 5),
    Row("ABSORPTION", _power("absorption"), _each(1), 6),
    Row("GROWTH", _power("growth"), _each(5), 5, end=True),
    Row("GROWTH", _power("growth"), STATED, 6, end=True),
    Row("SHRINKING", _power("shrinking"), _each(10), 5, end=True),
    Row("SHRINKING", _power("shrinking"), _each(6), 6, end=True),
    Row("DENSITYINCREASE", _power("density"), _each(5), 5, end=True),
    Row("DENSITYINCREASE", _power("density"), _each(4), 6, end=True),
    Row("STRETCHING", _power("stretching"), _each(5), 5, end=True),
    Row("STRETCHING", _power("stretching"), _each(1), 6, end=True),
    Row("MISSILEDEFLECTION", _power("deflection"), Price(None, 2), 5),
    Row("MISSILEDEFLECTION", _power("deflection"), Price(20), 6, end=True),
    Row("REFLECTION", _power("reflection"), _each(2, 3), end=True),
    # Powers whose END and slot are played, and whose effect is shown
    Row("IMAGES SHAPESHIFT SIDEKICKSHAPESHIFT CLAIRSENTIENCE", _power("other"), STATED, end=True),
    Row("CUSTOMPOWER", _power("other"), STATED),
    # Other powers
    Row("ENDURANCERESERVE", Played("reserves"), _each(1, 10), 5),
    Row("ENDURANCERESERVE", Played("reserves"), _each(1, 4), 6),
    Row("FINDWEAKNESS", Played("find_weakness"), Price(None, 5)),
    Row("LUCK", Played("luck", "luck"), _each(5)),
    Row("SUMMON", SHOWN, _each(1, 5), end=True),
    Row("MULTIFORM DUPLICATION", SHOWN, _each(1, 5)),
    Row("DIFFERINGMODIFIER", SHOWN, _each(1), end=True),
    Row("EXTRALIMBS MINDLINK", SHOWN, STATED),
    # Senses
    Row("ACTIVESONAR", Played("senses", "hearing"), Price(15)),
    Row("RADAR", Played("senses", "radio"), Price(15)),
    Row("SPATIALAWARENESS", Played("senses", "unusual"), STATED),
    Row("TARGETINGSENSE DETECT", Played("senses"), STATED),
    Row("ENHANCEDPERCEPTION", Played("perception"), Price(level=rate({"ALL": 3}, 2))),
    Row("DANGER_SENSE", Played("danger sense"), Price(15, 1)),
    Row("NIGHTVISION INFRAREDPERCEPTION ULTRAVIOLETPERCEPTION", _power("nightvision"), Price(5)),
    Row("COMBAT_SENSE NRAYPERCEPTION", SHOWN, STATED),
    Row("MENTALAWARENESS INCREASEDARC240 INCREASEDARC360 PENETRATIVE PARTIALLYPENETRATIVE", SHOWN, STATED),
    Row("HRRP RADIOPERCEPTION RADIOPERCEIVETRANSMIT ULTRASONICPERCEPTION MAGESIGHT CONCEALED", NO_BEARING, STATED),
    Row("ADJACENT ADJACENTFIXED DIMENSIONALSINGLE DIMENSIONALGROUP DIMENSIONALALL MAKEASENSE", NO_BEARING, STATED),
    Row("DISCRIMINATORY ANALYZESENSE MICROSCOPIC RANGE RAPID TELESCOPIC TRACKINGSENSE TRANSMIT", NO_BEARING, STATED),
    # Martial arts
    Row("MANEUVER", Played("maneuvers"), STATED),
    Row("EXTRADC", Played("maneuvers", "extra_dc"), _each(4)),
    Row("RANGEDDC", Played("maneuvers", "ranged_dc"), _each(4)),
    Row("WEAPON_ELEMENT", Played("martial_with")),
    # Skills. The price of each kind of level is in levels.py
    Row("COMBAT_LEVELS MENTAL_COMBAT_LEVELS SKILL_LEVELS", _LEVELS),
    Row("PENALTY_SKILL_LEVELS RSL AMBIDEXTERITY", Played("penalty_levels")),
    Row("DEFENSE_MANEUVER", Played("defense_maneuver"), STATED),
    Row("RAPID_ATTACK RAPID_ATTACK_HTH RAPID_ATTACK_RANGED", Played("rapid_attack"), STATED),
    Row("TWO_WEAPON_FIGHTING_HTH TWO_WEAPON_FIGHTING_RANGED", Played("two_weapon_fighting"), Price(10)),
    Row("BREAKFALL TEAMWORK", Played("skills", "DEX"), Price(3, 2)),
    Row("POWERSKILL SPELL", Played("skills", "GENERAL"), Price(3, 2)),
    Row("AUTOFIRE_SKILLS", SHOWN, Price(5)),
    Row("FAST_DRAW FEINT", SHOWN, Price(3, 2)),
    # Any other skill comes in with its roll, and is no combat purchase. These have no roll
    Row("LANGUAGES CRAMMING TRANSPORT_FAMILIARITY WEAPON_FAMILIARITY MIF", NO_BEARING),
    Row("JACK_OF_ALL_TRADES LINGUIST SCHOLAR SCIENTIST TRAVELER WELL_CONNECTED", NO_BEARING, Price(3)),
    # Talents
    Row("LIGHTNING_REFLEXES_ALL LIGHTNING_REFLEXES_SINGLE", Played("reflexes"), _each(1)),
    Row("DEADLYBLOW", Played("extra_damage"), Price(level=rate({"LIMITED": 7, "ANY": 10}, 4)), 5),
    Row("DEADLYBLOW", Played("extra_damage"), Price(level=rate({"LIMITED": 16, "ANY": 19}, 12)), 6),
    Row("WEAPON_MASTER", Played("extra_damage"), Price(level=rate({"VERYLIMITED": 12, "LIMITED": 20}, 24))),
    Row("OFFHANDDEFENSE ENVIRONMENTAL_MOVEMENT COMBATSHOOTING COMBATREADY COMBATARCHERY RAPIDARCHERY", SHOWN, STATED),
    Row("BERSERKFURY COMBATSPELLCASTING CRIPPLINGBLOW EVASIVE FEARLESS FOLLOWTHROUGHATTACK INSPIRE", SHOWN, STATED),
    Row("DIVINEFAVOR FASCINATION MOUNTEDWARRIOR SHAPECHANGING SPELLAUGMENTATION TURNUNDEAD", SHOWN, STATED),
    Row("STRIKING_APPEARANCE DOUBLE_JOINTED CUSTOMTALENT", SHOWN, STATED),
    Row("ABSOLUTE_RANGE_SENSE ABSOLUTE_TIME_SENSE BUMP_OF_DIRECTION EIDETIC_MEMORY LIGHTSLEEP", NO_BEARING, STATED),
    Row("ANIMALFRIENDSHIP BEASTSPEECH FTLPILOT HOTSHOTPILOT LATENTPSIONIC RAPIDHEALING RESISTANCE", NO_BEARING, STATED),
    Row("LIGHTNING_CALCULATOR PERFECT_PITCH SIMULATE_DEATH SKILLMASTER SPEED_READING", NO_BEARING, STATED),
    Row("TRACKLESSSTRIDE UNIVERSAL_TRANSLATOR", NO_BEARING, STATED),
    # Disadvantages and Complications
    Row("VULNERABILITY", Played("vulnerabilities")),
    Row("SUSCEPTIBILITY", Played("susceptibilities")),
    Row("UNLUCK", Played("luck", "unluck")),
    Row("ENRAGED PHYSICALLIMITATION ACCIDENTALCHANGE DEPENDENCE", SHOWN),
    Row("DEPENDENTNPC DISTINCTIVEFEATURES HUNTED MONEYDISAD PSYCHOLOGICALLIMITATION", NO_BEARING),
    Row("REPUTATION RIVALRY SOCIALLIMITATION GENERICDISADVANTAGE", NO_BEARING),
)
