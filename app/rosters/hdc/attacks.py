"""Attack powers and weapons, alone and in compound powers, and the Advantages that are bought apart from them."""

import re
from collections.abc import Iterable
from fractions import Fraction

from phasekeeper.domain.hero import advantages
from phasekeeper.domain.hero.health.endurance import power_end
from phasekeeper.domain.hero.mechanic import POWERS
from phasekeeper.domain.hero.model.damage import Damage
from phasekeeper.domain.hero.model.sheet import Attack
from phasekeeper.rosters.fields import Fields, Source, Values
from phasekeeper.rosters.hdc import powers, prices, usage
from phasekeeper.rosters.hdc.build import Build
from phasekeeper.rosters.hdc.coverage import mentioned, owner_name
from phasekeeper.rosters.hdc.delivery import delivery
from phasekeeper.rosters.hdc.draft import Draft
from phasekeeper.rosters.hdc.effects import effect, other_defense, spelt
from phasekeeper.rosters.hdc.rows import NO_BEARING
from phasekeeper.rosters.hdc.wording import as_name
from phasekeeper.rosters.hero.attacks import read_attack

_BARE = {"kind": "hth", "damage": "0d6"}
_SELF = re.compile("self only", re.IGNORECASE)
_HARMLESS = ("aid", "succor", "heal", "wall", "darkness", "change environment")
_ON_END = (advantages.HALF_END, advantages.ZERO_END)
_ADDING = ("name", "damage", "end", "active_points", "slot_points")
_WHAT_DICE_DO = ("kind", "power", "defense", "affects", "against", "advantage_value", "autofire", "area", "doses")


def read(draft: Draft, build: Build) -> None:
    item = build.item
    if build.has("REGENEXTRATIME"):
        powers.read_regeneration(draft, build)
    elif item.kind == "CHANGEENVIRONMENT" and _is_comfort(build):
        build.bears = False
    else:
        table = _add(draft, build, item.label)
        if _is_shield(build):
            powers.add_damage_shield(draft, build, table)
        elif not _joins(draft, build, table) and table["name"] != as_name(item.label):
            draft.note(f"{table['name']} is a further attack called {item.label}.")
        if build.entry is table:
            draft.attacks.append((item, table["name"]))
        if "charges" in table and _is_kept_up(draft, table) and not usage.continuing_adder(build):
            build.show("a Charge keeps it up for one Phase only")
        build.played = table.get("power") != "other"


def read_naked(draft: Draft, build: Build) -> None:
    """Advantages that he may add to an attack. Each attack that they are for is listed again with them."""
    item, subject = build.item, build.item["INPUT"]
    if re.search(r"(?i)\b(str|strength|punch)\b", subject):
        _add_strength(draft, build, item.label, item.levels)
        return
    names = set(mentioned(draft, subject))
    for other in [each for each in draft.builds if each.key == "attacks" and each.entry and each.played]:
        if (plain := other.entry) and not names.isdisjoint((plain["name"], *plain.get("tags", ()))):
            both = Build(other.item, draft.edition, added=build.modifiers)
            table = _add(draft, both, f"{plain['name']} ({item.label})")
            table["end"] = power_end(_read(draft, plain), draft.edition) + _naked_end(draft, build, other.active_points)
            _group(draft, table, plain["name"])
            if "charges" in plain:
                table["pool"] = plain.get("pool") or plain["name"]
            if other.active_points > item.levels:
                both.show(f"{item.label} is for at most {item.levels} Active Points")
            both.bears = False  # it is counted once, as the Advantage
            draft.builds.append(both)
            for part in (*build.modifiers, *(each for modifier in build.modifiers for each in modifier.children)):
                build.play(part)
            build.played = True


def read_strength(draft: Draft, build: Build, share: int) -> None:
    """STR that is bought with Advantages punches with them."""
    if prices.on_classes(build.modifiers, draft.edition) or build.has("AFFECTSDESOLID", "AFFECTSPHYSICALWORLD"):
        _add_strength(draft, build, "Punch", share)


def put_in_order(draft: Draft) -> None:
    """`attack` takes the first unless it is told otherwise, so that should be one to attack with."""
    passive = [each.get("attack") for each in draft.table.get("powers", ())]
    draft.table.get("attacks", []).sort(key=lambda each: each.get("power") in _HARMLESS or each["name"] in passive)


def _add(draft: Draft, build: Build, label: str) -> Values:
    item, start = build.item, build.value
    assert isinstance(start, dict)
    groups = [as_name(name) for owner in item.owners if (name := owner_name(owner)) not in ("", item.label)]
    draft.extend("groups", groups)
    fixed = ["standard effect"] if item.says("USESTANDARDEFFECT", "yes") else []
    if any(build.play(each) for each in build.modifiers if each.kind in usage.PROSE and _SELF.fullmatch(each["ALIAS"])):
        fixed.append("self only")
    parts = (
        {"tags": groups, "limitations": fixed},
        effect(draft, build, start["power"]),
        other_defense(draft, build),
        *delivery(draft, build, start["kind"], start["power"]),
    )
    end = usage.end_cost(draft, build)
    table = usage.enter(draft, build, "attacks", label, _merged(parts))
    _price(draft, table, prices.on_classes(build.modifiers, draft.edition), end)
    return table


