"""Attack powers and weapons."""

import re
from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from phasekeeper.domain.hero import advantages
from phasekeeper.domain.hero.health.endurance import power_end
from phasekeeper.domain.hero.model.characteristics import characteristics_of
from phasekeeper.domain.hero.model.sheet import Attack, Kind, Power
from phasekeeper.domain.hero.powers.desolidification import AFFECTS_DESOLID, AFFECTS_PHYSICAL
from phasekeeper.rosters.fields import Fields, Source, Values, as_key
from phasekeeper.rosters.hdc import modifiers
from phasekeeper.rosters.hdc.draft import Draft, as_name
from phasekeeper.rosters.hdc.modifiers import first_number, told
from phasekeeper.rosters.hdc.tree import Item
from phasekeeper.rosters.hero.attacks import read_attack


class _Sort(Struct, frozen=True):
    kind: Kind
    price: Fraction | int  # of a level
    power: Power = "damage"


_SORTS = {
    "ENERGYBLAST": _Sort("ranged", 5),
    "HANDTOHANDATTACK": _Sort("hth", 5),
    "HKA": _Sort("hth", 15),
    "RKA": _Sort("ranged", 15),
    "EGOATTACK": _Sort("mental", 10),
    "FLASH": _Sort("ranged", 5, "flash"),
    "ENTANGLE": _Sort("ranged", 10, "entangle"),
    "DRAIN": _Sort("hth", 10, "drain"),
    "AID": _Sort("hth", 10, "aid"),
    "NEGATIVECOMBATSKILLLEVELS": _Sort("hth", 5),
    "DISPEL": _Sort("ranged", 3, "other"),
    "SUPPRESS": _Sort("ranged", 5, "other"),
    "TRANSFER": _Sort("hth", 15, "other"),
    "TRANSFORM": _Sort("ranged", 15, "other"),
    "TELEKINESIS": _Sort("ranged", Fraction(3, 2), "other"),
    **dict.fromkeys(("MINDCONTROL", "MENTALILLUSIONS", "TELEPATHY", "MINDSCAN"), _Sort("mental", 5, "other")),
}
_SIXTH = {"DRAIN": _Sort("ranged", 10, "drain"), "AID": _Sort("hth", 6, "aid")}
_TRANSFORMS = {"COSMETIC": (5, 3), "MINOR": (10, 5), "MAJOR": (15, 10)}

_ADVANTAGES = {
    "ARMORPIERCING": advantages.ARMOR_PIERCING,
    "PENETRATING": advantages.PENETRATING,
    "INCREASEDSTUNMULTIPLIER": advantages.MORE_STUN,
    "DOESBODY": advantages.DOES_BODY,
    "AOE": advantages.AREA,
    "EXPLOSION": advantages.EXPLOSION,
    "DOUBLEKB": advantages.DOUBLE_KNOCKBACK,
    "NORANGEMODIFIER": advantages.NO_RANGE_MODIFIER,
    "AFFECTSDESOLID": AFFECTS_DESOLID,
    "AFFECTSPHYSICALWORLD": AFFECTS_PHYSICAL,
}
_LIMITATIONS = {
    "STUNONLY": advantages.STUN_ONLY,
    "NOKB": advantages.NO_KNOCKBACK,
    "NORANGE": advantages.NO_RANGE,
    "NOSTRBONUS": advantages.NO_STR_BONUS,
    "DECREASEDSTUNMULTIPLIER": advantages.LESS_STUN,
    "REDUCEDPENETRATION": advantages.REDUCED_PENETRATION,
}
_LEVELLED = ("ARMORPIERCING", "PENETRATING", "INCREASEDSTUNMULTIPLIER", "DECREASEDSTUNMULTIPLIER")
_OTHER_DEFENSE = ("NND", "AVLD", "AVAD")
_BESIDE_DAMAGE = (
    *("NORANGEMODIFIER", "RANGED", "INVISIBLE", "INDIRECT", "INCREASEDMAXRANGE", "LOS", "VARIABLESFX"),
    *("AFFECTSDESOLID", "AFFECTSPHYSICALWORLD"),
)
_UNPLAYED_OPTIONS = (("DOUBLEKB", "ONEANDAHALFTIMES"), ("AFFECTSDESOLID", "ONE"))
# A custom adder is how players adjust a price or link a level.
_PLAYED_ADDERS = ("PLUSONEHALFDIE", "PLUSONEPIP", "MINUSONEPIP", "EXPLOSION", "NND", "GENERIC_OBJECT")
_DEFENSE_WORDS = {"power": "power_defense", "flash": "flash_defense", "mental": "mental_defense"}
_STR_MINIMUM = re.compile(r"\bSTR\.? ?Min(?:imum)?\D{0,4}([0-9]{1,3})", re.IGNORECASE)


