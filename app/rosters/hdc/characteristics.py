"""Characteristics and movement, whether they were bought as such or as powers."""

from collections import Counter
from collections.abc import Mapping

from phasekeeper.domain.hero.model.characteristics import COMBAT_VALUES, FIGURED, PRIMARY, complete
from phasekeeper.domain.hero.model.measures import end_for, one_hex, round_up_half
from phasekeeper.rosters.hdc import attacks, defenses, prices, usage
from phasekeeper.rosters.hdc.build import Build
from phasekeeper.rosters.hdc.draft import Draft

_NATURAL = ("running", "swimming", "leaping")
_DEFENSIVE = ("pd", "ed", "dcv")
_MINDLESS = ("ego", "omcv", "dmcv")  # which an Automaton's template starts at 0


def add_up(draft: Draft, *, automaton: bool) -> None:
    """The sheet's own figures, which everything else starts from."""
    names = (*PRIMARY, *FIGURED, *(COMBAT_VALUES if draft.edition == 6 else ()))
    levels: Counter[str] = Counter()
    for build in draft.builds:
        if build.key == "characteristics" and _name(build) in names and _is_counted(build):
            levels[_name(build)] += build.item.levels
            build.played = True
    bases = complete(_figuring(draft), draft.edition) | dict.fromkeys(PRIMARY, 10)
    if automaton:
        bases |= dict.fromkeys(_MINDLESS, 0)
    if any(each.item.kind == "AUTOMATON" and each.item.option.startswith("NOSTUN") for each in draft.builds):
        bases |= {name: round_up_half(bases[name], 3) for name in ("pd", "ed")}
        for build in draft.builds:
            build.dearer = 3 if build.key == "defenses" or _name(build) in ("pd", "ed") else 1
        draft.note("Takes No STUN: PD and ED start at a third of the usual. Compare them with the printed sheet.")
    draft.table |= {name: bases[name] + levels[name] for name in names}


def read(draft: Draft, build: Build) -> None:
    item, name = build.item, _name(build)
    if build.played:
        _own_modifiers(draft, build, name)
    elif name in _DEFENSIVE:
        resistant = {f"r{name}": item.levels} if name != "dcv" and build.take("RESISTANT") else {}
        defenses.add(draft, build, {name: item.levels} | resistant)
    elif item.levels:
        _switched(draft, build, name)
    else:
        build.bears = False


def add_natural_movement(draft: Draft) -> None:
    fifth = {"running": 6, "swimming": 2, "leaping": max(draft.table["str"], 0) // 5}
    distances = fifth if draft.edition == 5 else {"running": 12, "swimming": 4, "leaping": 4}
    draft.table["movement"] = [{"name": mode.title(), "distance": distances[mode]} for mode in _NATURAL]


def read_movement(draft: Draft, build: Build) -> None:
    """More Running adds to what he has, and so does more Flight. What he cannot always use is an entry apart."""
    item, mode = build.item, "gliding" if build.take("GLIDING") else _name(build)
    steady = usage.is_steady(build) and not item.says("USE_END_RESERVE", "yes")
    own = next((each for each in draft.table["movement"] if each["name"].casefold() == mode), None)
    before, end_before = (own["distance"], own.get("end")) if own else (0, None)
    distance = max(before + item.levels, 0)
    if steady and own:
        table, build.played = own, True
    else:
        table = usage.enter(draft, build, "movement", item.label, {"mode": mode})
    table["distance"] = distance
    dearer = prices.advantages(build.modifiers, draft.edition) or build.has("INCREASEDEND", "COSTSEND", "CHARGES")
    build.take("REDUCEDEND")
    if (mode != "gliding" or build.has("COSTSEND")) and (dearer or end_before is not None):
        # Noncombat multiples and other adders cost no END at combat speed.
        points = build.row.price.of(item)
        if item.says("ADD_MODIFIERS_TO_BASE", "yes"):
            points, end_before = points + build.row.price.rate(item) * before / build.row.price.per, 0
        usual = end_for(before, 5 * one_hex(draft.edition)) if end_before is None else end_before
        table["end"] = usual + usage.end_cost(draft, build, points)


def _name(build: Build) -> str:
    return build.item.kind.lower()


def _is_counted(build: Build) -> bool:
    return usage.is_steady(build) and not (_name(build) in _DEFENSIVE and defenses.is_partial(build))


def _figuring(draft: Draft, more: Mapping[str, int] = {}) -> dict[str, int]:
    """The primary characteristics, as far as figured ones are worked out from them."""
    values = {name: 10 + more.get(name, 0) for name in PRIMARY}
    for build in draft.builds:
        if _name(build) in values and _is_counted(build) and not build.take("NOFIGURED"):
            values[_name(build)] += build.item.levels
    return values


def _switched(draft: Draft, build: Build, name: str) -> None:
    item, changes = build.item, {name: build.item.levels}
    if not build.take("NOFIGURED"):
        before, after = (complete(_figuring(draft, more), draft.edition) for more in ({}, changes))
        changes |= {each: after[each] - before[each] for each in FIGURED if after[each] != before[each]}
    values = {"power": "characteristics", "changes": [f"{each} {by:+}" for each, by in changes.items()]}
    label = f"{item.kind} {item.levels:+}" if item.label == item["ALIAS"] else item.label
    upkeep, why_off = usage.upkeep(draft, build), usage.why_off(build)
    table = usage.enter(draft, build, "powers", label, values | upkeep)
    lasting = bool(build.take("PERSISTENT", "INHERENT")) or not (upkeep["end"] or build.take("NONPERSISTENT"))
    table |= {"end": upkeep["end"], "on": not why_off, "persistent": lasting}
    defenses.tell_start(draft, table, why_off)


def _own_modifiers(draft: Draft, build: Build, name: str) -> None:
    item = build.item
    whole = item.says("ADD_MODIFIERS_TO_BASE", "yes")
    build.take("NOFIGURED")
    build.take("PERSISTENT", "INHERENT")
    if item.says("AFFECTS_PRIMARY", "no") and item.levels:
        draft.note(f"{item.kind} {item.levels:+} is counted, although Hero Designer shows it as a second total.")
    if name in ("pd", "ed"):
        defenses.toughen(draft, build)
        if build.take("RESISTANT"):
            defenses.make_resistant(draft, name, draft.table[name] if whole else item.levels)
    if name == "str":
        share = draft.table["str"] if whole else item.levels
        _strength_end(draft, build, share)
        attacks.read_strength(draft, build, share)


def _strength_end(draft: Draft, build: Build, share: int) -> None:
    """The sheet has one price for all his STR, so it takes that of the greater part."""
    if (reduced := build.has("REDUCEDEND")) and 2 * share >= draft.table["str"]:
        build.play(reduced)
        draft.table["str_end"] = "zero" if reduced.option == "ZERO" else "half"
        if rest := draft.table["str"] - share:
            build.show(f"his other {rest} STR costs END as usual")
