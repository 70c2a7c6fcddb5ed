"""What a Drain, an Aid or a Healing can be aimed at, and what a point of it costs."""

from collections.abc import Iterable
from fractions import Fraction
from typing import ClassVar, get_args

from msgspec.structs import replace

from phasekeeper.domain.hero.mechanic import AttackPower
from phasekeeper.domain.hero.model.abilities import Mode
from phasekeeper.domain.hero.model.characteristics import DEFENCES, RARE_DEFENCES, characteristics_of
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.sheet import Ability, Attack, ConstantPower, Defense, Edition, HeroSheet
from phasekeeper.domain.hero.model.state import HeroState
from phasekeeper.domain.rulebook import Breach, Chapter

ADJ_TRAIT = Chapter("HERO", "Healing and adjusting").rule(
    "ADJ-TRAIT",
    "A Drain, an Aid or the like works on each trait that it names: a characteristic, a way of moving, or a power. One "
    "that works on `any` is aimed with `on TRAIT`. A power loses or gains Active Points, and its dice or defence "
    "follow. What lowers one power of a `unified` framework lowers them all.",
    reading="A power is known by its name, its kind or a special effect. Of several that fit, the first on the sheet "
    "is meant, unless `on` names another.",
)

ANY = "any"

_HALF = Fraction(1, 2)
_COSTS: dict[Edition, dict[str, Fraction | int]] = {
    5: {
        "dex": 3,
        "con": 2,
        "body": 2,
        "ego": 2,
        "com": _HALF,
        "spd": 10,
        "rec": 2,
        "end": _HALF,
        "running": 2,
        "flight": 2,
        "teleportation": 2,
        "tunneling": 2,
    },
    6: {
        "dex": 2,
        "ocv": 5,
        "dcv": 5,
        "omcv": 3,
        "dmcv": 3,
        "spd": 10,
        "end": Fraction(1, 5),
        "stun": _HALF,
        "swimming": _HALF,
        "leaping": _HALF,
        "swinging": _HALF,
    },
}
_FIFTH_DEFENCES = ("pd", "ed", *DEFENCES, *RARE_DEFENCES)
_HALVED = {5: _FIFTH_DEFENCES, 6: (*_FIFTH_DEFENCES, "con", "dcv", "dmcv", "rec", "end", "body", "stun")}


class AimedAtTraits(AttackPower):
    heeds: ClassVar[tuple[str, ...]] = ("trait",)

    def prepare(self, state: HeroState, prepared: PreparedAttack) -> None:
        if prepared.how.trait:
            prepared.form = replace(prepared.form, affects=prepared.how.trait)

    def check(self, state: HeroState, prepared: PreparedAttack) -> Iterable[Breach]:
        attack, chosen = prepared.attack, prepared.how.trait
        if not chosen and attack.affects == ANY:
            yield ADJ_TRAIT, f"{attack.name} works on any one trait. Name it, as in `on stun`."
        elif chosen and attack.affects not in ("", ANY):
            sheets = [state[who].sheet for who in prepared.declared.targets]
            if chosen not in attack.traits and not any(chosen in _fitting(sheet, attack) for sheet in sheets):
                yield ADJ_TRAIT, f"{attack.name} works on {attack.affects}, and not on {chosen}. Leave `on` out."


def values_of(edition: Edition) -> tuple[str, ...]:
    """The traits that everyone has."""
    return *characteristics_of(edition), *get_args(Mode)


def abilities_called(sheet: HeroSheet, name: str) -> list[Ability]:
    """Those of that name or, if there are none, of that kind or special effect."""
    fold = name.casefold()
    named = [each for each in sheet.abilities if each.name.casefold() == fold]
    return named or [each for each in sheet.abilities if fold in map(str.casefold, _words(each))]


def traits_on(sheet: HeroSheet, names: Iterable[str], *, lowered: bool = False) -> list[str]:
    """These traits as his sheet calls them, without the powers that he lacks."""
    found: list[str] = []
    for name in names:
        if name in values_of(sheet.edition):
            found.append(name)
        elif abilities := abilities_called(sheet, name):
            found += [each.name for each in (_unified_with(sheet, abilities[0]) if lowered else abilities[:1])]
    return list(dict.fromkeys(found))


def is_defence(sheet: HeroSheet, trait: str) -> bool:
    return trait in _HALVED[sheet.edition] or any(each.name == trait for each in sheet.defenses)


def bought(points: int, trait: str, edition: Edition) -> int:
    return int(Fraction(points) / price(trait, edition))


def price(trait: str, edition: Edition) -> Fraction | int:
    return _COSTS[edition].get(trait, 1)


def _words(ability: Ability) -> tuple[str, ...]:
    kind = ability.power if isinstance(ability, Attack | ConstantPower) else ""
    return *ability.tags, "defense" if isinstance(ability, Defense) else kind


def _fitting(sheet: HeroSheet, attack: Attack) -> list[str]:
    return [each.name for name in attack.traits for each in abilities_called(sheet, name)]


def _unified_with(sheet: HeroSheet, ability: Ability) -> list[Ability]:
    framework = ability.use.framework
    if framework and sheet.framework(framework).kind == "unified":
        return [each for each in sheet.abilities if each.use.framework == framework]
    return [ability]
