"""Powers that are switched on, END Reserves, Life Support and senses."""

from phasekeeper.domain.hero.model.abilities import Limits
from phasekeeper.domain.hero.model.characteristics import skill_roll
from phasekeeper.domain.hero.model.sheet import DANGER_SKILL
from phasekeeper.domain.hero.powers.damage_shield import OFFENSIVE
from phasekeeper.rosters.fields import Values
from phasekeeper.rosters.hdc import defenses, effects, usage
from phasekeeper.rosters.hdc.build import Build
from phasekeeper.rosters.hdc.draft import Draft
from phasekeeper.rosters.hdc.wording import listed_in, sense_group, time_of, told, typed

_SIZES = ("LARGE", "ENORMOUS", "HUGE", "GIGANTIC", "GARGANTUAN", "COLOSSAL")
# These are on, unless that costs something.
_READY = ("nightvision", "regeneration", "absorption", "deflection", "reflection", "damage shield")
_KEPT_ON = (*Limits.__struct_fields__, "activation", "charges", "pool")


def read(draft: Draft, build: Build) -> None:
    item, power = build.item, str(build.value)
    if build.played:  # as the reach of a weapon
        return
    match power:
        case "other":
            build.bears = not build.has("ONLYTOCREATELIGHT")
            if build.bears:
                add_other(draft, build)
        case "regeneration":
            _add(draft, build, power, {"levels": max(item.levels, 1), "every": time_of(item)} | _unmended(build))
        case "desolidification":
            _add(draft, build, power, {"against": listed_in(item["INPUT"])})
        case "invisibility":
            _add(draft, build, power, {"affects": effects.senses(build)})
        case "absorption":
            _add(draft, build, power, _absorption(draft, build))
        case "nightvision":
            _nightvision(draft, build)
        case "deflection":
            _deflection(draft, build)
        case "growth" if item.option in _SIZES:
            _add(draft, build, power, {"levels": 1 + _SIZES.index(item.option)})
        case "density":
            _add(draft, build, power, {"levels": max(item.levels, 1), "changes": _density(build)})
        case _:
            _add(draft, build, power, {"levels": max(item.levels, 1)})


def add_other(draft: Draft, build: Build) -> None:
    """Its END and its slot can be played even if its effect cannot."""
    lasts = not build.item.says("DURATION", "instant")
    if lasts and (usage.end_cost(draft, build) or build.item.framework):
        build.show(f"its effect: {told(build.item)}")
        _add(draft, build, "other", {})
        build.played = False


def read_regeneration(draft: Draft, build: Build) -> None:
    """5th Edition builds it as a Healing of himself, with a BODY for each die."""
    build.take("SELFONLY")
    _add(draft, build, "regeneration", {"levels": max(build.item.levels, 1)} | _unmended(build))


def add_damage_shield(draft: Draft, build: Build, attack: Values) -> None:
    """The attack gives the damage. What it takes to keep it up belongs to the power."""
    keeping = {key: attack.pop(key) for key in _KEPT_ON if key in attack}
    keeping |= usage.continuing(build) if "charges" in keeping else {}
    if attack.get("area") == "surface":
        attack.pop("area"), attack.pop("area_size", None)
        attack["advantages"].remove("area")
    if "constant" in attack.get("advantages", ()):
        attack["advantages"].remove("constant")
    if (shield := build.has("DAMAGESHIELD")) and build.take_adder("OFFENSIVE", of=shield):
        attack.setdefault("advantages", []).append(OFFENSIVE)
    upkeep, why_off = usage.upkeep(draft, build), usage.why_off(build)
    values = {"power": "damage shield", "attack": attack["name"], "active_points": build.active_points}
    table = draft.add("powers", attack["name"], values | keeping | upkeep)
    table |= {key: value for key, value in keeping.items() if value == 0}
    _start(draft, build, table, upkeep["end"], why_off)


def read_reserve(draft: Draft, build: Build) -> None:
    item = build.item
    recovery = next((each for each in item.children if each.kind == "ENDURANCERESERVEREC"), None)
    limits = [each for each in recovery.tagged("MODIFIER") if each.number("BASECOST") < 0] if recovery else []
    limits = [each for each in limits if each.kind != "FOCUS"]
    for limit in limits:
        build.show(f"REC {recovery.levels if recovery else 0}, with {told(limit)}")
    table = draft.add("reserves", item.label, {"rec": recovery and not limits and max(recovery.levels, 0)})
    table["end"] = max(item.levels, 0)
    build.entry, build.played = table, True
    if not any(each.item.says("USE_END_RESERVE", "yes") for each in draft.builds):
        draft.note(f"Nothing in the file is marked as drawing on {table['name']}. Give an attack's `reserve` for that.")


def read_life_support(draft: Draft, build: Build) -> None:
    immune = build.tabled(["immune"]).get("immune", [])
    build.bears = bool(immune or build.left_to_gm())
    if not immune:
        add_other(draft, build)
    elif usage.is_steady(build):
        draft.extend("immune", immune)
        build.played = True
    else:
        defenses.add(draft, build, {"immune": immune}, why_off="it costs END" * bool(usage.end_cost(draft, build)))


def read_luck(draft: Draft, build: Build) -> None:
    """Dice that he has only at times count too, and the card says when that is."""
    key = str(build.value)
    if build.item.levels > 0 and not build.item.framework:
        draft.table[key], build.played = min(draft.table.get(key, 0) + build.item.levels, 99), True


