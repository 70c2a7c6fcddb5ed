"""What lasts on a fighter: as short tags for the order of play, as lines for his card, and as warnings."""

from collections.abc import Iterator

from phasekeeper.domain.hero.attack.hazards import impact_step
from phasekeeper.domain.hero.health.endurance import reserve_left
from phasekeeper.domain.hero.health.vitals import disability
from phasekeeper.domain.hero.maneuvers.aim import Aim
from phasekeeper.domain.hero.maneuvers.cover import Covered
from phasekeeper.domain.hero.maneuvers.grab import Grip
from phasekeeper.domain.hero.maneuvers.haymaker import WoundUp
from phasekeeper.domain.hero.model.measures import length
from phasekeeper.domain.hero.model.state import DEAD, UNCONSCIOUS, Effect, Fighter, HeroState
from phasekeeper.domain.hero.powers.charges import Charge
from phasekeeper.domain.hero.powers.concentration import Concentrating, concentrating
from phasekeeper.domain.hero.powers.constant import Sustained
from phasekeeper.domain.hero.powers.entangle import Bonds
from phasekeeper.domain.hero.powers.extra_time import SlowAttack, SlowSwitch, slow_powers
from phasekeeper.domain.hero.powers.negative_levels import Curse
from phasekeeper.domain.hero.powers.over_time import Doses
from phasekeeper.domain.hero.powers.weakness import weaknesses
from phasekeeper.domain.hero.time.speed import phase_to_come, segment_of
from phasekeeper.domain.plural import counted
from phasekeeper.projections.hero import power_states
from phasekeeper.projections.hero.blows import value_name
from phasekeeper.projections.hero.limits import moment
from phasekeeper.projections.sentences import listed


def tags(state: HeroState, fighter: Fighter) -> list[str]:
    """Most have nothing to show, so each kind is looked for only if there is any."""
    who, stance = fighter.name, fighter.stance.maneuver if fighter.stance else ""
    found = [
        *sorted(fighter.conditions, key=lambda name: name not in (DEAD, UNCONSCIOUS)),
        "holding" if fighter.phase and fighter.phase.held else "",
        "aborted" if fighter.aborted else "",
        *(_under_way(state, who, stance) if state.ongoing else [stance]),
        "on guard" if fighter.wary else "",
        "early" if fighter.haste and fighter.haste.tick >= state.tick else "",
        "hit once" if fighter.hits == 1 and UNCONSCIOUS not in fighter.conditions else "",
        *(_laid_on(state, fighter) if state.ongoing or fighter.effects else ()),
        *(_running_down(fighter) if fighter.defenses or fighter.sheet.reserves else ()),
    ]
    return list(filter(None, found))


def _under_way(state: HeroState, who: str, stance: str) -> list[str]:
    return [
        f"{stance} coming" if WoundUp.find(state, by=who) else stance,
        *(f"{each.uses[0][0]} coming" for each in slow_powers(state, who)),
        "concentrating" if concentrating(state, who) else "",
        "Set" if Aim.find(state, by=who) else "",
        "Covering" if Covered.find(state, by=who) else "",
    ]


def _laid_on(state: HeroState, fighter: Fighter) -> list[str]:
    powers = [each.name for each in fighter.sheet.powers]  # Growth alone has ten effects, which the card lists
    return [
        *(f"-{curse.levels} {curse.lowers.upper()}" for curse in Curse.every(state, on=fighter.name)),
        *(_change(effect) for effect in fighter.effects if effect.value and effect.label not in powers),
        *dict.fromkeys(effect.label for effect in fighter.effects if effect.label in powers),
        *power_states.tags(state, fighter),
    ]


def _running_down(fighter: Fighter) -> list[str]:
    return [
        *(each.name for each in fighter.defenses if each.end or each.charges),
        *(f"{x.name} {left}" for x in fighter.sheet.reserves if (left := reserve_left(fighter, x.name)) < x.end),
    ]


