"""A whole character file, as a combatant's table."""

import re
from collections.abc import Sequence
from pathlib import Path

from phasekeeper.domain.hero.levels.purchases import purchase_faults
from phasekeeper.domain.hero.mechanic import BOOK
from phasekeeper.domain.hero.model.options import HEROIC
from phasekeeper.domain.hero.model.sheet import Edition, HeroSheet
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.rosters.document import Document, Guess, typed_in
from phasekeeper.rosters.fields import Values, Where
from phasekeeper.rosters.hdc import attacks, body, levels, martial, powers
from phasekeeper.rosters.hdc.corrections import AS_BOUGHT, Corrections
from phasekeeper.rosters.hdc.coverage import UNKNOWN
from phasekeeper.rosters.hdc.draft import Draft, clipped
from phasekeeper.rosters.hdc.modifiers import told
from phasekeeper.rosters.hdc.tree import FRAMEWORKS, Item, parse, purchases
from phasekeeper.rosters.hero import keys
from phasekeeper.rosters.limits import MOST_ITEMS

_BOUGHT = ("SKILLS", "TALENTS", "MARTIALARTS", "POWERS", "EQUIPMENT")
_THINGS = re.compile(r"(?:^|\W)(vehicle|base|computer|ai)(?:6e)?\.hdt$", re.IGNORECASE)
_HEROIC = re.compile(r"(?<!super)heroic|normal", re.IGNORECASE)
_FIGHTING_SKILLS = re.compile("LEVELS|AUTOFIRE|FAST_DRAW|FEINT|TEAMWORK|WEAPON_FAMILIARITY|DEFENSE_MANEUVER")
_WEAKNESSES = ("VULNERABILITY", "SUSCEPTIBILITY", "ENRAGED")


def read(text: str, path: Path) -> Document:
    root = parse(text, path.name)
    template = root["TEMPLATE"] or root.child("BASIC_CONFIGURATION")["TEMPLATE"] or root.child("TEMPLATE")["EXTENDS"]
    # A custom template is a path on the player's computer, so no more than its last part is ever looked at.
    template = re.split(r"[\\/]", template)[-1]
    if thing := _THINGS.search(template):
        raise BadInput(f"{path.name} is a {thing[1].lower()}, which has no STUN and cannot fight as a character.")
    edition = _edition(root, template, path.name)
    draft = Draft(_name(root, path), edition, max(int(root.child("RULES").number("APPEREND")), 0) or 10)
    heroic = bool(_HEROIC.search(template)) or root.child("RULES")["STRAPPEREND"] == "5"
    if not root.child("CHARACTER_INFO")["CHARACTER_NAME"]:
        draft.note("The character has no name in the file.")
    _take_all(draft, root, path.name)

    rules, corrections = f"hero{edition}", Corrections(path, {k: v for k, v in draft.table.items() if v != []})
    table, stale = corrections.applied()
    guesses = tuple(_guesses(draft, table, corrections))
    campaign = ["Made for a Heroic campaign: the fight should have the option `heroic`."] if heroic else []
    own = table.get("notes", [])  # the GM's, from the corrections
    notes = [
        *map(str, own if isinstance(own, list) else [own]),
        *campaign,
        *(each.note for each in guesses),
        *_allow_illegal(table, rules),
        *stale,
        *draft.notes,
    ]
    table["notes"] = [*dict.fromkeys(map(clipped, notes))][:MOST_ITEMS]
    typed = typed_in(table)

    def locate(where: Where) -> str:
        files = f"{path.name} with {corrections.path.name}" if corrections.kept else path.name
        return f"{files}, {typed.locate(where)}" if where[3:] else files

    return Document(
        path.name,
        {"rules": rules, "combatant": [table]},
        locate,
        options=(HEROIC,) if heroic else (),
        guesses=guesses,
        correct=corrections.keep,
    )


def _edition(root: Item, template: str, name: str) -> Edition:
    """The root's `version` is that of the format, and is 6.0 in both editions."""
    own = {item.tag for item in root.child("CHARACTERISTICS").children}
    if "6e" in template.casefold() or ("OCV" in own and not template.startswith("builtIn")):
        return 6
    if template.startswith("builtIn") or "COM" in own:
        return 5
    raise BadInput(
        f"{name} does not tell its edition: it names no template, and has neither OCV nor COM. "
        "Save it again in Hero Designer."
    )


