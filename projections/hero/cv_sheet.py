"""One combatant's current CVs with their terms, his levels, and what is left of his Phase."""

from msgspec.structs import replace

from phasekeeper.domain.hero.classes import force
from phasekeeper.domain.hero.defence import block_ocv
from phasekeeper.domain.hero.endurance import attack_cost
from phasekeeper.domain.hero.health import disability
from phasekeeper.domain.hero.maneuvers import STRIKE
from phasekeeper.domain.hero.sheet import KIND_NAMES, KINDS, Attack
from phasekeeper.domain.hero.speed import next_action, phases, segment_of
from phasekeeper.domain.hero.state import FULL, USES, Fighter, HeroState
from phasekeeper.domain.hero.values import dcv, ocv
from phasekeeper.domain.terms import Sum
from phasekeeper.projections.hero.order import may_abort
from phasekeeper.projections.hero.sentences import use_name
from phasekeeper.projections.view import Card, Json, Pips


def sums(state: HeroState, who: str) -> list[Sum]:
    fighter = state[who]
    offense = [(attack, ocv(fighter, attack, STRIKE)) for attack in fighter.sheet.every_attack]
    hth, ranged, mental = (dcv(state, fighter, kind) for kind in KINDS)
    return [
        *(replace(value, label=f"{value.label} {attack.name}") for attack, value in offense),
        replace(hth, label="DCV HTH"),
        replace(ranged, label="DCV Ranged"),
        mental,
    ]


def card(state: HeroState, who: str) -> Card:
    fighter, sheet = state[who], state[who].sheet
    block = block_ocv(fighter)
    segments = " ".join(map(str, phases(sheet["spd"]))) or "none"
    return Card(
        name=who,
        status=status(state, fighter),
        pips=[_pips(fighter, purchase.name, purchase.count) for purchase in sheet.levels],
        sums=_merged(sums(state, who)) + ([replace(block, label="OCV Block")] if block else []),
        lines=[
            *(attack_line(state, fighter, attack) for attack in sheet.every_attack),
            f"PD {sheet['pd']} (r{sheet['rpd']}) · ED {sheet['ed']} (r{sheet['red']}) · CON {sheet['con']}",
            f"REC {sheet['rec']} · SPD {sheet['spd']}: {segments}",
        ],
    )


def status(state: HeroState, fighter: Fighter) -> str:
    if fighter.phase:
        return f"{'Full' if fighter.phase.left == FULL else 'Half'} Phase {'held' if fighter.phase.held else 'left'}"
    if disability(fighter):
        return ", ".join(fighter.conditions)
    tick = next_action(state, fighter)
    coming = f"acts in {segment_of(tick)}" if tick else "no Phases"
    return f"Phase over, {coming}" if state.acting == fighter.name else coming


def attack_line(state: HeroState, fighter: Fighter, attack: Attack) -> str:
    dice = damage_of(state, fighter, attack)
    return f"{attack.name} {dice} · {KIND_NAMES[attack.kind]} · {attack_cost(state, fighter, attack).total} END"


def damage_of(state: HeroState, fighter: Fighter, attack: Attack) -> str:
    if result := force(state, fighter, attack, STRIKE):
        return str(result.damage)
    return f"-{attack.negative} {(attack.lowers or '').upper()}"


def summary(state: HeroState, who: str) -> Json:
    fighter = state[who]
    assigned = {name: each.uses for name, each in fighter.levels.items()}
    return {
        "name": who,
        "stun": fighter.stun,
        "body": fighter.body,
        "end": fighter.end,
        "conditions": list(fighter.conditions),
        "ocv": {attack.name: ocv(fighter, attack, STRIKE).total for attack in fighter.sheet.every_attack},
        "dcv": {kind: dcv(state, fighter, kind).total for kind in KINDS},
        "levels": {
            purchase.name: {use: assigned.get(purchase.name, {}).get(use, 0) for use in USES}
            for purchase in fighter.sheet.levels
        },
        "half_phases": fighter.phase.left if fighter.phase else 0,
        "holding": bool(fighter.phase and fighter.phase.held),
        "may_abort": may_abort(state, fighter),
    }


def _pips(fighter: Fighter, name: str, count: int) -> Pips:
    uses = fighter.levels[name].uses if name in fighter.levels else {}
    return Pips(f"{name} ×{count}", [(use_name(use), n) for use, n in uses.items()], count - sum(uses.values()))


def _merged(values: list[Sum]) -> list[Sum]:
    """Sums of one CV that have the same terms, as one."""
    alike: dict[Sum, list[str]] = {}
    for value in values:
        cv, _, against = value.label.partition(" ")
        alike.setdefault(replace(value, label=cv), []).append(against)
    labels = [value.label for value in alike]
    return [
        value if labels.count(value.label) == 1 else replace(value, label=f"{value.label} {', '.join(names)}")
        for value, names in alike.items()
    ]
