"""A fighter's attacks, defences, powers and movement, as lines for his card."""

from collections.abc import Iterable, Iterator

from phasekeeper.domain.hero.advantages import AREA, points_of
from phasekeeper.domain.hero.attack.areas import area_words
from phasekeeper.domain.hero.attack.classes import attack_dice
from phasekeeper.domain.hero.attack.costs import charges_left, shot_cost
from phasekeeper.domain.hero.attack.locations import location_at
from phasekeeper.domain.hero.attack.prepare import plain_attack
from phasekeeper.domain.hero.attack.protection import DEF_ABLATIVE, WORN_OUT, activation_of
from phasekeeper.domain.hero.attack.ranges import max_range, reach
from phasekeeper.domain.hero.health.endurance import reserve_left
from phasekeeper.domain.hero.model.abilities import POWER_POINTS, RECOVERY_WORDS, Changes, Movement
from phasekeeper.domain.hero.model.measures import charge_time, duration, length, one_hex, round_up_half
from phasekeeper.domain.hero.model.sheet import KIND_NAMES, Ability, Attack, ConstantPower, Defense, Switchable, parted
from phasekeeper.domain.hero.model.state import Fighter, HeroState
from phasekeeper.domain.hero.powers.damage_shield import as_shield
from phasekeeper.domain.hero.powers.extra_damage import talents_for
from phasekeeper.domain.hero.powers.frameworks import slot_points, taken
from phasekeeper.domain.hero.powers.required_rolls import POWER_LOST, required_roll
from phasekeeper.domain.hero.powers.switches import is_on, kept_on
from phasekeeper.domain.hero.time.actions import full_move
from phasekeeper.domain.plural import counted
from phasekeeper.projections.hero.blows import value_name
from phasekeeper.projections.view import Json

_FAILURES = {"burnout": ("may burn out", "burnt out"), "jammed": ("may jam", "jammed now")}


def attack_line(state: HeroState, fighter: Fighter, attack: Attack) -> str:
    prepared = plain_attack(state, fighter, attack)
    left, cost = charges_left(fighter, attack), shot_cost(state, prepared).total
    modifiers = dict.fromkeys((*attack.advantages, *attack.limitations))
    return _line(
        f"{attack.name} {damage_of(state, fighter, attack)}".strip(),
        _how_far(fighter, prepared.attack),
        f"{cost} END" if cost or left is None else "",
        "" if left is None else f"{left}/{attack.charges} Charges",
        f"Autofire {attack.autofire}" if attack.autofire else "",
        area_words(prepared.attack, state.edition),
        f"{counted(attack.doses, 'dose')}, {duration(attack.every)} apart" if attack.doses else "",
        ", ".join(each for each in modifiers if each != AREA or not attack.area),
        *limits(fighter, attack),
        *for_the_gm(fighter, attack),
    )


def damage_of(state: HeroState, fighter: Fighter, attack: Attack) -> str:
    if result := attack_dice(state, plain_attack(state, fighter, attack)):
        power = "" if attack.power in ("damage", "other") else attack.power.title()
        traits = [] if attack.power in ("damage", "other") else parted(attack.affects)
        affects = ", ".join(value_name(each) if each.islower() else each for each in traits)
        strength = f"STR {attack.strength}" * bool(attack.strength)
        return " ".join(filter(None, (str(result.damage), power, affects, strength)))
    if attack.negative:
        return f"-{attack.negative} {(attack.lowers or '').upper()}"
    name, strength = attack.power.title() * (attack.power != "other"), f"STR {attack.strength}" * bool(attack.strength)
    return " ".join(filter(None, (name, attack.affects, strength, _changes(attack.changes))))


def limits(fighter: Fighter, ability: Ability) -> list[str]:
    """What bears on using it, a few words for each."""
    use, wait = ability.use, ability.use.extra_time
    need = activation_of(fighter, ability) if isinstance(ability, Defense) else ability.activation
    roll = required_roll(fighter, ability, points_of(ability, fighter.sheet.edition))
    slot = use.framework
    if slot and fighter.sheet.framework(slot).kind != "unified":
        slot = f"{'up to ' * use.variable}{slot_points(fighter, ability)} of {slot}"
    found = (
        "" if isinstance(ability, Attack) else _charges(fighter, ability),
        use.recovers and RECOVERY_WORDS[use.recovers],
        f"{need}-" if need else "",
        f"{use.skill} {roll.total}-" if roll else "",
        "rolled each Phase" * use.every_phase,
        use.failure and _FAILURES[use.failure][bool(fighter.count(POWER_LOST, ability.name))],
        slot,
        use.reserve and f"from {use.reserve}",
        "not while held" * use.restrainable,
        "END to start only" * use.end_to_start,
        wait and (wait.title() if isinstance(wait, str) else f"takes {duration(wait)}"),
        use.concentration and f"{use.concentration} DCV{' throughout' * use.throughout}",
        use.linked and f"Linked to {use.linked}",
    )
    return [each for each in found if each]


