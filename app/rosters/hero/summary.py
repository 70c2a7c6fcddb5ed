"""A HERO combat sheet."""

from collections.abc import Sequence

from phasekeeper.domain.hero.attack.areas import area_words
from phasekeeper.domain.hero.health.endurance import power_end
from phasekeeper.domain.hero.levels.purchases import penalty_level_cost
from phasekeeper.domain.hero.mechanic import maneuvers_of
from phasekeeper.domain.hero.model.abilities import (
    RECOVERY_WORDS,
    Changes,
    ExtraDamage,
    Framework,
    Reserve,
    Susceptibility,
    Vulnerability,
)
from phasekeeper.domain.hero.model.characteristics import COMBAT_VALUES, DEFENCES, FIGURED, PRIMARY, RARE_DEFENCES
from phasekeeper.domain.hero.model.measures import charge_time, duration, length
from phasekeeper.domain.hero.model.sheet import (
    FULL,
    KIND_NAMES,
    Ability,
    Attack,
    ConstantPower,
    Defense,
    HeroSheet,
    Maneuver,
    PenaltyLevels,
    Purchase,
)
from phasekeeper.domain.hero.model.state import HeroState
from phasekeeper.domain.hero.values import base_cv
from phasekeeper.domain.plural import counted
from phasekeeper.rosters.hero.writing import spans
from phasekeeper.rosters.summary import Summary, listed, points, remarks, section, wrapped

USUAL = (
    *("name", "side", "count", "kind", "damage", "defense", "str_min", "tags", "advantages", "power", "cost", "with"),
    *(*PRIMARY, *FIGURED, *COMBAT_VALUES, "rpd", "red", "attacks", "levels", "martial"),
)
_FRAMEWORKS = {"multipower": "Multipower", "pool": "Variable Power Pool", "unified": "drained together"}
_LABELS = {"rpd": "rPD", "red": "rED", "pd": "PD", "ed": "ED", "dcv": "DCV"}


def summary(sheet: HeroSheet, state: HeroState) -> Summary:
    data = {
        "characteristics": sheet.characteristics,
        "attacks": [
            {
                "name": attack.name,
                "kind": attack.kind,
                "damage": str(attack.damage) if attack.damage else None,
                "end": power_end(attack, sheet.edition),
            }
            for attack in sheet.attacks
        ],
        "defenses": [{"name": each.name, "on": each.on} | each.values for each in sheet.defenses],
        "powers": [{"name": each.name, "power": each.power, "end": each.end} for each in sheet.powers],
        "levels": [
            {"name": each.name, "count": each.count, "cost": each.cost, "with": [*each.kinds, *each.names]}
            for each in sheet.levels
        ],
    }
    book, learnt = maneuvers_of(sheet), dict.fromkeys((*sheet.martial, *(each.name for each in sheet.maneuvers)))
    lines = [
        "  ".join(f"{name.upper()} {sheet[name]}" for name in PRIMARY),
        "  ".join(f"{name.upper()} {sheet[name]}" for name in FIGURED),
        _combat_values(sheet, state),
        _protection({name: sheet[name] for name in (*DEFENCES, *RARE_DEFENCES)}),
        *wrapped(_talents(sheet)),
        _movement(sheet),
        *_prose("Skills", [f"{each.name} {each.roll}-" for each in sheet.skills]),
        *_prose("Stops an NND", sheet.immune),
        *_prose(
            "Weaknesses", [*map(_vulnerability, sheet.vulnerabilities), *map(_susceptibility, sheet.susceptibilities)]
        ),
        *section("Frameworks", _frameworks(sheet)),
        *section("Attacks", [_attack(attack, sheet) for attack in sheet.attacks]),
        *section("Maneuvers", [_maneuver(book[name]) for name in learnt]),
        *section(f"Levels, {points(sum(p.count * p.cost for p in sheet.levels))}", [*map(_purchase, sheet.levels)]),
        *section("Penalty levels", [_penalty_levels(each, sheet) for each in sheet.penalty_levels]),
        *section("Further defenses", [*map(_defense, sheet.defenses)]),
        *section("Powers", [*map(_power, sheet.powers)]),
        *remarks("Left to the GM", _left_to_gm(sheet)),
    ]
    return Summary(data, [line for line in lines if line])


def _combat_values(sheet: HeroSheet, state: HeroState) -> str:
    names = ("OCV", "DCV", "OECV", "DECV") if sheet.edition == 5 else ("OCV", "DCV", "OMCV", "DMCV")
    values = (base_cv(state[sheet.name], mental=m, defending=d) for m in (False, True) for d in (False, True))
    return "  ".join(f"{name} {term.value}" for name, term in zip(names, values, strict=True))


def _protection(values: dict[str, int]) -> str:
    return "  ".join(
        f"{_LABELS.get(key) or key.replace('_', ' ').title()} {value}{'%' if key.endswith('reduction') else ''}"
        for key, value in values.items()
        if value
    )