def _add_strength(draft: Draft, build: Build, label: str, share: int) -> None:
    """The Advantages are paid for, so they do not thin his STR."""
    strength = draft.table["str"]
    values = _merged((_BARE, other_defense(draft, build), *delivery(draft, build, "hth", "damage")))
    end = _naked_end(draft, build, min(share, strength))
    table = usage.enter(draft, build, "attacks", label, values)
    table |= {"advantage_value": "0", "end": end}
    if share < strength:
        build.show(f"its Advantages are for {share} of his {strength} STR")
    draft.attacks.append((build.item, table["name"]))


def _naked_end(draft: Draft, build: Build, points: int) -> int:
    """The END of the Advantages alone."""
    build.take("INCREASEDEND")
    extra = prices.active_points(Fraction(points), prices.paid_in_end(build.modifiers), draft.edition) - points
    return prices.end_cost(extra, build.modifiers, draft.points_an_end, costs_end=True)


def _merged(parts: Iterable[Values]) -> Values:
    values: Values = {}
    for part in parts:
        values |= {key: [*values.get(key, ()), *each] if isinstance(each, list) else each for key, each in part.items()}
    return values


def _price(draft: Draft, table: Values, on_classes: Fraction, end: int) -> None:
    """Keep the file's own figures only where the engine would work out others, so that the rest follow an edit."""
    edition, points = draft.edition, table.pop("active_points", 0)
    if advantages.quarters(_read(draft, table), edition) != 4 + 4 * on_classes:
        table["advantage_value"] = f"{round(4 * on_classes) / 4:g}"
    if advantages.active_points(_read(draft, table), edition) != points or (
        not points and table.get("power") in _HARMLESS
    ):
        table["active_points"] = points
    if power_end(_read(draft, table), edition) != end:
        table["end"] = end


def _read(draft: Draft, table: Values) -> Attack:
    return read_attack(Fields(table, Source(str)), draft.edition)


def _is_kept_up(draft: Draft, table: Values) -> bool:
    power = table.get("power", "")
    stands = power == "wall" and draft.edition == 6
    return advantages.CONSTANT in table.get("advantages", ()) or (
        power in POWERS and POWERS[power].kept_up and not stands
    )


def _is_comfort(build: Build) -> bool:
    """A coat or a blanket, which only changes the temperature."""
    return all(build.row_of(each).treatment is NO_BEARING for each in build.item.tagged("ADDER"))


def _is_shield(build: Build) -> bool:
    area = build.has("AOE")
    on_himself = area and area.option == "SURFACE" and build.has("CONTINUOUS")
    touching = build.has("NORANGE") or (build.entry or {}).get("kind") == "hth"
    return bool(build.take("DAMAGESHIELD") or (on_himself and touching))


def _joins(draft: Draft, build: Build, table: Values) -> bool:
    """Dice of one kind in a compound power add up. Its other attacks go together with its first."""
    earlier = [each for each in draft.siblings(build) if each.key == "attacks" and each.entry]
    earlier = [each for each in earlier if each.entry in draft.table["attacks"] and not _is_shield(each)]
    if not earlier:
        return False
    item = build.item
    alike = [each for each in earlier if each.item.kind == item.kind and _same(each.entry or {}, table, _WHAT_DICE_DO)]
    if not alike or "damage" not in table or not (other := alike[-1].entry):
        if earlier[0].entry and not item["NAME"]:
            _rename(draft, table, f"{earlier[0].entry['name']} ({item['ALIAS'] or item.kind.title()})")
        table["linked"] = (earlier[0].entry or {})["name"]
        return True
    whole = _sum(draft, other, table)
    if _manner(other) == _manner(table) and alike[-1].left_to_gm() == build.left_to_gm():
        other |= whole
        draft.table["attacks"].remove(table)
        build.entry = other
    else:  # the further dice have limits of their own, so he chooses whether to use them
        table |= {key: value for key, value in other.items() if key not in table} | whole
        _rename(draft, table, f"{other['name']} ({whole['damage']})")
        _group(draft, table, other["name"])
        if "activation" in table and "activation" not in other:
            build.show(f"if its roll fails, he still has {other['name']}")
        for remark in alike[-1].left_to_gm():
            build.show(remark)
    return True


def _group(draft: Draft, table: Values, name: str) -> None:
    """So that a level with the attack of that name covers this one too."""
    table["tags"] = [*table.get("tags", ()), name]
    draft.extend("groups", [name])


def _same(one: Values, other: Values, keys: Iterable[str]) -> bool:
    words = [{word for word in each.get("advantages", ()) if word not in _ON_END} for each in (one, other)]
    return words[0] == words[1] and all(one.get(key) == other.get(key) for key in keys)


def _manner(table: Values) -> Values:
    return {key: value for key, value in table.items() if key not in (*_ADDING, "advantages")}


def _sum(draft: Draft, *tables: Values) -> Values:
    attacks = [_read(draft, table) for table in tables]
    first, second = (attack.damage or Damage() for attack in attacks)
    whole, half = divmod(first.half + second.half, 2)
    normal = Damage(first.dice + second.dice + whole, bool(half), first.pips + second.pips)
    points = [advantages.active_points(attack, draft.edition) for attack in attacks]
    slots = [table.get("slot_points", each) for table, each in zip(tables, points, strict=True)]
    return {
        "damage": spelt(Damage.killing_of(first.classes + second.classes) if first.killing else normal),
        "end": sum(power_end(attack, draft.edition) for attack in attacks),
        "active_points": sum(points),
    } | ({"slot_points": sum(slots)} if slots != points else {})


def _rename(draft: Draft, table: Values, name: str) -> None:
    if all(each["name"].casefold() != as_name(name).casefold() for each in draft.table["attacks"]):
        table["name"] = as_name(name)
