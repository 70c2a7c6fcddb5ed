"""Skill Levels of every kind, and the Skills and Talents that the engine plays."""

import re

from phasekeeper.domain.hero.levels.purchases import OVERALL_COST
from phasekeeper.domain.hero.model.characteristics import skill_roll
from phasekeeper.domain.hero.model.sheet import KINDS, Edition
from phasekeeper.rosters.fields import Values
from phasekeeper.rosters.hdc.coverage import UNKNOWN, guess, own_words
from phasekeeper.rosters.hdc.draft import Draft, clipped
from phasekeeper.rosters.hdc.modifiers import QUIET, told
from phasekeeper.rosters.hdc.tree import FRAMEWORKS, Item

# Each kind's price, and what it covers. None is for the file's clues to tell.
_Kinds = dict[str, tuple[int, list[str] | None]]
_COMBAT: dict[Edition, _Kinds] = {
    5: {
        "SINGLESINGLE": (1, None),
        "SINGLE": (2, None),
        "SINGLESTRIKE": (2, None),
        "STRIKE": (3, ["Strike"]),
        "TIGHT": (3, None),
        "MARTIAL": (3, ["martial"]),
        "MAGIC": (3, None),
        "BROAD": (4, None),
        "HTHDCV": (4, ["hth"]),
        "DECV": (4, ["decv"]),
        "TWOOCV": (4, ["hth", "ranged"]),
        "TWODCV": (4, ["hth", "ranged"]),
        "HTH": (5, ["hth"]),
        "RANGED": (5, ["ranged"]),
        "MENTAL": (5, ["mental"]),
        "DCV": (5, ["dcv"]),
        "HTHRANGED": (6, ["hth", "ranged"]),
        "HTHMENTAL": (6, ["hth", "mental"]),
        "MENTALRANGED": (6, ["ranged", "mental"]),
        "ALL": (8, []),
    },
    6: {
        "SINGLE": (2, None),
        "TIGHT": (3, None),
        "BROAD": (5, None),
        "HTH": (8, ["hth"]),
        "RANGED": (8, ["ranged"]),
        "ALL": (10, []),
    },
}
_MENTAL: _Kinds = {"SINGLE": (1, None), "TIGHT": (3, None), "BROAD": (6, ["mental"])}
_ONE_USE = {"HTHDCV": "dcv", "TWODCV": "dcv", "TWOOCV": "ocv"}
_PENALTIES = {
    "range": r"range\b|rmod",
    "location": "location|placed|targeting",
    "block": "block",
    "off hand": "off.?hand",
    "unfamiliar": "familiar",
    "cover": "cover|conceal",
    "size": "size",
    "grabbed": "grabbed",
}
_LOWER_DCV = ("armor", "encumbrance", "footing", "underwater", "grabbed")
_ASSIGNED = ("COMBAT_LEVELS", "MENTAL_COMBAT_LEVELS", "SKILL_LEVELS")
_GRADES = ("ONE", "TWO", "THREE", "FOUR")


def take(draft: Draft, item: Item) -> bool:
    if not item.carried or not _take(draft, item):
        return False
    if item.kind not in _ASSIGNED:
        limits = (told(each) for each in item.modifiers if each.kind not in QUIET)
        slots = (f"a slot of {owner.label}" for owner in item.owners if owner.tag in FRAMEWORKS)
        draft.note_all(f"{item.label} is always on, in spite of", (*slots, *limits))
    return True


def _take(draft: Draft, item: Item) -> bool:
    match item.kind:
        case "COMBAT_LEVELS":
            return _combat_levels(draft, item, _COMBAT[draft.edition])
        case "MENTAL_COMBAT_LEVELS":
            return _combat_levels(draft, item, _MENTAL)
        case "SKILL_LEVELS" if item.option == "OVERALL":
            return _combat_levels(draft, item, {"OVERALL": (OVERALL_COST[draft.edition], [])})
        case "PENALTY_SKILL_LEVELS" | "RSL" if item.levels > 0:
            _penalty_levels(draft, item)
        case "LIGHTNING_REFLEXES_ALL" | "LIGHTNING_REFLEXES_SINGLE" if item.levels > 0:
            _reflexes(draft, item)
        case "DEFENSE_MANEUVER" if item.option in _GRADES:
            grade = _GRADES.index(item.option) + 1
            draft.table["defense_maneuver"] = max(grade, draft.table.get("defense_maneuver", 0))
        case "BREAKFALL":
            roll = skill_roll(draft.table["dex"]) + max(item.levels, 0)
            draft.table["breakfall"] = (
                8 if item.says("FAMILIARITY", "yes") else 10 if item.says("PROFICIENCY", "yes") else roll
            )
        case kind if kind.startswith(("RAPID_ATTACK", "TWO_WEAPON_FIGHTING")):
            draft.table[kind.lower().removesuffix("_hth").removesuffix("_ranged")] = True
            if draft.edition == 5:
                draft.note(f"{item.label} counts for both HTH and Ranged attacks.")
        case _:
            return False
    return True


