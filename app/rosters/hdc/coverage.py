"""Guessing which attacks a narrow level covers, which a file does not say."""

import re

from phasekeeper.domain.hero.mechanic import BOOK
from phasekeeper.rosters.hdc.draft import Draft
from phasekeeper.rosters.hdc.tree import Item
from phasekeeper.rosters.hdc.wording import as_name

MOST_COVERED = 60  # a clue that fits more than a whole martial art is no clue
UNKNOWN = "an unknown attack"  # an empty list would make a penalty level cover everything

# What Hero Designer puts there until the player types something.
_DEFAULT = re.compile(
    r"single (attack|strike|action|mental)|any (strike|three|two)|group of|category of|^magic$|negative|^to offset|^\[",
    re.IGNORECASE,
)


def own_words(text: str) -> str:
    words = re.sub(r"^(\+?[0-9]+ )?(with |w/ ?)?", "", text, flags=re.IGNORECASE)
    return "" if _DEFAULT.search(words) else words


def owner_name(owner: Item) -> str:
    """What a level could call a list, a framework or a compound power."""
    return owner["NAME"] or ("" if owner.kind == "COMPOUNDPOWER" else owner["ALIAS"])


def mentioned(draft: Draft, text: str) -> list[str]:
    """The attacks, groups and maneuvers that a text names."""
    return _mentioned(text, _known(draft))


def guess(draft: Draft, level: Item, *, single: bool) -> tuple[list[str], str]:
    """The names for the level's `with`, and the clue that they come from. With no clue, it covers nothing."""
    known = _known(draft)
    links = [adder["ALIAS"] for adder in level.tagged("ADDER") if adder.kind == "GENERIC_OBJECT"]
    beside = [name for item, name in draft.attacks if level.owner and level.owner in item.owners]
    if beside[1:] and level.owner and (group := as_name(owner_name(level.owner))):
        beside = [group]
    texts = (own_words(level["OPTION_ALIAS"]), own_words(level["NAME"]), level["COMMENTS"], own_words(level["INPUT"]))
    clues = [
        ("its links", [name for link in links for name in _matches(link, known)]),
        ("what it was bought with", beside * bool(level.compound)),
        *((f'"{text}"', _mentioned(text, known)) for text in texts),
        ("what it is listed with", beside),
        ("there being one attack", [name for _, name in draft.attacks] * (len(draft.attacks) == 1 and not texts[0])),
    ]
    for clue, names in clues:
        if 0 < len(set(names)) <= MOST_COVERED:
            return list(dict.fromkeys(names))[: 1 if single else None], clue
    return [UNKNOWN], ""


def _known(draft: Draft) -> dict[str, list[str]]:
    """What each name in the file stands for on the sheet. One's own things come first."""
    known: dict[str, list[str]] = {}
    for item, name in (*draft.attacks, *draft.maneuvers):
        for label in dict.fromkeys((name, item.label, item["DISPLAY"])):
            known.setdefault(_bare(label), []).append(name)
    for item, name in draft.deflections:
        for label in dict.fromkeys((name, item["ALIAS"])):
            known.setdefault(_bare(label), []).append(name)
    for item, _ in draft.attacks:
        for owner in item.owners:
            known.setdefault(_bare(owner_name(owner)), [as_name(owner_name(owner))])
    for item, name in draft.maneuvers:
        for owner in item.owners:
            known.setdefault(_bare(owner_name(owner)), []).append(name)
    for name, maneuver in BOOK[draft.edition].items():
        if not maneuver.martial:
            # Players write Strike for the bare-handed blow. A level with every Strike is a kind of its own.
            known.setdefault(_bare(name), ["Punch" if name == "Strike" else name])
    known.setdefault("punch", ["Punch"])
    known.pop("", None)
    return known


def _mentioned(text: str, known: dict[str, list[str]]) -> list[str]:
    if _bare(text) in known:
        return known[_bare(text)]
    if re.search("martial (art|maneuver)", text, re.IGNORECASE):
        return ["martial"]
    return [name for part in re.split(r"[,;/&]| and | or ", text) for name in _matches(part, known)]


def _matches(words: str, known: dict[str, list[str]]) -> list[str]:
    """Battle Axe finds Bronze Battle Axe, Swords finds Longsword, and BattleAxe +2 finds Battle Axe."""
    if (wanted := _bare(words)) in known:
        return known[wanted]
    wanted = _bare(
        re.sub(r"^ ?(all|any|the) |[+-] ?[0-9]+|\b(OCV|DCV|CSLs?|levels?)\b", "", words, flags=re.IGNORECASE)
    )
    if wanted in known:
        return known[wanted]
    return [name for bare, names in known.items() if len(wanted) > 2 and wanted in bare for name in names]


def _bare(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold()).removesuffix("s")
