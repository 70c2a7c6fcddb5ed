"""What Advantages and Limitations are worth, and what they say. A file stores neither totals nor rates."""

import re
from fractions import Fraction

from phasekeeper.domain.hero.advantages import ADVANTAGES, ARMOR_PIERCING, MORE_STUN, PENETRATING
from phasekeeper.domain.hero.health.endurance import end_for
from phasekeeper.domain.hero.model.measures import round_down_half
from phasekeeper.domain.hero.model.sheet import Edition
from phasekeeper.rosters.hdc.tree import Item

# These bear on what a power costs to buy or to carry, and on nothing that happens in a fight.
QUIET = ("FOCUS", "REALWEAPON", "REALARMOR", "MASS", "HANDTOHANDATTACK", "REQUIREDHANDS", "INHERENT", "PERSISTENT")
END_MODIFIERS = ("REDUCEDEND", "INCREASEDEND", "COSTSEND")
ROLLS = ("ACTIVATIONROLL", "REQUIRESASKILLROLL")

# Quarters for each level, in 5th and in 6th Edition.
_RATES = {
    "ARMORPIERCING": ADVANTAGES[ARMOR_PIERCING],
    "PENETRATING": ADVANTAGES[PENETRATING],
    "INCREASEDSTUNMULTIPLIER": ADVANTAGES[MORE_STUN],
    "HARDENED": (1, 1),
    "IMPENETRABLE": (1, 1),
}
# In 6th Edition an area of this size is +¼, and each doubling another.
_SMALLEST_AREAS = {"RADIUS": 4, "CONE": 8, "LINE": 16, "SURFACE": 2, "ANY": 2}
_CONDITIONS = ("LIMITEDPOWER", "CONDITIONALPOWER", "CHARGES", "EXTRATIME", "LINKED", "NOCONSCIOUSCONTROL")
_CONDITION_WORDS = re.compile(r"\b(only|not|vs|versus|against|when|while|if|unless)\b", re.IGNORECASE)


def adders_cost(item: Item) -> Fraction:
    # A custom adder is how players adjust a price or link a level, and adds no effect.
    return sum(
        (
            adder.number("BASECOST") + adder.levels * adder.number("LVLCOST") / (adder.number("LVLVAL") or 1)
            for adder in item.tagged("ADDER")
            if adder.kind != "GENERIC_OBJECT"
        ),
        Fraction(0),
    )


def advantage(modifier: Item, edition: Edition) -> Fraction:
    """Its value, or 0 for a Limitation."""
    base = modifier.number("BASECOST")
    if base < 0 or modifier.kind in (*ROLLS, "CHARGES", "REDUCEDEND"):
        return Fraction(0)
    quarters = _RATES.get(modifier.kind, (0, 0))[edition - 5] * max(modifier.levels, 1) * (not base)
    if modifier.kind == "AOE" and edition == 6 and not base:
        quarters = 1 + (max(modifier.levels - 1, 0) // _SMALLEST_AREAS.get(modifier.option, 4)).bit_length()
    elif modifier.kind == "EXPLOSION":
        quarters = max(modifier.levels - 1, 0)
    value = base + Fraction(quarters, 4)
    return max(value + adders_cost(modifier), Fraction(bool(value), 4))


def active_points(item: Item, base: Fraction | int, edition: Edition) -> int:
    """Without Reduced Endurance and Charges, as END is reckoned from them."""
    advantages = sum(advantage(modifier, edition) for modifier in item.modifiers)
    return max(0, round_down_half((base + adders_cost(item)) * (1 + advantages)))


def end_cost(item: Item, points: int, per: int, *, costs_end: bool) -> int:
    reduced, increased, costs = map(item.modifier, END_MODIFIERS)
    if not costs and (not costs_end or item.modifier("CHARGES")):
        return 0
    end = end_for(points, per)
    if reduced or (costs and costs.option == "HALFEND"):
        end = 0 if reduced and reduced.option == "ZERO" else end_for(end, 2)
    return end * ((first_number(increased.option) or 1) if increased else 1)


def activation(item: Item) -> int | None:
    """The number to roll, unless it is a Skill that must be rolled."""
    roll = item.modifier(*ROLLS)
    return first_number(roll.option) if roll and re.fullmatch("[0-9]{1,2}", roll.option) else None


def conditions(item: Item) -> list[Item]:
    """The Limitations that keep it from working all the time, where only the GM can tell when it does."""
    return [
        modifier
        for modifier in item.modifiers
        if modifier.kind in _CONDITIONS
        or (modifier.kind == "MODIFIER" and modifier.number("BASECOST") < 0 and _CONDITION_WORDS.search(told(modifier)))
    ]


def told(modifier: Item) -> str:
    """A modifier in the player's words."""
    detail = modifier["COMMENTS"] or modifier["OPTION_ALIAS"] or modifier["INPUT"]
    title = modifier["ALIAS"] or modifier.kind.title()
    return f"{title} ({detail})" if detail else title


def first_number(text: str) -> int | None:
    found = re.search("[0-9]{1,4}", text)
    return int(found[0]) if found else None