def lines(state: HeroState, fighter: Fighter) -> Iterator[str]:
    for effect in fighter.effects:
        yield ", ".join(filter(None, (f"{effect.label}: {_change(effect)}", lasts(fighter, effect))))
    for each in state.ongoing:
        match each:
            case Grip(on=fighter.name):
                yield f"Held by {each.by}: `escape`"
            case Bonds(on=fighter.name):
                yield f"Entangle of {each.body} BODY, {each.defense} DEF: `escape`"
            case WoundUp(by=fighter.name):
                yield f"Haymaker on {listed(each.targets)}, at the end of Segment {segment_of(each.lands)}"
            case SlowAttack(by=fighter.name):
                yield f"{each.declared.attack} goes off at {listed(each.targets)} {moment(each.lands, each.dex)}"
            case SlowSwitch(by=fighter.name):
                yield f"{each.power} comes on {moment(each.lands, each.dex)}"
            case Charge(by=fighter.name, ends=0):
                phase = "next Phase" if each.phase <= fighter.phases + 1 else "Phase after next"
                yield f"{each.power} runs out as the {phase} begins"
            case Charge(by=fighter.name):
                yield f"{each.power} runs out {moment(each.ends, each.dex)}"
            case Concentrating(by=fighter.name) if not each.is_over(state):
                yield f"Concentrating on {each.power}"
            case Sustained(by=fighter.name):
                left = f", for {counted(each.phases, 'Phase')} more" if each.phases else ""
                yield f"Keeps {each.attack} on {each.on}{left}: `release {each.attack}`"
            case Sustained(on=fighter.name):
                yield f"Under {each.by}'s {each.attack}"
            case Doses(on=fighter.name):
                doses = f"{counted(each.left, 'dose')} of {each.hit.damage}"
                yield f"{each.hit.attack}: {doses}, the next {moment(each.lands, each.dex)}"
            case Covered(by=fighter.name):
                yield f"Has {each.on} Covered with {each.hit.attack}: `land`"
            case Aim(by=fighter.name):
                yield f"Set on {each.on}"
    yield from power_states.lines(state, fighter)
    for foe in state.combatants if fighter.sheet.find_weakness else ():
        if any(found := weaknesses(fighter, foe)):
            yield f"Weaknesses found in {foe}: {found[0]} normal, {found[1]} resistant"
    if fighter.phase and fighter.phase.held and fighter.phase.awaits:
        yield f"Holding: {fighter.phase.awaits}"
    if fighter.stance and fighter.stance.ward:
        yield f"Blocking for {fighter.stance.ward}"
    if (haste := fighter.haste) and haste.tick >= state.tick:
        yield f"Early in Segment {segment_of(haste.tick)}: {haste.how} {haste.bonus:+}"
    if fighter.coming_spd:
        yield f"SPD {fighter.coming_spd} from the next Turn"


def lasts(fighter: Fighter, effect: Effect) -> str:
    if effect.points:
        return f"{abs(effect.points)} points left"
    phases = effect.at - fighter.phases + bool(fighter.phase)
    return {
        "never": "",
        "segment": f"to the end of Turn {(effect.at - 1) // 12 + 1}, Segment {segment_of(effect.at)}",
        "phase start": "until the next Phase",
        "phase end": f"for {counted(phases, 'Phase')} more",
    }[effect.ends]


def warnings(state: HeroState) -> list[str]:
    """Each is said only when nobody else comes up first, so that it is the last chance."""
    able = (each for each in state.combatants.values() if not disability(each) and not each.aborted)
    begun = any(each.phase and not each.phase.held and each.name != state.acting for each in state.combatants.values())
    coming = (tick for each in able if not WoundUp.find(state, by=each.name) and (tick := phase_to_come(state, each)))
    next_stop = state.tick if begun else min(coming, default=state.tick + 24)
    own = [text for fighter in state.combatants.values() for text in _warnings(state, fighter, next_stop)]
    return [*power_states.warnings(state), *own]


def _warnings(state: HeroState, fighter: Fighter, next_stop: int) -> Iterator[str]:
    who, own = fighter.name, phase_to_come(state, fighter)
    if fighter.phase and fighter.phase.held and own is not None and own <= next_stop:
        awaits = f" ({fighter.phase.awaits})" if fighter.phase.awaits else ""
        yield f"{who}'s held action{awaits} runs out as Segment {segment_of(own)} begins."
    if (swing := WoundUp.find(state, by=who)) and swing.lands < next_stop:
        dice = "" if any(roll.purpose == "attack" for roll in swing.dice) else " Give its dice with `land`."
        yield f"{who}'s Haymaker lands as Segment {segment_of(swing.lands)} ends.{dice}"
    slow = SlowAttack.find(state, by=who)
    if slow and slow.lands <= next_stop and not any(roll.purpose == "attack" for roll in slow.dice):
        yield f"{who}'s {slow.declared.attack} goes off {moment(slow.lands, slow.dex)}. Give its dice with `land`."
    for effect in fighter.effects:
        if effect.ends == "segment" and effect.at < next_stop:
            yield f"{effect.label} on {who} ends with Segment {segment_of(effect.at)}."
        elif effect.ends == "phase end" and fighter.phase and effect.at <= fighter.phases:
            yield f"{effect.label} on {who} ends with this Phase."
        elif effect.ends == "phase start" and own == next_stop:
            yield f"{effect.label} on {who} ends as the next Phase begins."
    if fighter.flung and fighter.knocked == state.tick:
        ground, wall = (fighter.flung // impact_step(state.edition, wall=each) for each in (False, True))
        far = length(fighter.flung, state.edition)
        if ground:
            yield f"{who} flew {far}: `impact` deals {ground}d6, or {wall}d6 with `wall`."


def _change(effect: Effect) -> str:
    return f"{effect.value:+} {value_name(effect.on)}" if effect.value or effect.points else effect.on
