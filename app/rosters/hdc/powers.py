"""Constant powers that are switched on."""

import re

from phasekeeper.domain.hero.powers.desolidification import Desolidification
from phasekeeper.rosters.hdc import modifiers
from phasekeeper.rosters.hdc.draft import Draft, as_name
from phasekeeper.rosters.hdc.tree import FRAMEWORKS, Item

# Each XMLID with the power that it is in a roster.
_POWERS = {"DESOLIDIFICATION": Desolidification.name}

_PLAYED = (*modifiers.QUIET, *modifiers.END_MODIFIERS)


def take(draft: Draft, item: Item) -> bool:
    if item.kind not in _POWERS or item.tag != "POWER" or not item.carried:
        return False
    always = bool(item.modifier("ALWAYSON"))
    values = {
        "power": _POWERS[item.kind],
        "tags": [] if item["SFX"] in ("", "Default") else [as_name(item["SFX"])],
        "against": [as_name(each) for each in re.split(r",|;|/|\band\b|\bor\b", item["INPUT"]) if each.strip()],
        "on": always,
        "persistent": always or bool(item.modifier("PERSISTENT", "INHERENT")),
    }
    table = draft.add("powers", item.label, values, [each["name"] for each in draft.table.get("defenses", ())])
    points = modifiers.active_points(item, item.number("BASECOST"), draft.edition)
    table["end"] = modifiers.end_cost(item, points, draft.points_an_end, costs_end=True)
    name, once = table["name"], (costs := item.modifier("COSTSEND")) and costs.option == "ACTIVATE"
    unplayed = [each for each in item.modifiers if each.kind not in _PLAYED or (once and each is costs)]
    draft.note(f"{name} starts {'on' if always else 'off'}. Use `switch` to turn it {'off' if always else 'on'}.")
    if against := table.get("against"):
        draft.note(f"{name} is no help against an attack that is named or tagged {' or '.join(against)}.")
    draft.note_all(f"{name}, left to the GM", map(modifiers.told, (*unplayed, *item.tagged("ADDER"))))
    draft.note_all("Which slots fit together is left to the GM", (x.label for x in item.owners if x.tag in FRAMEWORKS))
    return True
