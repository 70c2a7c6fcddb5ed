"""Every Advantage and Limitation in Hero Designer's templates. A file always states what a Limitation is worth."""

from phasekeeper.domain.hero import advantages
from phasekeeper.rosters.hdc.rows import NO_BEARING, SHOWN, STATED, Played, Price, Row, Table, by_option, doublings
from phasekeeper.rosters.hdc.tree import Item
from phasekeeper.rosters.hdc.wording import time_of

# In 6th Edition an area of this size is +¼, and each doubling another.
_SMALLEST_AREAS = {"CONE": 8, "LINE": 16, "SURFACE": 2, "ANY": 2}
_DELAYS = {"PHASE": "delayed phase", "SEGMENT": "extra segment", "FULL": "full phase", "EXTRA": "extra phase"}
_MOST_LEVELS = 20


def _advantage(word: str) -> Played:
    return Played("advantages", [word])


def _limitation(word: str) -> Played:
    return Played("limitations", [word])


def _times(item: Item) -> int:
    return min(max(item.levels, 1), _MOST_LEVELS)


def _levelled(key: str, word: str) -> Played:
    return Played(key, lambda item: [word] * _times(item))


def _each(level: float) -> Price:
    """It has no flat value, unless an old file has put that of its first level there."""
    return Price(level=level, count=lambda item: _times(item) - (item.number("BASECOST") > 0))


def _area_steps(item: Item) -> int:
    return 0 if item.number("BASECOST") else 1 + doublings(item.levels, _SMALLEST_AREAS.get(item.option, 4))


def falloff(explosion: Item) -> int:
    """The inches over which a 5th Edition Explosion of this shape loses a Damage Class, unless more were bought."""
    return {"CONE": 2, "LINE": 3}.get(explosion.option, 1)


_KNOCKBACK = by_option({"ONEANDAHALFTIMES": ["extra knockback"]}, [advantages.DOUBLE_KNOCKBACK])
_LESS_END = by_option({"ZERO": [advantages.ZERO_END]}, [advantages.HALF_END])
_EXPLOSION = Price(0.5, 0.25, count=lambda item: item.levels - falloff(item))
_DESOLID = by_option({"ONE": None}, ["affects desolid"])