def _talents(sheet: HeroSheet) -> str:
    return listed(
        sheet.defense_maneuver and f"Defense Maneuver {('I', 'II', 'III', 'IV')[sheet.defense_maneuver - 1]}",
        sheet.lightning_reflexes and f"Lightning Reflexes +{sheet.lightning_reflexes}",
        *(f"Lightning Reflexes +{each.bonus} with {' or '.join(each.names)}" for each in sheet.reflexes),
        sheet.extra_dc and f"+{sheet.extra_dc} martial DC",
        sheet.ranged_dc and f"+{sheet.ranged_dc} ranged martial DC",
        sheet.rapid_attack and "Rapid Attack" + (f" ({KIND_NAMES[kind]})" if (kind := sheet.rapid_attack_with) else ""),
        sheet.two_weapon_fighting and "Two-Weapon Fighting",
        sheet.breakfall and all(each.name != "Breakfall" for each in sheet.skills) and f"Breakfall {sheet.breakfall}-",
        sheet.find_weakness
        and listed(f"Find Weakness {sheet.find_weakness}-", *sheet.find_weakness_with).replace(",", " with", 1),
        sheet.lack_of_weakness and f"Lack Of Weakness -{sheet.lack_of_weakness}",
        sheet.luck and f"Luck {sheet.luck}d6",
        sheet.unluck and f"Unluck {sheet.unluck}d6",
        *map(_extra_damage, sheet.extra_damage),
        *(f"Targeting Sense ({each})" for each in sheet.senses),
        sheet.danger_sense and f"Danger Sense ({sheet.danger_sense})",
        sheet.str_end and f"{sheet.str_end.capitalize()} END on STR",
        sheet.automaton and sheet.automaton.capitalize(),
    )


def _prose(title: str, parts: Sequence[str]) -> list[str]:
    return wrapped(f"{title}: {listed(*parts)}") if parts else []


def _movement(sheet: HeroSheet) -> str:
    ways = ((f"{each.name} {length(each.distance, sheet.edition)}", _limits(each)) for each in sheet.movement)
    return "  ".join(f"{way} ({limits})" if limits else way for way, limits in ways)


def _extra_damage(talent: ExtraDamage) -> str:
    scope = " or ".join(talent.names) or f"any {'Killing ' * talent.killing}attack"
    return f"{talent.name} +{talent.dc} DC with {scope}" + (f" ({talent.when})" if talent.when else "")


def _vulnerability(weakness: Vulnerability) -> str:
    multiplied = {"both": "STUN and BODY", "effect": "effect"}.get(weakness.on, weakness.on.upper())
    return f"×{'2' if weakness.double else '1½'} {multiplied} from {weakness.name}"


def _susceptibility(weakness: Susceptibility) -> str:
    every = duration(weakness.every) if isinstance(weakness.every, int) else weakness.every.title()
    return f"{weakness.dice}d6 from {weakness.name}" + ("" if weakness.every == "instant" else f" every {every}")


def _frameworks(sheet: HeroSheet) -> list[list[str]]:
    return [
        *([each.name, _FRAMEWORKS[each.kind], points(each.points) if each.points else ""] for each in sheet.frameworks),
        *([each.name, "END Reserve", f"{each.end} END, {each.rec} REC"] for each in sheet.reserves),
    ]


def _left_to_gm(sheet: HeroSheet) -> list[str]:
    noted: list[Ability | Maneuver | Framework | Reserve] = [*sheet.abilities, *sheet.maneuvers]
    noted += [*sheet.frameworks, *sheet.reserves]
    return [*(f"{each.name}: {each.note}" for each in noted if each.note), *sheet.unplayed]


def _limits(ability: Ability) -> str:
    use = ability.use
    lasting = "" if isinstance(ability, Attack) else f" of {charge_time(ability.continuing)}"
    return listed(
        ability.charges is not None and counted(ability.charges, "Charge") + lasting,
        use.recovers and RECOVERY_WORDS[use.recovers],
        ability.activation and f"activation {ability.activation}-",
        use.skill and f"{use.skill} roll",
        use.every_phase and "rolled each Phase",
        use.failure,
        use.extra_time and f"takes {duration(use.extra_time) if isinstance(use.extra_time, int) else use.extra_time}",
        use.concentration and f"concentration ({use.concentration} DCV{' throughout' * use.throughout})",
        use.no_other_actions and "no other actions",
        use.restrainable and "not while held",
        use.linked and f"linked to {use.linked}",
        use.framework and f"{'variable ' * use.variable}slot of {use.framework}",
        use.reserve and f"END from {use.reserve}",
        use.end_to_start and "END only to start",
    )


def _changes(changes: Changes) -> str:
    return listed(*(f"{name.replace('_', ' ')} {by:+}" for name, by in changes))


