"""Campaign options. All are off unless named."""

from phasekeeper.domain.groups import HOLD_FIRE, HOLDING_FIRE
from phasekeeper.domain.hero.model.sheet import Edition
from phasekeeper.domain.ruleset import Option

HEROIC = "heroic"
HIT_LOCATIONS = "hit-locations"
KNOCKBACK = "knockback"
KNOCKDOWN = "knockdown"
SPLIT_DCV = "split-dcv"
FREE_LEVELS = "free-levels"
NO_STUN_LOCK = "no-stun-lock"
EGO_ORDER = "ego-order"
LONG_HOLDS = "long-holds"
RISING_SWEEP = "rising-sweep"
LOCATION_FIRST = "location-first"
DEX_ROLL_TIES = "dex-roll-ties"
DAMAGE_LEVELS = "damage-levels"
DOUBLING_CAP = "doubling-cap"
FULL_HEALING = "full-healing"
BLEEDING = "bleeding"
WOUNDING = "wounding"
IMPAIRING = "impairing"
DISABLING = "disabling"

_BOTH = {
    HEROIC: Option("A Heroic campaign: levels may add damage, and STR costs twice the END."),
    KNOCKBACK: Option("Blows throw their targets back.", usual=True),
    KNOCKDOWN: Option("Blows knock their targets down, but not back."),
    HOLD_FIRE: HOLDING_FIRE,
    HIT_LOCATIONS: Option("Blows land on, and may be aimed at, a part of the body."),
    SPLIT_DCV: Option("DCV against Ranged attacks takes an all-combat or Overall level."),
    FREE_LEVELS: Option("Levels may be assigned in a Phase that uses nothing they cover."),
    NO_STUN_LOCK: Option("More damage does not delay recovering from being Stunned."),
    EGO_ORDER: Option("Mental attacks always go on EGO, without being declared."),
    LONG_HOLDS: Option("A held action lasts until the holder's DEX in his next Phase."),
    RISING_SWEEP: Option("A Sweep's rolls are at 0, -2, -4, not all at the full penalty."),
    LOCATION_FIRST: Option("A Hit Location multiplies Normal STUN before defences."),
    BLEEDING: Option("Wounds bleed STUN in each Turn."),
    WOUNDING: Option("Taking BODY calls for an EGO Roll, or he cannot attack."),
    IMPAIRING: Option("A blow of over half his BODY Impairs its Hit Location."),
    DISABLING: Option("A blow of over all his BODY Disables its Hit Location."),
}
OPTIONS: dict[Edition, dict[str, Option]] = {
    5: _BOTH
    | {
        DEX_ROLL_TIES: Option("DEX ties are settled by DEX Rolls, not by 1d6."),
        DAMAGE_LEVELS: Option("Levels may add damage in a superheroic campaign too."),
    },
    6: _BOTH
    | {
        HEROIC: Option("A Heroic campaign: STR costs twice the END, and Pushing takes an EGO Roll."),
        RISING_SWEEP: Option("A Multiple Attack's rolls are at 0, -2, -4, not all at the full penalty."),
        FULL_HEALING: Option("Simplified Healing is not halved."),
        DOUBLING_CAP: Option("Additions can at most double an attack's damage."),
    },
}
