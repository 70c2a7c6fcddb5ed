"""Skill Levels of every kind."""

import re

from phasekeeper.domain.hero.levels.purchases import OVERALL_COST
from phasekeeper.domain.hero.model.sheet import KINDS, Edition
from phasekeeper.rosters.fields import Values
from phasekeeper.rosters.hdc.build import Build
from phasekeeper.rosters.hdc.coverage import UNKNOWN, guess, own_words
from phasekeeper.rosters.hdc.draft import Draft
from phasekeeper.rosters.hdc.wording import clipped, first_number, told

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
_FIGHTING_ROLLS = re.compile(r"(?i)agility|movement|noncombat|\b(dex|ego|per)\b|breakfall|teamwork|magic|power|spell")


def read(draft: Draft, build: Build) -> None:
    item = build.item
    overall: _Kinds = {"OVERALL": (OVERALL_COST[draft.edition], [])}
    kinds = {"COMBAT_LEVELS": _COMBAT[draft.edition], "MENTAL_COMBAT_LEVELS": _MENTAL}.get(item.kind, overall)
    if item.option in kinds and item.levels > 0:
        _combat_levels(draft, build, *kinds[item.option])
    elif item.kind == "SKILL_LEVELS":
        build.bears = bool(_FIGHTING_ROLLS.search(f"{item.option} {item['OPTION_ALIAS']} {item['NAME']}"))


def read_penalty_levels(draft: Draft, build: Build) -> None:
    item = build.item
    if item.kind == "AMBIDEXTERITY":
        draft.add(build.key, item.label, {"count": first_number(item.option) or 3, "against": "off hand"})
        build.played = True
    elif item.levels > 0:
        _penalty_levels(draft, build)


def _combat_levels(draft: Draft, build: Build, cost: int, covers: list[str] | None) -> None:
    item, clue = build.item, None
    if covers is None:
        covers, clue = guess(draft, item, single=item.option.startswith("SINGLE"))
    elif item.option in _ONE_USE:
        words = item["OPTION_ALIAS"].casefold().replace("hand-to-hand", "hth")
        named: list[str] = [kind for kind in KINDS if kind in words]
        covers, clue = (named, None) if len(named) == len(covers) else (covers, "what is usual")
    limits = [told(each) for each in build.modifiers if each.number("BASECOST") < 0 and build.play(each)]
    values = {
        "count": item.levels,
        "cost": cost,
        "with": covers,
        "only": _ONE_USE.get(item.option),
        "limitation": clipped(", ".join(limits)),
    }
    _add(draft, build, values, clue)


def _penalty_levels(draft: Draft, build: Build) -> None:
    item = build.item
    words = "range" if item.kind == "RSL" else " ".join((item["INPUT"], item["OPTION_ALIAS"], item["NAME"])).casefold()
    values: Values = {"count": item.levels, "group": item.option in ("TIGHT", "THREE", "GROUPDCV") or None}
    if item.option.endswith("DCV"):
        causes = [cause for cause in _LOWER_DCV if cause in words]
        name = _add(draft, build, values | {"against": "dcv", "with": causes}, None)
        draft.note(f"{name} cancels a DCV penalty whose label holds {' or '.join(causes) or 'that name'}.")
        return
    against = next((penalty for penalty, signs in _PENALTIES.items() if re.search(signs, words)), "other")
    covers, clue = guess(draft, item, single=item.option == "SINGLE") if item.option != "ALL" else ([], None)
    _add(draft, build, values | {"against": against, "with": covers}, clue)
    build.played = against != "other"


def _add(draft: Draft, build: Build, values: Values, clue: str | None) -> str:
    """A level that has no name is called after what it is for, which is how players speak of it."""
    item, key, build.played = build.item, build.key, True
    for link in item.tagged("ADDER"):
        build.play(link)
    named = item["NAME"] or (item.label != item["ALIAS"] and item.label)
    words = item["INPUT"] if key == "penalty_levels" else own_words(item["OPTION_ALIAS"])
    plain = re.sub(r"^(with )?(any |an? )?", "", item["OPTION_ALIAS"])
    label = named or words or (plain.title() if len(plain) < 30 else "") or item.label
    name: str = draft.add(key, label[:1].upper() + label[1:], values)["name"]
    if clue is not None or values["with"] == [UNKNOWN]:
        draft.guesses[key, name] = clue or ""
    return name
