"""Base and figured characteristics."""

from collections.abc import Mapping

from phasekeeper.domain.hero.model.measures import round_up_half
from phasekeeper.domain.hero.model.sheet import Edition
from phasekeeper.domain.hero.model.state import Fighter
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

_chapter = Chapter("HERO", "Characteristics")
CHAR_FIGURED = _chapter.rule(
    "CHAR-FIGURED",
    "Primary characteristics start at 10. PD is STR/5, ED is CON/5, SPD is 1 + DEX/10 rounded down, "
    "REC is STR/5 + CON/5, END is twice CON, and STUN is BODY + STR/2 + CON/2. Each part is rounded by itself.",
    reading="Changing a primary during a fight moves the CVs but no figured characteristic.",
)
CHAR_CV = _chapter.rule("CHAR-CV", "OCV and DCV are DEX/3; OECV and DECV are EGO/3. A half rounds up.")
CHAR_ROLL = _chapter.rule("CHAR-ROLL", "A characteristic's roll is 9 + a fifth of it, or less, on 3d6.")
CHAR_BOUGHT = _chapter.rule(
    "CHAR-BOUGHT",
    "In 6th Edition nothing is figured. OCV, DCV, OMCV and DMCV start at 3; PD, ED and SPD at 2; REC at 4; "
    "END and STUN at 20.",
)

PRIMARY = ("str", "dex", "con", "body", "int", "ego", "pre")
FIGURED = ("pd", "ed", "spd", "rec", "end", "stun")
DEFENCES = ("rpd", "red", "mental_defense", "power_defense")
CHARACTERISTICS = (*PRIMARY, *FIGURED, *DEFENCES)
COMBAT_VALUES = ("ocv", "dcv", "omcv", "dmcv")
REDUCTIONS = (
    "physical_reduction",
    "energy_reduction",
    "mental_reduction",
    "resistant_physical_reduction",
    "resistant_energy_reduction",
)
RARE_DEFENCES = (
    "flash_defense",
    "knockback_resistance",
    "hardened",
    "impenetrable",
    *REDUCTIONS,
    "physical_negation",
    "energy_negation",
    "mental_negation",
)
LIMIT = 9999

_BASE_ROLL = 9
_SIXTH_BASES = {"pd": 2, "ed": 2, "spd": 2, "rec": 4, "end": 20, "stun": 20} | dict.fromkeys(COMBAT_VALUES, 3)


def characteristics_of(edition: Edition) -> tuple[str, ...]:
    return (*CHARACTERISTICS, *(COMBAT_VALUES if edition == 6 else ("com",)), *RARE_DEFENCES)


def complete(given: Mapping[str, int], edition: Edition = 5) -> dict[str, int]:
    """All characteristics: the given ones as they are, the rest at their base or figured value."""
    primary = {name: given.get(name, 10) for name in PRIMARY}
    strength, dex, con, body = (max(0, primary[name]) for name in ("str", "dex", "con", "body"))
    figured = {
        "pd": round_up_half(strength, 5),
        "ed": round_up_half(con, 5),
        "spd": 1 + dex // 10,
        "rec": round_up_half(strength, 5) + round_up_half(con, 5),
        "end": 2 * con,
        "stun": body + round_up_half(strength, 2) + round_up_half(con, 2),
    }
    others = figured if edition == 5 else _SIXTH_BASES
    # Resistant defence is part of the total, so a total that is left out holds at least that much.
    totals = {name: max(others[name], given.get(f"r{name}", 0)) for name in ("pd", "ed")}
    return primary | others | totals | dict.fromkeys(DEFENCES, 0) | dict(given)


def characteristic_roll(fighter: Fighter, name: str) -> Sum:
    value = fighter[name]
    share = Term(f"from {name.upper()} {value}", round_up_half(value, 5), CHAR_ROLL, fighter.cause(name))
    return sum_of(f"{name.upper()} Roll", Term("base", _BASE_ROLL, CHAR_ROLL), share, *fighter.changes("rolls"))


def skill_roll(characteristic: int) -> int:
    """Of a Skill that is based on it, before any levels."""
    return _BASE_ROLL + round_up_half(max(characteristic, 0), 5)


def ego_defense(ego: int) -> int:
    """What EGO adds in 5th Edition, for someone who buys Mental Defense."""
    return round_up_half(max(ego, 0), 5)


def combat_value(characteristic: int) -> int:
    return max(0, round_up_half(characteristic, 3))