def _attack(attack: Attack, sheet: HeroSheet) -> list[str]:
    plain, tags = attack.power == "damage", [each for each in attack.tags if each != attack.use.framework]
    effect = f"-{attack.negative} {(attack.lowers or '').upper()}" if attack.negative else str(attack.damage or "")
    details = listed(
        not plain and attack.power != "other" and f"{attack.power} {attack.affects}".strip(),
        f"against {attack.against}" if attack.against else plain and attack.defense == "ed" and "against ED",
        *(each for each in attack.advantages if not (attack.area and each == "area")),
        *attack.limitations,
        attack.autofire and f"autofire {attack.autofire}",
        area_words(attack, sheet.edition),
        attack.max_range and f"range {length(attack.max_range, sheet.edition)}",
        attack.reach and f"reach +{length(attack.reach, sheet.edition)}",
        attack.offense and f"attacks with {attack.offense.upper()}",
        attack.versus and f"against {attack.versus.upper()}",
        attack.gives and f"to {attack.gives}",
        attack.fade and f"{'again after' if attack.power == 'heal' else 'fades every'} {duration(attack.fade)}",
        attack.most and f"at most {attack.most}",
        attack.extra_def and f"{attack.extra_def:+} DEF",
        attack.reduced_negation and f"Reduced Negation {attack.reduced_negation}",
        attack.doses and f"{attack.doses} doses {duration(attack.every)} apart",
        attack.strength and f"STR {attack.strength}",
        _changes(attack.changes),
        _limits(attack),
        attack.str_min is not None and f"STR Min {attack.str_min}",
        attack.ocv and f"{attack.ocv:+} OCV",
        attack.range_mod and f"{attack.range_mod:+} against range",
        tags and f"[{listed(*tags)}]",
    )
    return [attack.name, KIND_NAMES[attack.kind], effect, f"{power_end(attack, sheet.edition)} END", details]


def _maneuver(maneuver: Maneuver) -> list[str]:
    details = listed(
        maneuver.does != "attack" and maneuver.does,
        maneuver.effect,
        maneuver.dc
        and (f"+{maneuver.dc} DC" if maneuver.damage == "normal" else f"{maneuver.dc} DC {maneuver.damage}"),
        maneuver.affects,
        maneuver.range_mod and f"{maneuver.range_mod:+} against range",
        maneuver.takes == FULL and "Full Phase",
        maneuver.strength and f"+{maneuver.strength} STR",
        maneuver.full_move and "with a Full Move",
        maneuver.follows and f"after a {maneuver.follows.title()}",
        maneuver.velocity and f"+v/{maneuver.velocity}",
        maneuver.falls and ("both fall" if maneuver.falls == "both" else "target falls"),
    )
    return [maneuver.name, f"{maneuver.ocv:+} OCV", f"{maneuver.dcv:+} DCV", details]


def _purchase(purchase: Purchase) -> list[str]:
    details = listed(
        "Overall" if purchase.overall else listed(*(KIND_NAMES[kind] for kind in purchase.kinds), *purchase.names),
        purchase.only and f"{purchase.only} only",
        purchase.limitation,
    )
    cost = f"{purchase.count} × {purchase.cost} = {points(purchase.count * purchase.cost)}"
    return [purchase.name, cost, details or "nothing yet"]


def _penalty_levels(levels: PenaltyLevels, sheet: HeroSheet) -> list[str]:
    cost, defensive = penalty_level_cost(levels, sheet.edition), levels.against == "dcv"
    return [
        levels.name,
        f"{levels.count} × {cost:g} = {counted(levels.count * cost, 'point')}",
        f"against {'DCV' if defensive else levels.against} penalties",
        listed(*levels.names) or (levels.name if defensive else "all attacks"),
    ]


def _defense(defense: Defense) -> list[str]:
    details = listed(
        defense.locations and f"locations {spans(defense.locations)}",
        defense.only and f"only against {' or '.join(defense.only)}",
        defense.never and f"not against {' or '.join(defense.never)}",
        *defense.immune,
        defense.ablative and "ablative",
        defense.end and f"{defense.end} END",
        _limits(defense),
        not defense.on and "off",
    )
    return [defense.name, _protection(defense.values), details]


def _power(power: ConstantPower) -> list[str]:
    against = "against" if power.power == "absorption" else "not against"
    details = listed(
        power.levels and counted(power.levels, "level"),
        power.every and f"every {duration(power.every)}",
        _changes(power.changes),
        power.affects,
        power.fade and f"fades every {duration(power.fade)}",
        power.most and f"at most {power.most}",
        power.only_restores and "only restores",
        power.on and "starts on",
        power.persistent and "Persistent",
        power.against and f"{against} {listed(*power.against)}",
        _limits(power),
    )
    return [power.name, power.power.title(), f"{power.end} END", details]