def _combat_levels(draft: Draft, item: Item, kinds: _Kinds) -> bool:
    if item.option not in kinds or item.levels < 1:
        return False
    cost, covers = kinds[item.option]
    clue = None
    if covers is None:
        covers, clue = guess(draft, item, single=item.option.startswith("SINGLE"))
    elif item.option in _ONE_USE:
        named: list[str] = [
            kind for kind in KINDS if kind in item["OPTION_ALIAS"].casefold().replace("hand-to-hand", "hth")
        ]
        covers, clue = (named, None) if len(named) == len(covers) else (covers, "what is usual")
    limits = [told(each) for each in item.modifiers if each.number("BASECOST") < 0]
    values = {
        "count": item.levels,
        "cost": cost,
        "with": covers,
        "only": _ONE_USE.get(item.option),
        "limitation": clipped(", ".join(limits)),
    }
    name = _add(draft, "levels", item, values, clue)
    if slot := next((owner for owner in item.owners if owner.tag in FRAMEWORKS), None):
        draft.note(f"Level {name} is a slot of {slot.label}, but can be assigned at any time.")
    return True


def _penalty_levels(draft: Draft, item: Item) -> None:
    words = "range" if item.kind == "RSL" else " ".join((item["INPUT"], item["OPTION_ALIAS"], item["NAME"])).casefold()
    values: Values = {"count": item.levels, "group": item.option in ("TIGHT", "THREE", "GROUPDCV") or None}
    if item.option.endswith("DCV"):
        causes = [cause for cause in _LOWER_DCV if cause in words]
        name = _add(draft, "penalty_levels", item, values | {"against": "dcv", "with": causes}, None)
        draft.note(f"{name} cancels a DCV penalty whose label holds {' or '.join(causes) or 'that name'}.")
        return
    against = next((penalty for penalty, signs in _PENALTIES.items() if re.search(signs, words)), "other")
    covers, clue = guess(draft, item, single=item.option == "SINGLE") if item.option != "ALL" else ([], None)
    name = _add(draft, "penalty_levels", item, values | {"against": against, "with": covers}, clue)
    if against == "other":
        draft.note(f'{name} cancels "{item["INPUT"] or item["OPTION_ALIAS"]}", which is left to the GM.')


def _reflexes(draft: Draft, item: Item) -> None:
    scope = item.option or item.kind.rpartition("_")[2]
    if scope == "ALL":
        draft.increase("lightning_reflexes", item.levels)
        return
    covers = [scope[3:].lower()]
    if scope not in ("ALLHTH", "ALLRANGED"):
        covers, clue = guess(draft, item, single=scope == "SINGLE")
        outcome = f"guessed from {clue} to be for {', '.join(covers)}" if clue else "for an action that is not named"
        draft.note(f"Lightning Reflexes +{item.levels} is {outcome}.")
    draft.table.setdefault("reflexes", []).append({"bonus": item.levels, "with": covers})


def _add(draft: Draft, key: str, item: Item, values: Values, clue: str | None) -> str:
    """A level that has no name is called after what it is for, which is how players speak of it."""
    named = item["NAME"] or (item.label != item["ALIAS"] and item.label)
    words = item["INPUT"] if key == "penalty_levels" else own_words(item["OPTION_ALIAS"])
    plain = re.sub(r"^(with )?(any |an? )?", "", item["OPTION_ALIAS"])
    label = named or words or (plain.title() if len(plain) < 30 else "") or item.label
    name: str = draft.add(key, label[:1].upper() + label[1:], values)["name"]
    if clue is not None or values["with"] == [UNKNOWN]:
        draft.guesses[key, name] = clue or ""
    return name
