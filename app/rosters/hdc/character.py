"""A whole character file, as a combatant's table."""

import re
from collections.abc import Callable
from pathlib import Path

from phasekeeper.domain.hero.levels.purchases import purchase_faults
from phasekeeper.domain.hero.mechanic import BOOK
from phasekeeper.domain.hero.model.options import HEROIC
from phasekeeper.domain.hero.model.sheet import Edition, HeroSheet
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.rosters.document import Guess, typed_in
from phasekeeper.rosters.fields import Values, Where
from phasekeeper.rosters.hdc import attacks, characteristics, defenses, levels, martial, powers, skills, usage
from phasekeeper.rosters.hdc.build import Build
from phasekeeper.rosters.hdc.corrections import AS_BOUGHT, Corrections
from phasekeeper.rosters.hdc.coverage import UNKNOWN
from phasekeeper.rosters.hdc.draft import Draft
from phasekeeper.rosters.hdc.report import report
from phasekeeper.rosters.hdc.tree import FRAMEWORKS, Item, parse, purchases
from phasekeeper.rosters.hdc.wording import clipped
from phasekeeper.rosters.hero import keys
from phasekeeper.rosters.limits import MOST_ITEMS
from phasekeeper.rosters.summary import Tallied, Tally

# By the key in a purchase's row. Each may name what those before it have put on the sheet.
READERS: dict[str, Callable[[Draft, Build], None]] = {
    "skills": skills.read,
    "perception": powers.read_perception,
    "danger sense": powers.read_danger_sense,
    "reserves": powers.read_reserve,
    "attacks": attacks.read,
    "characteristics": characteristics.read,
    "naked advantages": attacks.read_naked,
    "movement": characteristics.read_movement,
    "defenses": defenses.read,
    "automaton": defenses.read_automaton,
    "lack_of_weakness": defenses.read_lack_of_weakness,
    "vulnerabilities": defenses.read_vulnerability,
    "susceptibilities": defenses.read_susceptibility,
    "powers": powers.read,
    "immune": powers.read_life_support,
    "luck": powers.read_luck,
    "senses": powers.read_sense,
    "maneuvers": martial.read,
    "martial_with": martial.read_elements,
    "levels": levels.read,
    "penalty_levels": levels.read_penalty_levels,
    "reflexes": skills.read_reflexes,
    "defense_maneuver": skills.read_defense_maneuver,
    "rapid_attack": skills.read_rapid_attack,
    "two_weapon_fighting": skills.read_two_weapon_fighting,
    "extra_damage": skills.read_extra_damage,
    "find_weakness": skills.read_find_weakness,
}

_SECTIONS = ("CHARACTERISTICS", "SKILLS", "TALENTS", "MARTIALARTS", "POWERS", "EQUIPMENT", "DISADVANTAGES")
_THINGS = re.compile(r"(?:^|\W)(vehicle|base|computer|ai)(?:6e)?\.hdt$", re.IGNORECASE)
_HEROIC = re.compile(r"(?<!super)heroic|normal", re.IGNORECASE)
_PLAIN_ARMOR = {"name", "rpd", "red", "hardened", "impenetrable", "conscious", "active_points", "tags"}


def read(text: str, path: Path) -> Tallied:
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
    tally = _read_purchases(draft, root, path.name, automaton="automaton" in template.casefold())

    rules, corrections = f"hero{edition}", Corrections(path, {k: v for k, v in draft.table.items() if v != []})
    table, corrected = corrections.applied()
    guesses = tuple(_guesses(draft, table, corrections))
    campaign = ["Made for a Heroic campaign: the fight should have the option `heroic`."] if heroic else []
    own = table.get("notes", [])  # the GM's, from the corrections
    notes = [
        *map(str, own if isinstance(own, list) else [own]),
        *campaign,
        *(each.note for each in guesses),
        *_allow_illegal(table, rules),
        *corrected,
        *draft.notes,
    ]
    table["notes"] = [*dict.fromkeys(map(clipped, notes))][:MOST_ITEMS]
    typed = typed_in(table)

    def locate(where: Where) -> str:
        files = f"{path.name} with {corrections.path.name}" if corrections.kept else path.name
        return f"{files}, {typed.locate(where)}" if where[3:] else files

    return Tallied(
        path.name,
        {"rules": rules, "combatant": [table]},
        locate,
        options=(HEROIC,) if heroic else (),
        guesses=guesses,
        correct=corrections.keep,
        tally=tally,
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


def _read_purchases(draft: Draft, root: Item, name: str, *, automaton: bool) -> Tally:
    items = [item for section in _SECTIONS for item in purchases(root.child(section))]
    if len(items) > MOST_ITEMS:
        raise BadInput(f"{name} has {len(items)} purchases. A character has at most {MOST_ITEMS}.")
    draft.note_all("Not carried, and left out", (item.label for item in items if not item.carried))
    draft.builds = [Build(item, draft.edition) for item in items if item.carried]
    characteristics.add_up(draft, automaton=automaton)
    characteristics.add_natural_movement(draft)
    for key, reader in READERS.items():
        for build in [each for each in draft.builds if each.key == key]:
            reader(draft, build)
    usage.link(draft)
    usage.sort_tags(draft)
    attacks.put_in_order(draft)
    worn = [each["name"] for each in draft.table.get("defenses", ()) if each.keys() <= _PLAIN_ARMOR]
    draft.note_all("These defences add up", worn if worn[1:] else ())
    if any("locations" in each for each in draft.table.get("defenses", ())):
        draft.note("Without the option `hit-locations`, sectional armour counts only if it covers the chest.")
    containers = [item for section in _SECTIONS for item in root.child(section).children]
    return report(draft, (item for item in containers if item.tag in FRAMEWORKS and item.carried))


def _guesses(draft: Draft, table: Values, corrections: Corrections) -> list[Guess]:
    own = [name for _, name in (*draft.attacks, *draft.maneuvers, *draft.deflections)]
    tags = [tag for attack in draft.table.get("attacks", ()) for tag in attack.get("tags", ())]
    standard = [name for name, maneuver in BOOK[draft.edition].items() if not maneuver.martial]
    choices = tuple(dict.fromkeys((*own, *tags, "Punch", *(["martial"] if draft.maneuvers else []), *standard)))
    guesses = []
    for (key, name), clue in draft.guesses.items():
        if not (level := next((each for each in table.get(key, ()) if each.get("name") == name), None)):
            continue
        given = level.get("with", ())
        covers = tuple(str(each) for each in (given if isinstance(given, list) else [given]) if each != UNKNOWN)
        what = name if key == "extra_damage" else f"Level {name}"
        if settled := corrections.gives(key, name, "with"):
            note = f"{what} covers {', '.join(covers)}, as corrected."
        elif clue:
            note = f"{what}: guessed from {clue} to cover {', '.join(covers)}."
        else:
            note = f"{what} covers nothing yet: the file does not tell what it is for."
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
