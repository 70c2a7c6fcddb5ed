"""Skills with a roll, and the Skills and Talents that change an attack without being levels."""

from phasekeeper.domain.hero.model.characteristics import skill_roll
from phasekeeper.rosters.hdc import usage
from phasekeeper.rosters.hdc.build import Build
from phasekeeper.rosters.hdc.coverage import UNKNOWN, guess, own_words
from phasekeeper.rosters.hdc.draft import Draft
from phasekeeper.rosters.hdc.wording import as_name

_GENERAL_ROLL = 11
_OF_A_SUBJECT = ("KNOWLEDGE_SKILL", "PROFESSIONAL_SKILL", "SCIENCE_SKILL", "POWERSKILL", "SPELL", "CUSTOMSKILL")
_GRADES = ("ONE", "TWO", "THREE", "FOUR")


def read(draft: Draft, build: Build) -> None:
    item = build.item
    base = (item["CHARACTERISTIC"] or str(build.value)).lower()
    roll = (skill_roll(draft.table[base]) if isinstance(draft.table.get(base), int) else _GENERAL_ROLL) + item.levels
    roll = 8 if item.says("FAMILIARITY", "yes") else 10 if item.says("PROFICIENCY", "yes") else roll
    if item.kind == "CUSTOMSKILL":
        roll = int(item.number("ROLL"))
    if item.says("LEVELSONLY", "yes") or not 0 < roll < 100:
        return
    table = draft.add("skills", _name(build), {"roll": roll})
    draft.skills.append((item, table["name"]))
    if item.kind == "BREAKFALL":
        draft.table["breakfall"] = max(roll, 3)
    build.played = True


def read_two_weapon_fighting(draft: Draft, build: Build) -> None:
    draft.table[build.key] = build.played = True
    if draft.edition == 5:
        draft.note(f"{build.item.label} counts for both HTH and Ranged attacks.")


def read_rapid_attack(draft: Draft, build: Build) -> None:
    """5th Edition has a skill for each kind of combat, and 6th Edition a Limitation."""
    limit = build.take("HTHONLY", "RANGEDONLY")
    named = limit.kind if limit else build.item.kind if draft.edition == 5 else ""
    kind = next((each for each in ("hth", "ranged") if each.upper() in named), None)
    earlier = draft.table.pop("rapid_attack_with", None)
    if kind and (earlier == kind or build.key not in draft.table):
        draft.table["rapid_attack_with"] = kind
    draft.table[build.key] = build.played = True


def read_defense_maneuver(draft: Draft, build: Build) -> None:
    if build.item.option in _GRADES:
        draft.table[build.key] = max(_GRADES.index(build.item.option) + 1, draft.table.get(build.key, 0))
        build.played = True


def read_reflexes(draft: Draft, build: Build) -> None:
    item = build.item
    scope = item.option or item.kind.rpartition("_")[2]
    build.played = build.bears = item.levels > 0
    if scope == "ALL" or not build.played:
        draft.increase("lightning_reflexes", max(item.levels, 0))
        return
    covers = [scope[3:].lower()]
    if scope not in ("ALLHTH", "ALLRANGED"):
        covers, clue = guess(draft, item, single=scope == "SINGLE")
        outcome = f"guessed from {clue} to be for {', '.join(covers)}" if clue else "for an action that is not named"
        draft.note(f"Lightning Reflexes +{item.levels} is {outcome}.")
    draft.table.setdefault("reflexes", []).append({"bonus": item.levels, "with": covers})


def read_extra_damage(draft: Draft, build: Build) -> None:
    """Weapon Master is for some weapons. Deadly Blow is for some circumstances, which only the table can tell."""
    item, words = build.item, own_words(build.item["OPTION_ALIAS"]).strip("[]")
    label = item["NAME"] or item["ALIAS"].partition(":")[0] or item.label
    kinds = [kind for kind in ("hth", "ranged") if kind in f"{item.option} {words}".casefold()]
    values = {"dc": min(3 * max(item.levels, 1), 100), "with": kinds}
    links = [each for each in item.tagged("ADDER") if each.kind == "GENERIC_OBJECT" and build.play(each)]
    if item.kind == "DEADLYBLOW":
        always = item.option == "ANY" and draft.edition == 5  # in 6th Edition that stands for broad circumstances
        values |= {"killing": True, "when": "" if always else words or "its circumstances"}
        if always:  # but only with a weapon
            values["with"] = _attacks(draft, (*kinds, "hth")[0], killing=True) or [UNKNOWN]
    elif kinds and not links:
        values["killing"] = "normal" not in words.casefold()
        if not values["killing"]:
            values["with"] = _attacks(draft, kinds[0], killing=False) or [UNKNOWN]
    if links or (item.kind == "WEAPON_MASTER" and not kinds):
        values["with"], clue = guess(draft, item, single=False)
        name = draft.add(build.key, label, values)["name"]
        draft.guesses[build.key, name] = clue
    else:
        draft.add(build.key, label, values)
    build.played = True


def read_find_weakness(draft: Draft, build: Build) -> None:
    item = build.item
    if build.key in draft.table or usage.why_off(build):
        return
    draft.table[build.key], build.played = min(_GENERAL_ROLL + max(item.levels, 0), 99), True
    if item.option != "ALL":
        covers, clue = guess(draft, item, single=item.option == "SINGLE")
        if clue:
            draft.table["find_weakness_with"] = covers
            draft.note(f"Find Weakness is guessed from {clue} to be for {', '.join(covers)}.")
        else:
            build.show(f"only for {as_name(item['OPTION_ALIAS']) or 'some attacks'}")


def _name(build: Build) -> str:
    """Players give fanciful names to skills that the table knows by their usual ones."""
    item = build.item
    if build.value == "DEX":  # the rules ask for these by name
        return item.kind.replace("_", " ").title()
    subject = item["INPUT"] and f"{item['ALIAS']}: {item['INPUT']}".removeprefix(": ")
    if item.kind in _OF_A_SUBJECT:
        return subject or item.label
    return subject or item["ALIAS"] or item.label


def _attacks(draft: Draft, kind: str, *, killing: bool) -> list[str]:
    attacks = (each for each in draft.table.get("attacks", ()) if each["kind"] == kind and "power" not in each)
    return [each["name"] for each in attacks if "damage" in each and each["damage"].endswith("K") == killing]
