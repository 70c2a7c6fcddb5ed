"""Base and figured characteristics."""

from collections.abc import Mapping

from phasekeeper.domain.hero.rounding import round_up_half
from phasekeeper.domain.rulebook import Chapter

_chapter = Chapter("HERO", "Characteristics")
CHAR_FIGURED = _chapter.rule(
    "CHAR-FIGURED",
    "Primary characteristics start at 10. PD is STR/5, ED is CON/5, SPD is 1 + DEX/10 rounded down, "
    "REC is STR/5 + CON/5, END is twice CON, and STUN is BODY + STR/2 + CON/2. Each part is rounded by itself.",
    reading="Changing a primary during a fight moves the CVs but no figured characteristic.",
)
CHAR_CV = _chapter.rule("CHAR-CV", "OCV and DCV are DEX/3; OECV and DECV are EGO/3. A half rounds up.")

PRIMARY = ("str", "dex", "con", "body", "int", "ego", "pre")
FIGURED = ("pd", "ed", "spd", "rec", "end", "stun")
DEFENCES = ("rpd", "red", "mental_defense", "power_defense")
CHARACTERISTICS = (*PRIMARY, *FIGURED, *DEFENCES)
LIMIT = 9999


def complete(given: Mapping[str, int]) -> dict[str, int]:
    """All characteristics: the given ones as they are, the rest at their base or figured value."""
    primary = {name: given.get(name, 10) for name in PRIMARY}
    strength, dex, con, body = (max(0, primary[name]) for name in ("str", "dex", "con", "body"))
    figured = {
        # Resistant defence is part of the total, so a total that is left out holds at least that much.
        "pd": max(round_up_half(strength, 5), given.get("rpd", 0)),
        "ed": max(round_up_half(con, 5), given.get("red", 0)),
        "spd": 1 + dex // 10,
        "rec": round_up_half(strength, 5) + round_up_half(con, 5),
        "end": 2 * con,
        "stun": body + round_up_half(strength, 2) + round_up_half(con, 2),
    }
    return primary | figured | dict.fromkeys(DEFENCES, 0) | dict(given)


def combat_value(characteristic: int) -> int:
    return max(0, round_up_half(characteristic, 3))
