"""A HERO combat sheet."""

from phasekeeper.domain.hero.health.endurance import power_end
from phasekeeper.domain.hero.levels.purchases import penalty_level_cost
from phasekeeper.domain.hero.mechanic import maneuvers_of
from phasekeeper.domain.hero.model.characteristics import COMBAT_VALUES, DEFENCES, FIGURED, PRIMARY, RARE_DEFENCES
from phasekeeper.domain.hero.model.sheet import (
    KIND_NAMES,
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
from phasekeeper.rosters.summary import Summary, listed, points, section

USUAL = (
    *("name", "side", "count", "kind", "damage", "defense", "str_min", "tags", "advantages", "cost", "with"),
    *(*PRIMARY, *FIGURED, *COMBAT_VALUES, "rpd", "red", "attacks", "levels", "martial"),
)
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
        _talents(sheet),
        *section("Attacks", [_attack(attack, sheet) for attack in sheet.attacks]),
        *section("Maneuvers", [_maneuver(book[name]) for name in learnt]),
        *section(f"Levels, {points(sum(p.count * p.cost for p in sheet.levels))}", [*map(_purchase, sheet.levels)]),
        *section("Penalty levels", [_penalty_levels(each, sheet) for each in sheet.penalty_levels]),
        *section("Further defenses", [*map(_defense, sheet.defenses)]),
        *section("Powers", [*map(_power, sheet.powers)]),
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
        sheet.rapid_attack and "Rapid Attack",
        sheet.two_weapon_fighting and "Two-Weapon Fighting",
        sheet.breakfall and f"Breakfall {sheet.breakfall}-",
        sheet.automaton and sheet.automaton.capitalize(),
        *(f"Immune to {each}" for each in sheet.immune),
    )


def _attack(attack: Attack, sheet: HeroSheet) -> list[str]:
    plain = attack.power == "damage"
    effect = f"-{attack.negative} {(attack.lowers or '').upper()}" if attack.negative else str(attack.damage or "")
    details = listed(
        not plain and attack.power != "other" and f"{attack.power} {attack.affects}".strip(),
        f"against {attack.against}" if attack.against else plain and attack.defense == "ed" and "against ED",
        *attack.advantages,
        *attack.limitations,
        attack.autofire and f"autofire {attack.autofire}",
        attack.charges is not None and f"{attack.charges} Charges",
        attack.activation and f"activation {attack.activation}-",
        attack.str_min is not None and f"STR Min {attack.str_min}",
        attack.ocv and f"{attack.ocv:+} OCV",
        attack.tags and f"[{listed(*attack.tags)}]",
    )
    return [attack.name, KIND_NAMES[attack.kind], effect, f"{power_end(attack, sheet.edition)} END", details]


def _maneuver(maneuver: Maneuver) -> list[str]:
    details = listed(
        maneuver.does != "attack" and maneuver.does,
        maneuver.effect,
        maneuver.dc
        and (f"+{maneuver.dc} DC" if maneuver.damage == "normal" else f"{maneuver.dc} DC {maneuver.damage}"),
        maneuver.strength and f"+{maneuver.strength} STR",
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
        defense.activation and f"activation {defense.activation}-",
        defense.end and f"{defense.end} END",
        not defense.on and "off",
    )
    return [defense.name, _protection(defense.values), details]


def _power(power: ConstantPower) -> list[str]:
    remarks = (
        "starts on" if power.on else "",
        "Persistent" if power.persistent else "",
        f"not against {', '.join(power.against)}" if power.against else "",
    )
    return [power.name, power.power.title(), f"{power.end} END", listed(*remarks)]
