"""Active Points and END. A file stores neither, so they are worked out from the tables."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from phasekeeper.domain.hero.model.measures import end_for, round_down_half
from phasekeeper.domain.hero.model.sheet import Edition
from phasekeeper.rosters.hdc.adder_table import ADDERS
from phasekeeper.rosters.hdc.modifier_table import MODIFIERS
from phasekeeper.rosters.hdc.purchase_table import PURCHASES
from phasekeeper.rosters.hdc.rows import Price
from phasekeeper.rosters.hdc.tree import Item
from phasekeeper.rosters.hdc.wording import first_number

_QUARTER = Fraction(1, 4)
_NEVER_ADVANTAGES = ("ACTIVATIONROLL", "REQUIRESASKILLROLL", "MULTIPLIER")  # although some options are above 0
_FREE_OF_END = ("REDUCEDEND", "CHARGES", "COSTSENDONLYTOACTIVATE")
_DOSES = ("INCREMENTS", "TIMEBETWEEN")
_DICE = {"PLUSONEHALFDIE": (Fraction(1, 2), 10), "MINUSONEPIP": (Fraction(1, 2), 10), "PLUSONEPIP": (Fraction(1, 3), 5)}


def base_points(item: Item, edition: Edition) -> Fraction:
    """Before Advantages."""
    return PURCHASES.row(item, edition).price.of(item) + _adders(item, edition)


def value(modifier: Item, edition: Edition, among: Sequence[Item] = ()) -> Fraction:
    """Above 0 for an Advantage. Adders never turn either kind into the other, except where noted."""
    own = MODIFIERS.row(modifier, edition).price.of(modifier)
    whole = own + _adders(modifier, edition)
    if modifier.kind == "DAMAGEOVERTIME":
        return whole + _over_time(modifier)
    for factor in (each.number("BASECOST") for each in modifier.tagged("MODIFIER")):
        whole = whole * (1 + factor) if factor >= 0 else whole / (1 - factor)
    if modifier.kind == "CHARGES":
        return whole if modifier.adder("BOOSTABLE", "CONTINUING", "RECOVERABLE") else min(whole, Fraction(1))
    if modifier.kind == "AVAD":
        return whole
    if modifier.kind == "REDUCEDEND" and any(each.kind == "AUTOFIRE" for each in among):
        return 2 * whole
    if own < 0 or modifier.kind in _NEVER_ADVANTAGES:
        return min(whole, -_QUARTER)
    return max(whole, _QUARTER) if own else whole


def advantages(modifiers: Sequence[Item], edition: Edition) -> Fraction:
    return sum((max(value(each, edition, modifiers), Fraction(0)) for each in modifiers), Fraction(0))


def limitations(modifiers: Iterable[Item], edition: Edition) -> Fraction:
    return -sum((min(value(each, edition), Fraction(0)) for each in modifiers), Fraction(0))


def on_classes(modifiers: Iterable[Item], edition: Edition) -> Fraction:
    """The Advantages that make each Damage Class dearer."""
    return advantages([each for each in modifiers if MODIFIERS.row(each, edition).classes], edition)


def active_points(base: Fraction, modifiers: Sequence[Item], edition: Edition) -> int:
    return max(0, round_down_half(base * (1 + advantages(modifiers, edition))))


def paid_in_end(modifiers: Iterable[Item]) -> list[Item]:
    """No END is paid for the Advantages that save END."""
    return [each for each in modifiers if each.kind not in _FREE_OF_END]


def end_cost(points: int, modifiers: Sequence[Item], per: int, *, costs_end: bool) -> int:
    found = {each.kind: each for each in reversed(modifiers)}
    reduced, increased, costs = (found.get(kind) for kind in ("REDUCEDEND", "INCREASEDEND", "COSTSEND"))
    if not costs and (not costs_end or "CHARGES" in found):
        return 0
    end = end_for(points, per)
    if reduced or (costs and costs.option == "HALFEND"):
        end = 0 if reduced and reduced.option == "ZERO" else end_for(end, 2)
    always = increased and not increased.adder("CIRCUMSTANCE")
    return end * ((first_number(increased.option) or 1) if increased and always else 1)


def _over_time(modifier: Item) -> Fraction:
    """A defence that applies once doubles the price of the doses. A lockout halves that of their gaps."""
    doses, gaps = (adder.number("BASECOST") if (adder := modifier.adder(kind)) else Fraction(0) for kind in _DOSES)
    kinds = {each.kind for each in modifier.tagged("MODIFIER")}
    return doses * ("ONEDEFENSE" in kinds) + (-gaps / 2 if gaps > 0 else gaps) * ("LOCKOUT" in kinds)


def _adders(owner: Item, edition: Edition) -> Fraction:
    return sum((_adder(each, owner, edition) + _adders(each, edition) for each in owner.tagged("ADDER")), Fraction(0))


def _adder(adder: Item, owner: Item, edition: Edition) -> Fraction:
    if adder.kind == "GENERIC_OBJECT":
        # Below 0, it is how players make a purchase free, as in a pool. The power is as strong as before.
        return max(adder.number("BASECOST"), Fraction(0))
    if adder.kind in _DICE and not adder["BASECOST"]:
        die, (share, killing) = PURCHASES.row(owner, edition).price.rate(owner), _DICE[adder.kind]
        return Fraction(killing if die == 15 else round(die * share + _QUARTER))
    price = ADDERS.row(adder, edition, owner.kind).price
    if adder.number("LVLCOST") > 0 and not price.count:
        price = Price(level=float(adder.number("LVLCOST") / max(int(adder.number("LVLVAL")), 1)))
    return price.of(adder)
