"""One combatant's current CVs with their terms, his levels, and what is left of his Phase."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from phasekeeper.domain.hero.attack.costs import charges_left
from phasekeeper.domain.hero.attack.defences import DEF_NORMAL
from phasekeeper.domain.hero.attack.protection import protection
from phasekeeper.domain.hero.health.vitals import VITALS, disability
from phasekeeper.domain.hero.maneuvers.aim import Aim
from phasekeeper.domain.hero.maneuvers.block import block_ocv
from phasekeeper.domain.hero.maneuvers.cover import Covered
from phasekeeper.domain.hero.maneuvers.grab import Grip
from phasekeeper.domain.hero.maneuvers.haymaker import WoundUp
from phasekeeper.domain.hero.model.characteristics import RARE_DEFENCES
from phasekeeper.domain.hero.model.sheet import FULL, KINDS, HeroSheet
from phasekeeper.domain.hero.model.state import USES, Fighter, HeroState
from phasekeeper.domain.hero.powers.entangle import Bonds
from phasekeeper.domain.hero.powers.switches import is_on
from phasekeeper.domain.hero.time.abort import may_abort
from phasekeeper.domain.hero.time.speed import next_action, phases, segment_of
from phasekeeper.domain.hero.values import dcv, ocv
from phasekeeper.domain.plural import counted
from phasekeeper.domain.terms import Sum
from phasekeeper.projections.hero import abilities, power_states, states
from phasekeeper.projections.hero.blows import value_name
from phasekeeper.projections.hero.sentences import use_name
from phasekeeper.projections.view import Card, Json, Pips

_IN_NO_CV: dict[str, Any] = dict.fromkeys(
    ("stun", "body", "end", "hurt", "phase", "phases", "acted", "last_assigned", "unused", "tiebreak", "resting")
)


def sums(state: HeroState, who: str) -> list[Sum]:
    fighter = state[who]
    offense = [(attack, ocv(state, fighter, attack)) for attack in fighter.sheet.every_attack]
    hth, ranged, mental = (dcv(state, fighter, kind) for kind in KINDS)
    return [
        *(replace(value, label=f"{value.label} {attack.name}") for attack, value in offense),
        replace(hth, label="DCV HTH"),
        replace(ranged, label="DCV Ranged"),
        mental,
    ]


def behind_sums(state: HeroState, who: str) -> object:
    """Most entries change only his wounds and his Phase, which are in no CV."""
    fighter = state[who]
    came_up = fighter.came_up if fighter.haste else 0
    return replace(fighter, came_up=came_up, **_IN_NO_CV), behind_all_sums(state)


def behind_all_sums(state: HeroState) -> object:
    return state.ongoing, state.options


def card(state: HeroState, who: str) -> Card:
    fighter, sheet = state[who], state[who].sheet
    block = block_ocv(state, fighter)
    segments = " ".join(map(str, phases(fighter["spd"]))) or "none"
    return Card(
        name=who,
        status=status(state, fighter),
        pips=[_pips(fighter, purchase.name, purchase.count) for purchase in sheet.levels],
        sums=_merged(sums(state, who)) + ([replace(block, label="OCV Block")] if block else []),
        lines=[
            *states.lines(state, fighter),
            *(abilities.attack_line(state, fighter, attack) for attack in sheet.every_attack),
            *_defence_lines(fighter),
            *abilities.switch_lines(state, fighter),
            *power_states.weaknesses(fighter),
            *abilities.resource_lines(state, fighter),
            f"REC {fighter['rec']} · SPD {fighter['spd']}: {segments}",
            *_training_lines(sheet),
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


def defence(fighter: Fighter, name: str) -> int:
    """Against a blow with no location."""
    return -sum(term.value for term in protection(fighter, name, DEF_NORMAL))


def _defence_lines(fighter: Fighter) -> Iterator[str]:
    pd, rpd, ed, red = (defence(fighter, name) for name in ("pd", "rpd", "ed", "red"))
    yield f"PD {pd} (r{rpd}) · ED {ed} (r{red}) · CON {fighter['con']}"
    rare = ("mental_defense", "power_defense", *RARE_DEFENCES)
    if others := [f"{value_name(name)} {fighter[name]}" for name in rare if fighter[name]]:
        yield " · ".join(others)


def _training_lines(sheet: HeroSheet) -> Iterator[str]:
    if martial := dict.fromkeys((*sheet.martial, *(each.name for each in sheet.maneuvers))):
        notes = {each.name: f" (GM: {each.note})" for each in sheet.maneuvers if each.note}
        yield f"Martial: {', '.join(name + notes.get(name, '') for name in martial)}"
    traits = (
        *(f"{each.name} {each.count} against {each.against}" for each in sheet.penalty_levels),
        *(f"Reflexes +{each.bonus} with {', '.join(each.names)}" for each in sheet.reflexes),
        f"Defense Maneuver {('', 'I', 'II', 'III', 'IV')[sheet.defense_maneuver]}" if sheet.defense_maneuver else "",
        f"Find Weakness {sheet.find_weakness}-" if sheet.find_weakness else "",
        f"Lack Of Weakness {sheet.lack_of_weakness}" if sheet.lack_of_weakness else "",
        f"Luck {sheet.luck}d6" if sheet.luck else "",
        f"Unluck {sheet.unluck}d6" if sheet.unluck else "",
        *(f"{each.name} +{each.dc} DC" for each in sheet.extra_damage),
        f"Danger Sense {sheet.danger_sense}" if sheet.danger_sense else "",
        f"Targeting Senses: {', '.join(sheet.senses)}" if sheet.senses else "",
        f"Stops an NND: {', '.join(sheet.immune)}" if sheet.immune else "",
        sheet.automaton or "",
        f"drops in {counted(sheet.minion, 'hit')}" if sheet.minion else "",
    )
    if any(traits):
        yield " · ".join(filter(None, traits))
    if sheet.skills:
        yield f"Skills: {', '.join(f'{each.name} {each.roll}-' for each in sheet.skills)}"
    if sheet.unplayed:
        yield f"Left to the GM: {'; '.join(sheet.unplayed)}"


def summary(state: HeroState, who: str) -> Json:
    fighter = state[who]
    grip, bonds = Grip.find(state, on=who), Bonds.find(state, on=who)
    haymaker, aim, covered = (kind.find(state, by=who) for kind in (WoundUp, Aim, Covered))
    assigned = {name: each.uses for name, each in fighter.levels.items()}
    return {
        "name": who,
        "stun": fighter.stun,
        "body": fighter.body,
        "end": fighter.end,
        "conditions": list(fighter.conditions),
        "ocv": {attack.name: ocv(state, fighter, attack).total for attack in fighter.sheet.every_attack},
        "dcv": {kind: dcv(state, fighter, kind).total for kind in KINDS},
        "levels": {
            purchase.name: {use: assigned.get(purchase.name, {}).get(use, 0) for use in USES}
            for purchase in fighter.sheet.levels
        },
        "half_phases": fighter.phase.left if fighter.phase else 0,
        "holding": bool(fighter.phase and fighter.phase.held),
        "may_abort": may_abort(state, fighter),
        "characteristics": {name: fighter[name] for name in fighter.sheet.characteristics if name not in VITALS},
        "defenses": {each.name: is_on(state, who, each.name) for each in fighter.sheet.defenses},
        "powers": {each.name: is_on(state, who, each.name) for each in fighter.sheet.powers},
        "charges": {
            each.name: charges_left(fighter, each) for each in fighter.sheet.abilities if each.charges is not None
        },
        "effects": [
            {"label": each.label, "on": each.on, "value": each.value, "lasts": states.lasts(fighter, each) or None}
            for each in fighter.effects
        ],
        **abilities.summary(state, fighter),
        "grabbed_by": grip and grip.by,
        "entangle": bonds and {"body": bonds.body, "def": bonds.defense},
        "haymaker": haymaker and list(haymaker.targets),
        "aiming_at": aim and aim.on,
        "covering": covered and covered.on,
        **power_states.summary(state, who),
    }


def _pips(fighter: Fighter, name: str, count: int) -> Pips:
    uses = fighter.levels[name].uses if name in fighter.levels else {}
    named = [(use_name(use, fighter.sheet.edition), n) for use, n in uses.items()]
    return Pips(f"{name} ×{count}", named, count - sum(uses.values()))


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