def read_sense(draft: Draft, build: Build) -> None:
    """Only a Targeting Sense changes a number: it finds a foe when sight does not."""
    item = build.item
    if item.kind == "DETECT" and not (build.take_adder("TARGETINGSENSE") or build.has("TARGETINGSENSE")):
        build.bears = False
    elif usage.is_steady(build):
        normal = next((each for each in ("hearing", "smell", "touch") if each.upper() in item.option), "unusual")
        group = str(build.value or sense_group(item.option) or normal)
        draft.extend("senses", [group] if group != "sight" else [])
        build.played = True
    else:
        add_other(draft, build)


def read_perception(draft: Draft, build: Build) -> None:
    item = build.item
    if usage.why_off(build):
        return
    name = "PER" if item.option in ("", "ALL") else f"PER ({sense_group(item.option) or item['OPTION_ALIAS']})"
    skills = {each["name"]: each for each in draft.table.get("skills", ())}
    skill = skills.get(name) or draft.add("skills", name, {"roll": _perception(draft)})
    for each in [one for key, one in skills.items() if key.startswith("PER (")] if name == "PER" else []:
        each["roll"] += item.levels
    skill["roll"] += item.levels
    build.played = True


def read_danger_sense(draft: Draft, build: Build) -> None:
    draft.add("skills", DANGER_SKILL, {"roll": _perception(draft) + build.item.levels})
    if build.take_adder("TARGETING_SENSE"):
        draft.extend("senses", ["unusual"])
    wider = build.item.adder("SENSITIVITY")
    draft.table["danger_sense"] = "out of combat" if wider and wider.number("BASECOST") > 0 else "in combat"
    if not build.item.adder("SENSE"):
        build.show("it takes a Half Phase to use")
    build.played = True


def _perception(draft: Draft) -> int:
    own = (each["roll"] for each in draft.table.get("skills", ()) if each["name"] == "PER")
    return int(next(own, skill_roll(draft.table["int"])))


def _add(draft: Draft, build: Build, power: str, values: Values, why_off: str = "") -> None:
    upkeep, why_off = usage.upkeep(draft, build), usage.why_off(build) or why_off
    table = usage.enter(draft, build, "powers", build.item.label, {"power": power} | values | upkeep)
    _start(draft, build, table, upkeep["end"], why_off)


def _start(draft: Draft, build: Build, table: Values, end: int, why_off: str) -> None:
    always, lasting = "charges" not in table and bool(build.take("ALWAYSON")), bool(build.take("PERSISTENT"))
    lasting |= bool(build.take("INHERENT")) or always or table["power"] in _READY[:-1]
    ready = table["power"] in _READY or (lasting and table["power"] in ("growth", "density"))
    on = always or (ready and not end and not why_off)
    table |= {"end": end, "on": on, "persistent": lasting and not end}
    if not on:
        draft.note(f"{table['name']} starts off. Use `switch` to turn it on.")


def _unmended(build: Build) -> Values:
    """The special effects whose wounds a Regeneration does not mend."""
    limit = build.has("DOESNOTWORKONSOMEDAMAGE")
    names = listed_in(limit["COMMENTS"] or typed(limit["OPTION_ALIAS"])) if limit else []
    build.play(limit if names else None)
    return {"against": names}


def _absorption(draft: Draft, build: Build) -> Values:
    item, dice = build.item, effects.dice(build)
    if dice.half or dice.pips:
        build.show(f"bought as {dice}, and played as {max(dice.dice, 1)}d6")
    gains = effects.traits(draft, item["INPUT"])
    if len(gains) != 1:
        build.show(f"its points go to {item['INPUT'] or 'a trait that the file does not name'}")
    return {
        "levels": max(item.levels, 1),
        "against": ["physical" if item.option == "PHYSICAL" else "energy"],
        "only_restores": bool(build.take("ONLYTOSTARTING")),
        "affects": gains[0] if gains else "end",
        "most": effects.most(build, effects.highest(dice) if draft.edition == 5 else 2 * item.levels),
    }


def _nightvision(draft: Draft, build: Build) -> None:
    if build.item.kind == "ULTRAVIOLETPERCEPTION":
        build.show("it needs ultraviolet light, as from the night sky")
    _add(draft, build, "nightvision", {}, why_off="it requires a roll" * bool(build.has(*usage.ROLLS)))


def _deflection(draft: Draft, build: Build) -> None:
    item = build.item
    grade = item.option.lower() if item.option in ("THROWN", "ARROWS", "BULLETS") else ""
    if grade in ("thrown", "arrows"):
        draft.note(f"{item.label} knows a thrown object or an arrow by its attack's tag, `thrown` or `arrows`.")
    reflects = build.take_adder("REFLECTION")
    _add(draft, build, "deflection", {"levels": max(item.levels, 0), "affects": grade})
    if reflects and build.entry:
        reflection = draft.add("powers", f"{build.entry['name']} (Reflection)", {"power": "reflection"})
        reflection["on"] = build.entry["on"]


def _density(build: Build) -> list[str]:
    """Only where a Limitation takes away some of the usual changes."""
    levels, weak, soft = build.item.levels, build.take("NOSTRINCREASE"), build.take("NODEFINCREASE")
    changes = {name: levels for name in ("pd", "ed") if not soft or name.upper() not in (soft.option or "PDED")}
    changes |= {"knockback_resistance": levels * (build.edition - 4)} | ({} if weak else {"str": 5 * levels})
    return [f"{name} {by:+}" for name, by in changes.items()] if weak or soft else []
