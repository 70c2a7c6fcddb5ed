"""Campaign options. All are off unless named."""

from phasekeeper.domain.ruleset import Option

HEROIC = "heroic"
SPLIT_DCV = "split-dcv"
FREE_LEVELS = "free-levels"
NO_STUN_LOCK = "no-stun-lock"

OPTIONS = {
    HEROIC: Option("A Heroic campaign: levels may add damage, and STR costs twice the END."),
    SPLIT_DCV: Option("Only all-combat and Overall levels give DCV against Ranged attacks."),
    FREE_LEVELS: Option("Levels may be assigned in a Phase that uses nothing they cover."),
    NO_STUN_LOCK: Option("More damage does not delay recovering from being Stunned."),
}