def for_the_gm(fighter: Fighter, ability: Ability) -> list[str]:
    """What he must rule on as it is used."""
    talents = talents_for(fighter.sheet, ability) if isinstance(ability, Attack) else []
    found = [f"{each.dc:+} DC `using {each.name}` ({each.when})" for each in talents if each.when]
    return found + [f"GM: {ability.note}"] * bool(ability.note)


def switch_lines(state: HeroState, fighter: Fighter) -> Iterator[str]:
    on = {each.name: each for each in fighter.defenses}
    for each in fighter.sheet.defenses:
        yield _defense_line(fighter, on.get(each.name, each), is_on=each.name in on)
    for power in fighter.sheet.powers:
        kept = kept_on(state, fighter.name, power.name)
        yield _power_line(state, fighter, kept.power if kept else power)


def resource_lines(state: HeroState, fighter: Fighter) -> Iterator[str]:
    sheet = fighter.sheet
    for each in sheet.frameworks:
        used = taken(state, fighter.name, each)
        load = f"{sum(used.values())}/{each.points} points" if each.kind != "unified" else "Unified Power"
        slots = ", ".join(used) if each.kind != "unified" else ""
        yield _line(f"{each.name} {load}", slots, each.note and f"GM: {each.note}")
    for reserve in sheet.reserves:
        left = f"{reserve.name} {reserve_left(fighter, reserve.name)}/{reserve.end} END"
        yield _line(left, f"REC {reserve.rec}", reserve.note and f"GM: {reserve.note}")
    plain = [each for each in sheet.movement if not (limits(fighter, each) or each.note)]
    if plain:
        yield _line(*(_way(fighter, each) for each in plain))
    for way in (each for each in sheet.movement if each not in plain):
        yield _line(_way(fighter, way), *limits(fighter, way), *for_the_gm(fighter, way))


def summary(state: HeroState, fighter: Fighter) -> Json:
    sheet = fighter.sheet
    return {
        "movement": {each.name: full_move(fighter, each) for each in sheet.movement},
        "reserves": {each.name: reserve_left(fighter, each.name) for each in sheet.reserves},
        "frameworks": {each.name: taken(state, fighter.name, each) for each in sheet.frameworks},
        "unplayed": list(sheet.unplayed),
    }


def _line(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _charges(fighter: Fighter, ability: Switchable | Movement) -> str:
    if ability.charges is None:
        return ""
    return f"{charges_left(fighter, ability)}/{ability.charges} Charges of {charge_time(ability.continuing)}"


def _changes(changes: Changes) -> str:
    return ", ".join(f"{by:+} {value_name(on)}" for on, by in changes)


def _how_far(fighter: Fighter, attack: Attack) -> str:
    edition, kind = fighter.sheet.edition, KIND_NAMES[attack.kind]
    if attack.kind == "hth":
        most = reach(fighter, attack) * (reach(fighter, attack) != one_hex(edition))
    else:
        most = max_range(attack, edition)
    return f"{kind} {length(most, edition)}" if most else kind


def _way(fighter: Fighter, way: Movement) -> str:
    edition, whole = fighter.sheet.edition, full_move(fighter, way)
    mode = "" if way.name.casefold() == way.mode else f" ({way.mode})"
    return f"{way.name}{mode} {length(whole, edition)}, half {length(round_up_half(whole, 2), edition)}"


def _state(fighter: Fighter, name: str, *, on: bool) -> str:
    points = fighter.count(POWER_POINTS, name)
    return f"{name} off" if not on else f"{name} on at {points} points" if points else f"{name} on"


def _named(word: str, names: Iterable[str]) -> str:
    return f"{word} {listed}" if (listed := ", ".join(names)) else ""


def _defense_line(fighter: Fighter, defense: Defense, *, is_on: bool) -> str:
    gone = defense.ablative and fighter.count(DEF_ABLATIVE, defense.name) >= WORN_OUT
    return _line(
        f"{defense.name} worn away" if gone else _state(fighter, defense.name, on=is_on),
        ", ".join(f"{value_name(name)} {value}" for name, value in defense.values.items()),
        ", ".join(dict.fromkeys(location_at(roll).name for roll in defense.locations)),
        ", ".join(defense.immune),
        _named("only against", defense.only),
        _named("not against", defense.never),
        "while aware" * defense.conscious,
        "ablative" * bool(defense.ablative),
        f"{defense.end} END" if defense.end else "",
        *limits(fighter, defense),
        *for_the_gm(fighter, defense),
    )


def _power_line(state: HeroState, fighter: Fighter, power: ConstantPower) -> str:
    unnamed = power.power in (power.name.casefold(), "other", "characteristics")
    shield = [damage_of(state, fighter, as_shield(each)) for each in fighter.sheet.attacks if each.name == power.attack]
    return _line(
        _state(fighter, power.name, on=is_on(state, fighter.name, power.name)),
        " ".join(filter(None, ("" if unnamed else power.power.title(), str(power.levels or ""), *shield))),
        f"every {duration(power.every)}" if power.every else "",
        power.affects,
        _changes(power.changes),
        "only restores" * power.only_restores,
        f"{power.end} END",
        _named("from" if power.power == "absorption" else "not against", power.against),
        *limits(fighter, power),
        *for_the_gm(fighter, power),
    )
