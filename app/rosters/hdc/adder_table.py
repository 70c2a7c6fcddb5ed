"""Every adder in Hero Designer's templates, of a power or of a modifier.

A file states an adder's flat price, and as a rule what each of its levels costs. The prices here are for when it
does not, and for the levels that count metres.
"""

from phasekeeper.domain.hero import advantages
from phasekeeper.rosters.hdc.rows import NO_BEARING, SHOWN, Played, Price, Row, Table, doublings
from phasekeeper.rosters.hdc.tree import Item

BREATHING, POISON, DISEASE = "Self-Contained Breathing", "Immunity to poison", "Immunity to disease"


def _immune(name: str) -> Played:
    return Played("immune", [name])


def _immunity(item: Item) -> list[str]:
    whole = {"ALLPOISON": POISON, "ALLDISEASE": DISEASE}.get(item.option)
    return [whole or f"Immunity to {item['OPTION_ALIAS'] or item.option.title()}"]


def _metres(smallest: int) -> Price:
    """A file puts the value of the levels that it leaves unpaid, below 0, in its flat price."""
    return Price(
        0, 0.25, count=lambda item: doublings(item.levels, smallest), more=lambda item: -item.number("BASECOST")
    )


_ELEMENT = Played("martial_with")

ADDERS = Table(
    # Dice and defences
    Row("PLUSONEHALFDIE PLUSONEPIP MINUSONEPIP", Played("damage")),
    Row("REDUCEDNEGATION", Played("reduced_negation", lambda item: item.levels), Price(level=2)),
    Row("INCREASEDMAX", Played("most"), Price(level=0.5)),
    Row("ADDITIONALBODY ADDITIONALDEF", Played("extra_def"), Price(level=5)),
    Row("ADDITIONALPD ADDITIONALED", Played("extra_def"), Price(level=2.5)),
    Row("DAMAGENEGATION.PHYSICAL DAMAGENEGATION.ENERGY DAMAGENEGATION.MENTAL", Played("defenses"), Price(level=5)),
    Row("FLASHDEFENSE", Played("flash_defense"), Price(level=1)),
    Row("OFFENSIVE", Played("powers")),
    Row("NND", Played("against")),
    Row("REFLECTION", Played("powers")),
    Row("CANNOTADD", Played("limitations", [advantages.NO_STR_BONUS])),
    Row("CANHEALLIMBS HEALLIMBS RESURRECTION HEALEDBY ALTERABLEORIGIN DISMISSABLE ANYTARGET IMPERMEABLE", SHOWN),
    Row("STOPSENSE STOPSENSEGROUP OPAQUESENSE OPAQUEGROUP LARGERWALL VARYINGDIMENSIONS NONANCHORED", SHOWN),
    Row("PD ED MD POWD FLASHD", Played("changes")),
    Row("AFFECTSPOROUS MULTIPLECLASSES ECVBONUS MINDCONTROLEFFECT TELEPATHYEFFECT", SHOWN),
    Row("RANGEMODSAPPLY TARGETCHOOSESDEFENSE ATTACKERCHOOSESDEFENSE AFFECTSBOTH ALWAYS", SHOWN),
    Row("PROTECTITEMS FINEMANIPULATION ODDPOWER", NO_BEARING),
    # Areas and Autofire
    Row("EXPLOSION", Played("area")),
    Row("DOUBLEAREA DOUBLELENGTH", Played("area_size"), Price(level=0.25)),
    Row("SELECTIVETARGET", Played("advantages", ["selective"])),
    Row("NONSELECTIVETARGET", Played("advantages", ["nonselective"])),
    Row("DOUBLE", Played("autofire"), Price(level=0.5)),
    Row("DOUBLEWIDTH DOUBLEHEIGHT", SHOWN, Price(level=0.25), 5),
    Row("DOUBLEWIDTH DOUBLEHEIGHT", SHOWN, _metres(2), 6),
    Row("MOBILE", SHOWN, Price(0.25, 0.25, count=lambda item: 1 + doublings(item.levels, 12))),
    Row("ACCURATE CONFORMING TWODIMENSIONAL THINCONE FIXEDSHAPE ALTERABLESIZE FASTER NONATTACK SCALEDOWN", SHOWN),
    Row("NOSCALE LIMITEDGROUP", SHOWN),
    # Charges, time and rolls
    Row("BOOSTABLE", Played("advantages", [advantages.BOOSTABLE])),
    Row("INCREMENTS", Played("doses")),
    Row("TIMEBETWEEN", Played("every")),
    Row("BURNOUT", Played("failure", "burnout")),
    Row("JAMMED", Played("failure", "jammed")),
    Row("NOAPPENALTY MINUS1PER5 MINUS1PER20", Played("skill_per")),
    Row("NOOTHERACTIONS", Played("no_other_actions", True)),
    Row("EVERYPHASE", Played("every_phase")),
    Row("CONTINUING", Played("continuing")),
    Row("RECOVERABLE NEVERRECOVER", Played("recovers")),
    Row("CLIPS INCREASEDRELOAD FUEL CIRCUMSTANCE DELAYEDPHASE", SHOWN),
    Row("OBLIVIOUS CHOOSE VARIABLERSR SKILLVSSKILL THROUGHOUT HOWOFTEN HOWLONG EFFECTSONLY", SHOWN),
    Row("ONLYWHENGREATERATFULL NONPROPORTIONAL ANYPHASE", SHOWN),
    Row("ACTIVATION RESET MULTIPLE EXPIRE NOCONTROL TWOCONDITIONS THREECONDITIONS MISFIRE", SHOWN),
    Row("LIMITEDRECOVER INCREASEDTIME DIFFICULTFUEL VERYDIFFICULTFUEL EXTREMELYDIFFICULTFUEL", NO_BEARING),
    Row("POWERRARELYOFF COMMONALITY REFUELINGTIME EXPENSIVE", NO_BEARING),
    # Foci, Gestures, Side Effects and Usable On Others
    Row("MOBILITY ARRANGEMENT BOTHHAND COMPLEX NOTVSGRABORENTANGLE", SHOWN),
    Row("ALWAYSAFTERACT PREDEFINEDDAMAGE ONLYNEARCHARACTER ONLYAFFECTSRECIPIENT AFTERUSE", SHOWN),
    Row("TARGETS TASKS", SHOWN, Price(level=0.25)),
    Row("GRANTORTAKEBACK TOTALCONTROL GRANTORPAYSEND NOSELFUSE LIMITEDRANGE STANDARDRANGE REMAINWITHINLOS", SHOWN),
    Row("REMAINCLOSE ONEATATIME ALLINRANGE CANNOTDETECT HORIZONTAL HULLONLY NATURALONLY", SHOWN),
    Row("BREAKABILITY EXPENDABILITY MULTIPLEFOCI", NO_BEARING),
    # Senses
    Row("SIGHTGROUP HEARINGGROUP SMELLGROUP TOUCHGROUP RADIOGROUP MENTALGROUP MYSTICGROUP", Played("affects")),
    Row("TARGETINGSENSE TARGETING_SENSE", Played("senses")),
    Row("NORMALSIGHT NORMALHEARING NORMALSMELL NORMALTASTE NORMALTOUCH DANGER_SENSE COMBAT_SENSE MINDSCAN", SHOWN),
    Row("NOFRINGE ADDITIONALGROUP ADDITIONALSENSE EFFECTSTARGET EFFECTSOTHER DECREASEDPERROLL INTUITIONAL", SHOWN),
    Row("SENSE SENSITIVITY AREA RANGE EXTRA DISCRIMINATORY ANALYZE CONCEALED MICROSCOPIC RAPID", NO_BEARING),
    Row("TELESCOPIC TRACKING TRANSMIT INCREASEDRANGE PERCEIVEPAST PERCEIVEFUTURE SINGLEDIMENSION", NO_BEARING),
    Row("DIMENSIONGROUP MOBILEPERCEPTION MULTIPLEPERCEPTION", NO_BEARING),
    # Change Environment
    Row("OCVDCV", Played("changes"), Price(level=5)),
    Row("PERROLL PERROLLGROUP EGO BREAKOUT", Played("changes")),
    Row("MOVEMENT", Played("changes"), edition=5),
    Row("MOVEMENT", SHOWN, edition=6),  # wind
    Row("MOVEMENT6E", SHOWN, edition=5),
    Row("MOVEMENT6E", Played("changes"), edition=6),
    Row("CHARORSKILLROLL CHARANDSKILLROLL MOVEMENTINCREASE", SHOWN),
    Row("DAMAGE SUFFOCATION STUNNING TKSTR LONG VARYINGCOMBATEFFECTS", SHOWN),
    Row("TEMPERATURE TEMPERATUREINCREASE MULTIPLECOMBATEFFECTS", NO_BEARING),
    # Life Support, which stops an NND
    Row("SELFCONTAINEDBREATHING", _immune(BREATHING)),
    Row("LOWPRESSUREVACUUM", _immune("Vacuum")),
    Row("HIGHPRESSURE", _immune("High Pressure")),
    Row("HIGHRADIATION", _immune("High Radiation")),
    Row("INTENSECOLD", _immune("Intense Cold")),
    Row("INTENSEHEAT", _immune("Intense Heat")),
    Row("IMMUNITY", Played("immune", _immunity)),
    Row("EXTENDEDBREATHING EXPANDEDBREATHING", SHOWN),
    Row("EATING SLEEPING LONGEVITY ZEROG", NO_BEARING),
    # Movement
    Row("POSITIONSHIFT NORELATIVEVELOCITY INCREASEDMASS INCREASEDWEIGHT DEFBONUS FILLIN", SHOWN),
    Row("IMPROVEDNONCOMBAT NONCOMBAT DIMENSIONS SAFEAQUATIC INSTANTFTL", NO_BEARING, Price(level=5)),
    # The groups of a Weapon Element. The weapons inside each go with it
    Row("DEFAULTELEMENT BAREHAND OFFHAND COMMONMELEE UNCOMMONMELEE COMMONMARTIAL UNCOMMONMARTIAL", _ELEMENT),
    Row("COMMONMISSILE UNCOMMONMISSILEWEAPONS SIEGEENGINES EARLYFIREARMS SMALLARMS UNCOMMONMODERNWEAPONS", _ELEMENT),
    Row("EMPLACEDWEAPONS BEAMWEAPONS ENERGYWEAPONS VEHICLEWEAPONS", _ELEMENT),
    # On disadvantages
    Row("DICE SUSCEPTIBILITY.DAMAGE", Played("susceptibilities")),
    Row("CHANCETOGO CHANCETORECOVER CHANCETOCHANGE BERSERK EFFECT TIME", SHOWN),
    Row("ATTACK CONDITION CIRCUMSTANCES OCCURS IMPAIRS SUBSTANCE ADDICTION", NO_BEARING),
    # On pools, and on powers that are the GM's as a whole
    Row("HALFPHASERECOMBINATION ZEROPHASERECOMBINATION INCREASENUMBER INSTANTCHANGE INCREASETOTAL SHAPES", SHOWN),
    Row("CONTROLCOST GENERIC_OBJECT", SHOWN),
    Row("CELLULAR IMITATION MAKEOVER NUMBERMINDS ANYDISTANCE ANYDIMENSION NOLOSNEEDED PSYCHICBOND", NO_BEARING),
    Row("DEFENSE ADJUSTMENT MENTAL BODYAFFECTING SENSEAFFECTING SENSORY SIZE SPECIAL", NO_BEARING),
)
