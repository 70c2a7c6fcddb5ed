"""What a purchase of levels covers."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product

from phasekeeper.domain.hero.mechanic import maneuvers_of
from phasekeeper.domain.hero.model.options import SPLIT_DCV
from phasekeeper.domain.hero.model.questions import Intent
from phasekeeper.domain.hero.model.sheet import KINDS, PHYSICAL, Attack, HeroSheet, Kind, Maneuver, Purchase
from phasekeeper.domain.hero.model.state import HeroState

ALL_STRIKES: dict[str, tuple[Kind, ...]] = {"strike": PHYSICAL, "hth strikes": ("hth",), "ranged strikes": ("ranged",)}
ALL_MARTIAL = ("martial", "martial arts")


@lru_cache(maxsize=1024)
def is_all_combat(purchase: Purchase) -> bool:
    """In 6th Edition, where it costs 10, all combat leaves out the mental."""
    return set(purchase.kinds) >= set(PHYSICAL if purchase.cost >= 10 else KINDS) and purchase.only is None


def suits_every_phase(purchase: Purchase) -> bool:
    return is_all_combat(purchase) or purchase.only == "defense"


def names_attack(name: str, attack: Attack) -> bool:
    return name.casefold() in (each.casefold() for each in (attack.name, *attack.tags))


def names_maneuver(name: str, maneuver: Maneuver) -> bool:
    return name.casefold() == maneuver.name.casefold() or (maneuver.martial and name.casefold() in ALL_MARTIAL)


def maneuvers_named(name: str, sheet: HeroSheet) -> list[Maneuver]:
    return [maneuver for maneuver in maneuvers_of(sheet).values() if names_maneuver(name, maneuver)]


def names_any(names: Iterable[str], attack: Attack | None, maneuvers: Sequence[Maneuver]) -> bool:
    """Whether a list of attacks, tags, kinds and maneuvers holds something that is being used."""
    return any(
        (attack and (names_attack(name, attack) or name.casefold() == attack.kind))
        or any(names_maneuver(name, maneuver) for maneuver in maneuvers)
        for name in names
    )


@lru_cache(maxsize=4096)
def covers(purchase: Purchase, attack: Attack | None, maneuver: Maneuver) -> bool:
    """Whether the purchase applies to a maneuver made with an attack or, for None, with nothing."""
    kind: Kind = attack.kind if attack and maneuver.does == "attack" else "hth"
    if kind in purchase.kinds:
        return True
    for name in purchase.names:
        if name.casefold() in ALL_STRIKES:
            if maneuver.name == "Strike" and kind in ALL_STRIKES[name.casefold()]:
                return True
        elif names_maneuver(name, maneuver) or (attack and names_attack(name, attack)):
            return True
    return False


def suits(purchase: Purchase, intent: Intent) -> bool:
    used = product((intent.attack, *intent.others), intent.maneuvers)
    return suits_every_phase(purchase) or any(covers(purchase, attack, maneuver) for attack, maneuver in used)


def deflections(sheet: HeroSheet) -> tuple[Attack, ...]:
    """His Deflections and Reflections. A level may name one, as it may a weapon that he Blocks with."""
    own = (each for each in sheet.powers if each.power in ("deflection", "reflection"))
    return tuple(Attack(each.name, "ranged", tags=each.tags) for each in own)


def kinds_covered(purchase: Purchase, sheet: HeroSheet) -> set[Kind]:
    """The kinds of combat in which the purchase applies to something that this character can do."""
    kinds = set(purchase.kinds)
    for name in purchase.names:
        owned = {attack.kind for attack in sheet.every_attack}
        kinds |= {attack.kind for attack in (*sheet.every_attack, *deflections(sheet)) if names_attack(name, attack)}
        reach = ALL_STRIKES.get(name.casefold()) or [k for each in maneuvers_named(name, sheet) for k in each.kinds]
        kinds |= owned.intersection(reach, PHYSICAL) or set(reach).intersection(PHYSICAL)
    return kinds


def is_mental(purchase: Purchase, sheet: HeroSheet) -> bool:
    return kinds_covered(purchase, sheet) == {"mental"}


def is_split(state: HeroState, purchase: Purchase) -> bool:
    return (SPLIT_DCV in state.options or bool(purchase.limitation)) and not is_all_combat(purchase)


def kinds_defended(state: HeroState, purchase: Purchase, sheet: HeroSheet) -> set[Kind]:
    """What the purchase gives DCV against. Never nothing, as a level on DCV by permission must count."""
    if is_all_combat(purchase):
        return set(PHYSICAL)
    kinds = kinds_covered(purchase, sheet).intersection(PHYSICAL) or set(PHYSICAL)
    return (kinds - {"ranged"} or kinds) if is_split(state, purchase) else kinds