MODIFIERS = Table(
    # Damage and defences
    Row("ARMORPIERCING", _levelled("advantages", advantages.ARMOR_PIERCING), _each(0.5), 5, classes=True),
    Row("ARMORPIERCING", _levelled("advantages", advantages.ARMOR_PIERCING), _each(0.25), 6, classes=True),
    Row("PENETRATING", _levelled("advantages", advantages.PENETRATING), _each(0.5), classes=True),
    Row("INCREASEDSTUNMULTIPLIER", _levelled("advantages", advantages.MORE_STUN), _each(0.25), classes=True),
    Row("DECREASEDSTUNMULTIPLIER", _levelled("limitations", advantages.LESS_STUN), _each(-0.25)),
    Row("NND AVLD AVAD", Played("against"), STATED, classes=True),
    Row("BOECV", Played("offense"), Price(1), classes=True),
    Row("ACV", Played("offense"), STATED),
    Row("DOESBODY", _advantage(advantages.DOES_BODY), Price(1), classes=True),
    Row("DOESKB", _advantage("does knockback"), Price(0.25), classes=True),
    Row("DOUBLEKB", Played("advantages", _KNOCKBACK), STATED, classes=True),
    Row("CUMULATIVE", Played("most"), Price(0.5, 0.25), classes=True),
    Row("AFFECTSDESOLID", Played("advantages", _DESOLID), STATED),
    Row("AFFECTSPHYSICALWORLD", _advantage("affects physical world"), Price(2)),
    Row("STUNONLY", _limitation(advantages.STUN_ONLY)),
    Row("NOKB", _limitation(advantages.NO_KNOCKBACK)),
    Row("NOSTRBONUS", _limitation(advantages.NO_STR_BONUS)),
    Row("REDUCEDPENETRATION", _limitation(advantages.REDUCED_PENETRATION)),
    Row("STRMINIMUM", Played("str_min")),
    Row("HARDENED", Played("hardened", _times), _each(0.25)),
    Row("IMPENETRABLE", Played("impenetrable", _times), _each(0.25)),
    Row("RESISTANT", Played("rpd"), Price(0.5)),
    Row("ABLATIVE", Played("ablative", by_option({"BODYONLY": "body"}, "stun"))),
    Row("SECTIONAL_DEFENSES", Played("locations")),
    Row("ONLYAGAINSTLIMITEDTYPE", Played("only"), sometimes=True),
    Row("SEMIARMORPIERCING", SHOWN, Price(0.25), classes=True),
    Row("STICKY TRANSDIMENSIONAL VARIABLESFX VARIABLEADVANTAGE", SHOWN, STATED, classes=True),
    Row("ALLOCATABLE", SHOWN, Price(0.25)),
    Row("BODYONLY BASEDONCON PDAPPLIES EDAPPLIES PDEDAPPLIES NONRESISTANT LIMITEDCOVERAGE NODESOLID", SHOWN),
    # Range and area
    Row("AOE", Played("area"), STATED, 5, classes=True),
    Row("AOE", Played("area"), Price(level=0.25, count=_area_steps), 6, classes=True),
    Row("EXPLOSION", Played("area"), _EXPLOSION, classes=True),
    Row("SELECTIVETARGET", _advantage("selective"), STATED),
    Row("NONSELECTIVETARGET", _advantage("nonselective")),
    Row("PERSONALIMMUNITY", _advantage("personal immunity"), Price(0.25)),
    Row("AUTOFIRE", Played("autofire"), STATED, classes=True),
    Row("RANGED", Played("kind"), STATED),
    Row("INCREASEDMAXRANGE", Played("max_range"), Price(level=0.25)),
    Row("LIMITEDRANGE RANGEBASEDONSTR", Played("max_range")),
    Row("NORMALRANGE", SHOWN),  # for its range penalty: its maximum range is played
    Row("LOS", _advantage("line of sight"), Price(0.5)),
    Row("NORANGEMODIFIER NORANGEMOD", _advantage(advantages.NO_RANGE_MODIFIER), Price(0.5)),
    Row("HALFRANGEMODIFIER", _advantage("half range modifier"), Price(0.25)),
    Row("INDIRECT", _advantage("indirect"), STATED),
    Row("NORANGE", _limitation(advantages.NO_RANGE)),
    Row("REDUCEDBYRANGE", _limitation("reduced by range")),
    Row("BEAM", _limitation("beam")),
    Row("MEGASCALE", SHOWN, _each(0.25), 5),
    Row("MEGASCALE", SHOWN, Price(1, 0.25), 6),
    Row("INCREASEDRADIUS", SHOWN, _each(0.25)),
    Row("HOLEINTHEMIDDLE CONFORMING MOBILE ALTEREDSHAPE VARIABLETARGETS", SHOWN, STATED),
    Row("TWODIMENSIONAL SUBJECTTORANGEMODIFIER INACCURATE CANNOTUSETARGETING CANBEMISSILEDEFLECTED DROPPED", SHOWN),
    # END and Charges
    Row("REDUCEDEND", Played("advantages", _LESS_END), STATED),
    Row("INCREASEDEND COSTSEND", Played("end")),
    Row("COSTSENDONLYTOACTIVATE", Played("end_to_start"), Price(0.25)),
    Row("COSTSENDTOMAINTAIN", Played("power")),
    Row("CHARGES", Played("charges"), STATED, sometimes=True),
    Row("DELAYEDEND ENDRESERVEOREND", SHOWN, STATED),
    Row("DOUBLEENDCOST RESTRICTEDUSE LIMITEDRECOVERY SLOWRECOVERY FULLPOWER FUELDEPENDENT", SHOWN),
    # Time
    Row("CONTINUOUS", _advantage("constant"), Price(1), 5, classes=True),
    Row("CONTINUOUS", _advantage("constant"), Price(0.5), 6, classes=True),
    Row("UNCONTROLLED", _advantage("uncontrolled"), Price(0.5), classes=True),
    Row("DAMAGESHIELD", Played("powers"), Price(0.5), classes=True),
    Row("DAMAGEOVERTIME", Played("doses"), Price(1), classes=True),
    Row("DAMAGEOVERTIME.ONEDEFENSE", _advantage("one defense")),
    Row("DAMAGEOVERTIME.LOCKOUT", _limitation("lockout")),
    Row("PERSISTENT", Played("persistent"), Price(0.5), 5),
    Row("PERSISTENT", Played("persistent"), Price(0.25), 6),
    Row("INHERENT", Played("persistent"), Price(0.25)),
    Row("ALWAYSON", Played("on")),
    Row("EXTRATIME", Played("extra_time", lambda item: _DELAYS.get(item.option) or time_of(item)), sometimes=True),
    Row("DELAYEDRETURNRATE DECREASEDREUSE", Played("fade", time_of), STATED),
    Row("REGENEXTRATIME", Played("every", time_of)),
    Row("TRIGGER", SHOWN, STATED, classes=True, sometimes=True),
    Row("TIMELIMIT", SHOWN, STATED, classes=True, sometimes=True),
    Row("DELAYEDEFFECT", SHOWN, Price(0.25, 0.25), sometimes=True),
    Row("TIMEDELAY LINGERING DELAYEDRETURNRATE2", SHOWN, STATED),
    Row("INSTANT WINDOWOFOPPORTUNITY", SHOWN, sometimes=True),
    Row("NONPERSISTENT GRADUALEFFECT STOPSWHENSTUNNED STOPSWHENKOD ONEUSEATATIME", SHOWN),
    Row("ACTIVATEONLY", NO_BEARING),  # the time of whatever is kept on is the time to start it
    # Conditions of use
    Row("ACTIVATIONROLL REQUIRESASKILLROLL", Played("activation")),
    Row("CONCENTRATION", Played("concentration", by_option({"ZERO": "zero"}, "half")), sometimes=True),
    Row("CONTINUOUSCONCENTRATION", Played("throughout", True)),
    Row("LINKED", Played("linked"), sometimes=True),
    Row("UNIFIEDPOWER", Played("framework")),
    Row("LIMITEDPOWER CONDITIONALPOWER NOCONSCIOUSCONTROL ONLYWITHGOD REQUIRESLIGHT", SHOWN, sometimes=True),
    Row("RESTRAINABLE", Played("restrainable")),
    Row("MODIFIER GENERIC_OBJECT", SHOWN),  # the player's own
    Row("GESTURES INCANTATIONS THROUGHOUT CONSTANT SIDEEFFECTS ALWAYSOCCURS LOCKOUT", SHOWN),
    Row("CANNOTBEUSEDWITH CANNOTBEUSEDWITHMPA CREWSERVED RITUAL SPELL PHYSICALMANIFESTATION", SHOWN),
    Row("VARIABLELIMITATIONS", SHOWN),
    Row("HTHONLY RANGEDONLY", Played("rapid_attack_with")),
    Row("UOO", SHOWN, STATED),
    Row("INVISIBLE", SHOWN, STATED),
    Row("SFXONLY SOURCEONLY EFFECTS", SHOWN),
    Row("DIFFICULTTODISPEL", Played("difficult_to_dispel", _times), _each(0.25)),
    Row("FOCUS", Played("unplayed")),
    Row("REALWEAPON REALARMOR REQUIREDHANDS MASS HANDTOHANDATTACK INDEPENDENT OIHID VISIBLE", NO_BEARING),
    # Adjustment and Healing
    Row("VARIABLEEFFECT", Played("affects"), STATED),
    Row("EXPANDEDEFFECT", Played("affects"), Price(-0.5, 0.5), classes=True),
    Row("INCREASEDMAX", Played("most"), _each(0.25)),
    Row("SELFONLY ONLYSELF", _limitation("self only")),
    Row("OTHERSONLY ONLYOTHERS", _limitation("others only")),
    Row("VARIABLEEFFECT2 MULTIPLESFX VARYINGEFFECT ABSORPTIONASDEFENSE CANAPPLYADDERS", SHOWN, STATED),
    Row("ONLYTOSTARTING", Played("limitations")),
    Row("LIMITEDSPECIALEFFECT LIMITEDPHENOMENA RESURRECTIONONLY", SHOWN),
    Row("DOESNOTWORKONSOMEDAMAGE", Played("against")),
    # Transform, Entangle and walls
    Row("ALLORNOTHING", _limitation("all or nothing")),
    Row("NODEFENSE", Played("extra_def")),
    Row("NOTELEPORT", SHOWN, _each(0.25)),
    Row("IMPROVEDTARGETGROUP PARTIALTRANSFORM TAKESNODAMAGE BOTHDAMAGE VERSUSEGO BACKLASH", SHOWN, STATED),
    Row("TRANSPARENT ONEWAYTRANSPARENT COUNTERACTSINDIRECT", Played("changes"), STATED),
    Row("CONFIGURABLE", SHOWN, STATED),
    Row("LIMITEDTARGET MDADDSTOEGO DOESNOTPREVENTOAF SETEFFECT CANBEDISPELLED ONEBODY BARRIERSONLY NOBARRIERS", SHOWN),
    Row("SUSCEPTIBLE VULNERABLE FEEDBACK RESTRICTEDSHAPE CANNOTENGLOBE AFFECTSWHOLEOBJECT LIMITEDTYPES", SHOWN),
    Row("FORCEWALL.SELFONLY MENTALILLUSIONS.SELFONLY", SHOWN),
    Row("VARIABLEHEALINGMETHOD RAPIDHEALING", NO_BEARING, STATED),
    # Mental powers
    Row("ONEWAYLINK PARTIALLOCK NOBLACKOUT NOFEEDBACK", SHOWN, STATED),
    Row("LIMITEDCLASSOFMINDS MANDATORYEFFECT EYECONTACTREQUIRED SKINCONTACTREQUIRED LITERAL CANNOTHARM", SHOWN),
    Row("DEPENDSONKNOWLEDGE DOESNOTAFFECTSIGHT BROADCASTONLY RECEIVEONLY COMMUNICATIONONLY EMPATHY", SHOWN),
    Row("LANGUAGEBARRIER SURFACEONLY CANNOTATTACK NEITHERCANATTACK CHARACTERCANNOTATTACK PARTIALEFFECT", SHOWN),
    Row("FEEDBACKSTUN ONLYWITHMINDLINK NOTTHROUGHMINDLINK MINDTRASFER NOMEMORIES", SHOWN),
    Row("TELEPATHIC DOESNOTPROVIDEMENTALAWARENESS", NO_BEARING, STATED),
    # Body and size
    Row("NOFIGURED", Played("characteristics")),
    Row("NOSTRINCREASE NODEFINCREASE", Played("changes")),
    Row("SELECTIVEDESOLIDIFICATION DOESNOTCROSSSPACE NORMALMASS TARBABY ANYTARGET MDBOECV", SHOWN, STATED),
    Row("ONLYWITHEXTRALIMBS", SHOWN, sometimes=True),
    Row("CANNOTPASSTHROUGHSOLID DOESNOTPROTECT LIMITEDPROTECT EASILYPERCEIVED NOGROWTHMOMENTUM", SHOWN),
    Row("ALWAYSDIRECT CANNOTDODAMAGE NOVELOCITYDAMAGE ONLYTOCAUSEDAMAGE LIMITEDBODYPARTS RANGEMODIFIERAPPLIES", SHOWN),
    Row("CANNOTRESISTKB LIMITEDMANIPULATION NOTAGAINSTHEAVY LIMITEDDEFENSES LIMITEDMATERIALS ONLYFORONETYPE", SHOWN),
    # Senses
    Row("BRIGHTFRINGE CHAMELEON ONLYWHENNOTATTACKING ONLYTOCREATELIGHT DIFFICULTTOALTER LIMITEDEFFECT", SHOWN),
    Row("SENSEAFFECTEDASOTHERSENSE SENSEAFFECTEDASMORETHANONESENSE PRECOGNITIONONLY DREAMSONLY TIMEMODIFIERS", SHOWN),
    Row("ATTACKROLL BLACKOUT ONLYTHROUGHOTHERS FIXEDPOINT ONLYONE VAGUEANDUNCLEAR", SHOWN),
    # Movement
    Row("GLIDING", Played("mode", "gliding")),
    Row("USABLEAS USABLEUNDERWATER NOTURNMODE NOGRAVITYPENALTY COMBATACCELERATION", SHOWN, STATED),
    Row("ONLYONAPPROPRIATETERRAIN ONLYONSURFACE FORWARDMOVEMENTONLY UPWARDMOVEMENTONLY LEVITATION", SHOWN),
    Row("TAKEOFFLANDING STRAIGHTONLY MUSTLAND CANNOTHOVER GROUNDGLIDING COASTING TOWED RESTRICTEDPATH", SHOWN),
    Row("TURNMODE DECREASEDACCELERATION GATE MUSTPASSTHROUGHSPACE ONLYFIXED LIMITEDMEDIUM NONONCOMBAT", SHOWN),
    Row("RAPIDNONCOMBATMOVEMENT NONCOMBATACCELERATION SAFEBLINDTELEPORT SAFEBLINDTRAVEL", NO_BEARING, STATED),
    Row("LEAVESATRAIL", NO_BEARING),
    # Pools, and powers that are the GM's as a whole
    Row("HALFPHASE ZEROPHASE NOSKILLROLL COSMIC", Played("frameworks"), STATED),
    Row("ONLYBETWEENADVENTURES ONLYINGIVENCIRCUMSTANCE NOCHOICE NOCHOICEWHENORHOW LIMITED", SHOWN),
    Row("RAPIDDUPLICATION", SHOWN, _each(0.25)),
    Row("ALTEREDDUPLICATES RANGEDRECOMBINATION EXPANDEDCLASS SPECIFICBEING AMICABLE WEAKWILLED", SHOWN, STATED),
    Row("CANNOTRECOMBINE NOAVERAGING PERSONALITYLOSS REVERSION ONLYWHENCOMPONENTSPRESENT ANTAGONISTIC", SHOWN),
    Row("ARRIVESONOWN STRONGWILLED MUSTINHABITLOCALES", SHOWN),
    # On a Vulnerability
    Row("MULTIPLIER", Played("times")),
)