def _name(root: Item, path: Path) -> str:
    info = root.child("CHARACTER_INFO")
    # People name files after their players, whose names stay out of logs.
    people = re.findall(r"\w{2,}", f"{info['PLAYER_NAME']} {info['GM']}".casefold())
    stem = "" if any(person in path.stem.casefold() for person in people) else path.stem.strip()
    return info["CHARACTER_NAME"] or info["ALTERNATE_IDENTITIES"] or stem or "Unnamed"


def _take_all(draft: Draft, root: Item, name: str) -> None:
    items = [item for section in _BOUGHT for item in purchases(root.child(section))]
    if len(items) > MOST_ITEMS:
        raise BadInput(f"{name} has {len(items)} purchases. A character has at most {MOST_ITEMS}.")
    taken = body.take_characteristics(draft, root.child("CHARACTERISTICS").children, items)
    left = [item for item in items if item not in taken]
    # Levels come last, since they name the others.
    for take in (attacks.take, body.take_defense, powers.take, martial.take, levels.take):
        left = [item for item in left if not take(draft, item)]
    pools = (owner.label for item, _ in draft.attacks for owner in item.owners if owner.tag in FRAMEWORKS)
    draft.note_all("Which slots fit together is left to the GM", pools)
    worn = [
        each["name"] for each in draft.table.get("defenses", ()) if each.keys() <= {"name", "rpd", "red", "hardened"}
    ]
    draft.note_all("These defences add up", worn if worn[1:] else ())
    _note_skipped(draft, root, left)


def _note_skipped(draft: Draft, root: Item, left: Sequence[Item]) -> None:
    skills = [item for item in left if item.tag in ("SKILL", "ADDER") and not _FIGHTING_SKILLS.search(item.kind)]
    draft.note_all("Skipped", (_titled(item) for item in left if item not in skills))
    flaws = list(purchases(root.child("DISADVANTAGES")))
    weaknesses = [item for item in flaws if item.kind in _WEAKNESSES]
    draft.note_all("Left to the GM", map(told, weaknesses))
    counts = {
        "Skills": len(skills),
        "Perks": len(list(purchases(root.child("PERKS")))),
        "Disadvantages" if draft.edition == 5 else "Complications": len(flaws) - len(weaknesses),
    }
    draft.note_all("Skipped, as no part of a fight", (f"{what} ×{count}" for what, count in counts.items() if count))


def _titled(item: Item) -> str:
    what = item["ALIAS"] + (f" {item['OPTION_ALIAS']}" if "LEVELS" in item.kind else "")
    return f"{item.label} ({what})" if what and item.label not in what else what or item.label


def _guesses(draft: Draft, table: Values, corrections: Corrections) -> list[Guess]:
    own = [name for _, name in (*draft.attacks, *draft.maneuvers)]
    tags = [tag for attack in draft.table.get("attacks", ()) for tag in attack.get("tags", ())]
    standard = [name for name, maneuver in BOOK[draft.edition].items() if not maneuver.martial]
    choices = tuple(dict.fromkeys((*own, *tags, "Punch", *(["martial"] if draft.maneuvers else []), *standard)))
    guesses = []
    for (key, name), clue in draft.guesses.items():
        if not (level := next((each for each in table.get(key, ()) if each.get("name") == name), None)):
            continue
        given = level.get("with", ())
        covers = tuple(str(each) for each in (given if isinstance(given, list) else [given]) if each != UNKNOWN)
        if settled := corrections.gives(key, name, "with"):
            note = f"Level {name} covers {', '.join(covers)}, as corrected."
        elif clue:
            note = f"Level {name}: guessed from {clue} to cover {', '.join(covers)}."
        else:
            note = f"Level {name} covers nothing yet: the file does not tell what it is for."
        kinds = ("hth", "ranged", "mental") if "only" in level else ()
        guesses.append(Guess(key, name, covers, kinds or choices, note, settled))
    return guesses


def _allow_illegal(table: Values, rules: str) -> list[str]:
    """Hero Designer lets players buy what the rules do not. That is for the GM to know, not a reason to refuse."""
    notes = []
    sheet = keys.read([typed_in(table).fields()], rules).sheets[0]
    if isinstance(sheet, HeroSheet) and sheet.levels:
        for level, purchase in zip(table.get("levels", ()), sheet.levels, strict=False):
            for rule, message in () if purchase.allow else purchase_faults(purchase, sheet):
                level["allow"] = AS_BOUGHT
                notes.append(f"Against {rule}, but loaded as bought: {message}")
    return notes