def take(draft: Draft, item: Item) -> bool:
    sort = (_SIXTH.get(item.kind) if draft.edition == 6 else None) or _SORTS.get(item.kind)
    if sort is None or item.tag != "POWER":
        return False
    if not item.carried:
        draft.note(f"{item.label} is not carried, and was left out.")
        return True
    reader = _Reader(draft, item, sort)
    table = draft.add("attacks", item.label, reader.values())
    reader.price(table)
    draft.attacks.append((item, name := table["name"]))
    if name != as_name(item.label):
        draft.note(f"{name} is a further attack called {item.label}.")
    for remark in reader.remarks:
        draft.note(f"{name}: {remark}")
    draft.note_all(f"{name}, left to the GM", reader.unplayed())
    return True


class _Reader:
    """One attack. Each modifier that is looked up counts as played, and the rest are left to the GM."""

    def __init__(self, draft: Draft, item: Item, sort: _Sort) -> None:
        self.draft = draft
        self.item = item
        self.sort = sort
        self.remarks: list[str] = []
        self.played = [each for each in item.modifiers if each.kind in (*modifiers.QUIET, *modifiers.END_MODIFIERS)]

    def values(self) -> Values:
        item, autofire = self.item, self._play("AUTOFIRE")
        if activation := modifiers.activation(item):
            self._play(*modifiers.ROLLS)
        values: Values = {
            "kind": self._kind(),
            **self._effect(),
            "str_min": self._str_minimum(),
            "tags": [as_name(name) for owner in item.owners if (name := owner_name(owner)) not in ("", item.label)],
            "advantages": self._named(_ADVANTAGES),
            "limitations": self._named(_LIMITATIONS),
            "autofire": autofire and max(2, first_number(autofire["OPTION_ALIAS"]) or 5),
            "activation": activation,
        }
        if reduced := item.modifier("REDUCEDEND"):
            values["advantages"].append(advantages.ZERO_END if reduced.option == "ZERO" else advantages.HALF_END)
        self._other_defense(values)
        self._charges(values)
        return values

    def price(self, table: Values) -> None:
        """Give the file's own figures wherever the engine would work out others."""
        item, edition = self.item, self.draft.edition
        bearing = sum(modifiers.advantage(each, edition) for each in item.modifiers if each.kind not in _BESIDE_DAMAGE)
        if table["kind"] == "hth" and advantages.quarters(self._read(table), edition) != 4 + 4 * bearing:
            table["advantage_value"] = f"{round(4 * bearing) / 4:g}"
        points = modifiers.active_points(item, max(item.levels, 0) * self._level_price(), edition)
        if advantages.active_points(self._read(table), edition) != points:
            table["active_points"] = points
        free = (item.kind, edition) == ("AID", 5)
        end = modifiers.end_cost(item, points, self.draft.points_an_end, costs_end=not free)
        if power_end(self._read(table), edition) != end:
            table["end"] = end

    def unplayed(self) -> Iterator[str]:
        """Modifiers that nothing has looked up, and the adders of the power and of the rest."""
        item = self.item
        yield from (told(each) for each in item.modifiers if each not in self.played)
        for owner in (item, *(each for each in self.played if each.kind not in (*modifiers.QUIET, "CHARGES"))):
            for adder in (each for each in owner.tagged("ADDER") if each.kind not in _PLAYED_ADDERS):
                yield told(adder) + (f" ×{adder.levels}" if adder.levels > 1 else "")
        if item.says("USE_END_RESERVE", "yes"):
            yield "its END comes from a reserve"

    def _read(self, table: Values) -> Attack:
        return read_attack(Fields(table, Source(str)), self.draft.edition)

    def _play(self, *kinds: str) -> Item | None:
        if modifier := self.item.modifier(*kinds):
            self.played.append(modifier)
        return modifier

    def _level_price(self) -> Fraction | int:
        item = self.item
        if item.kind == "TRANSFORM" and item.option in _TRANSFORMS:
            return _TRANSFORMS[item.option][self.draft.edition - 5]
        return 3 if item.kind == "FLASH" and item.option not in ("", "SIGHTGROUP") else self.sort.price

    def _kind(self) -> Kind:
        other = self.item.modifier("BOECV", "ACV")
        if other and (other.kind == "BOECV" or other.option.startswith("NONMENTAL")):
            self.remarks.append(f"played as a mental attack, for its {told(other)}.")
            self.played.append(other)
            return "mental"
        # An HKA that can be thrown stays HTH, where STR adds to it.
        return "ranged" if self.sort.power != "damage" and self._play("RANGED") else self.sort.kind

    def _effect(self) -> Values:
        item, power, typed = self.item, self.sort.power, self.item["INPUT"]
        if item.kind == "NEGATIVECOMBATSKILLLEVELS":
            return {"negative": max(item.levels, 1), "lowers": "ocv" if "OCV" in typed.upper() else "dcv"}
        affects = item["OPTION_ALIAS"].casefold().removesuffix(" group") if power == "flash" else ""
        if power in ("drain", "aid"):
            known = characteristics_of(self.draft.edition)
            affects = next((word for word in (as_key(typed), *re.findall(r"\w+", typed.lower())) if word in known), "")
            if not affects:
                power = "other"
            elif affects != as_key(typed):
                self.remarks.append(f'of "{typed}", only {affects.upper()} is played.')
        if power == "other":
            what = " ".join(filter(None, (item["ALIAS"], typed, f"×{item.levels}")))
            self.remarks.append(f"the roll and the END are played, and its effect ({what}) is left to the GM.")
            return {"power": power}
        if power != "damage":
            return {"power": power, "damage": self._dice(), "affects": affects}
        energy = typed.upper() == "ED"
        if energy and item.kind == "HKA":
            self.remarks.append("goes against ED, as the file says. That is often a default left in place of PD.")
        return {"damage": self._dice(), "defense": "ed" if energy else ""}

    def _dice(self) -> str:
        half, plus, minus = (bool(self.item.adder(kind)) for kind in ("PLUSONEHALFDIE", "PLUSONEPIP", "MINUSONEPIP"))
        killing = self.item.kind in ("HKA", "RKA")
        whole = max(self.item.levels, 0) + minus
        dice = f"{whole or ''}½" if half else str(whole)
        pips = "-1" if minus else "+1" if plus else ""
        return f"{dice}d6{pips}{'K' if killing else ''}"

    def _named(self, names: dict[str, str]) -> list[str]:
        found = []
        for kind, name in names.items():
            if (each := self.item.modifier(kind)) and (kind, each.option) not in _UNPLAYED_OPTIONS:
                self.played.append(each)
                times = min(max(each.levels, 1), 20) if kind in _LEVELLED else 1
                found += [advantages.EXPLOSION if each.adder("EXPLOSION") else name] * times
        return found

    def _str_minimum(self) -> int | None:
        for modifier in self.item.modifiers:
            if modifier.kind == "STRMINIMUM":
                self.played.append(modifier)
                band = re.findall("[0-9]{1,3}", modifier["OPTION_ALIAS"] or modifier.option)
                if band[1:]:
                    self.remarks.append(f"its STR Minimum is only given as {'-'.join(band)}. Guessed: {band[-1]}.")
                return int(band[-1]) if band else None
            if found := _STR_MINIMUM.search(told(modifier)):
                self.played.append(modifier)
                return int(found[1])
        return None

    def _other_defense(self, values: Values) -> None:
        if not (modifier := self._play(*_OTHER_DEFENSE)):
            return
        words = modifier["INPUT"] or modifier["COMMENTS"] or modifier["OPTION_ALIAS"].strip("[]")
        key = next((key for word, key in _DEFENSE_WORDS.items() if word in words.casefold()), None)
        if modifier.kind == "NND" or modifier.adder("NND"):
            values["advantages"].append(advantages.NND)
            values["against"] = "" if words == "Standard" else as_name(words)
            self.remarks.append(f"an NND. The GM says who has its defence ({values['against'] or 'not named'}).")
            return
        values["advantages"].append(advantages.AVLD)
        values["against"] = key or "power_defense"
        if not key:
            self.remarks.append(f'its defence is given as "{words}". Guessed: Power Defense.')

    def _charges(self, values: Values) -> None:
        charges = self.item.modifier("CHARGES")
        if not charges or not (number := first_number(charges["OPTION_ALIAS"])):
            return
        self.played.append(charges)
        values["charges"] = number
        values["pool"] = next((as_name(owner.label) for owner in self.item.owners if charges in owner.children), "")
        for adder in charges.tagged("ADDER"):
            if adder.kind == "BOOSTABLE":
                values["advantages"].append(advantages.BOOSTABLE)
            else:
                self.remarks.append(f"its Charges are {told(adder)}, which is left to the GM.")


def owner_name(owner: Item) -> str:
    """What a level could call a list, a framework or a compound power."""
    return owner["NAME"] or ("" if owner.kind == "COMPOUNDPOWER" else owner["ALIAS"])
