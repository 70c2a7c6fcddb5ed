"""Putting what is not played before the GM, and counting how much is."""

from collections.abc import Iterable, Sequence
from textwrap import shorten

from phasekeeper.rosters.fields import Values
from phasekeeper.rosters.hdc.build import Build
from phasekeeper.rosters.hdc.defenses import LOCATIONS
from phasekeeper.rosters.hdc.draft import Draft
from phasekeeper.rosters.hdc.tree import Item
from phasekeeper.rosters.hdc.usage import add_framework
from phasekeeper.rosters.hdc.wording import clipped, packed, told
from phasekeeper.rosters.summary import Tally

_SHORT_NOTE = 80
_ACCESSIBLE = ("OAF", "IAF")
_STORY = ("PHYSICALLIMITATION", "ACCIDENTALCHANGE", "DEPENDENCE")  # shown in case they matter, but not purchases


def report(draft: Draft, pools: Iterable[Item]) -> Tally:
    """A remark goes beside its attack, defence or power. Any other goes on the card."""
    _foci(draft)
    left = {
        build: build.left_to_gm() + _in_spite(build) + _players_note(build)
        for build in draft.builds
        if build.bears or build.entry
    }
    for entry in {id(build.entry): build.entry for build in left if build.entry}.values():
        _note(draft, entry, [remark for build, remarks in left.items() if build.entry is entry for remark in remarks])
    shared: dict[str, list[str]] = {}  # the purchases that each remark is about
    for build, remarks in left.items():
        if not build.entry and not build.played:
            _on_card(draft, _title(build), remarks)
        for remark in remarks if build.played and not build.entry else ():
            shared.setdefault(remark, []).append(_title(build))
    for remark, titles in shared.items():
        _on_card(draft, *((f"{remark}, on", titles) if titles[1:] else (titles[0], [remark])))
    used, empty = [], []
    for pool in pools:
        if pool in draft.frameworks:
            used.append(pool.label)
        else:
            empty.append(pool.label)
            table = add_framework(draft, pool)  # for the powers that the GM gives it in play
            limits = [told(each) for each in pool.tagged("MODIFIER") if pool.hands_down(each)]
            _on_card(draft, f"{table['name']}, {table['points']} points with no powers", limits)
    counted = [build for build in left if _is_purchase(build)]
    return Tally(
        whole=(*(_title(each) for each in counted if each.played and not left[each]), *used),
        partly=tuple(_title(each) for each in counted if each.played and left[each]),
        unplayed=(*(_title(each) for each in counted if not each.played), *empty),
    )


def _note(draft: Draft, entry: Values, remarks: Sequence[str]) -> None:
    """What one note has no room for goes on the card."""
    for text in packed("", remarks):
        if entry.setdefault("note", text) != text:
            _on_card(draft, entry["name"], text.split("; "))


def _on_card(draft: Draft, title: str, remarks: Sequence[str]) -> None:
    draft.extend("unplayed", packed(f"{title}: ", remarks) if remarks else [clipped(title)])


def _is_purchase(build: Build) -> bool:
    """Everyone has characteristics, so they count only where they were bought as powers."""
    return build.bears and build.item.section != "CHARACTERISTICS" and build.item.kind not in _STORY


def _title(build: Build) -> str:
    item = build.item
    if build.key in ("characteristics", "movement") and item.label == (item["ALIAS"] or item.label):
        return f"{item['ALIAS'] or item.kind} {item.levels:+}"
    what = item["ALIAS"] or item.label if build.key == "danger sense" else told(item)
    return item.label if build.played and item["NAME"] else what if item.label in what else f"{item.label}, {what}"


def _in_spite(build: Build) -> list[str]:
    slot = build.item.framework
    return [f"a slot of {slot.label}, but always on"] if slot and build.played and not build.entry else []


def _players_note(build: Build) -> list[str]:
    """A short one is likely to be a rule, and a long one a description. A custom power has nothing else."""
    text = build.item.notes
    if build.item.kind == "CUSTOMPOWER":
        return [shorten(text, 2 * _SHORT_NOTE, placeholder=" …")] if text else []
    text = LOCATIONS.sub("", text) if build.entry and "locations" in build.entry else text
    return [text] if len(text := text.strip("() ,.;")) in range(1, _SHORT_NOTE) else []


def _foci(draft: Draft) -> None:
    """A Focus matters when someone tries to take it, so it is on the card and not beside each blow."""
    held = [
        build.entry["name"] if build.entry else build.item.label
        for build in draft.builds
        if (focus := build.take("FOCUS")) and focus.option in _ACCESSIBLE and build.bears
    ]
    draft.extend("unplayed", packed("Lost with its Focus, to a Disarm or a Grab: ", held))
