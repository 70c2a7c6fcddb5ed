"""The order of play, with everyone's Hit Points, DEF and Action Points."""

from collections.abc import Iterator

from phasekeeper.domain.novus.health import fatal_hp, full_hp, loss_per_round
from phasekeeper.domain.novus.initiative import in_order, is_awaited, place
from phasekeeper.domain.novus.resolve import may_roll
from phasekeeper.domain.novus.state import (
    BLEEDING,
    DECLARING,
    FALLEN,
    FIRST_WAVE,
    FLEEING,
    IMMOBILE,
    ROUND_AP,
    Fighter,
    NovusState,
)
from phasekeeper.domain.novus.values import AP_RUN, defense
from phasekeeper.domain.state import Gauge
from phasekeeper.projections.memory import Memory
from phasekeeper.projections.novus.action_points import behind_sums, current_bonus
from phasekeeper.projections.novus.phrases import brief, change_text
from phasekeeper.projections.view import Board, Row, Standing, StripCell, touched


def step_name(wave: int) -> str:
    return "declare" if wave == DECLARING else "resolve"


def when(time: tuple[int, int]) -> str:
    number, wave = time
    return (
        f"Round {number}, {'declaring' if wave == DECLARING else 'resolving' if wave == FIRST_WAVE else 'more attacks'}"
    )


def time(state: NovusState) -> str:
    return f"Round {state.round}" if state.started else "Not started"


def board(state: NovusState, memory: Memory | None = None) -> Board:
    fighters, memory = in_order(state), memory or Memory()
    more = any(each.wave > FIRST_WAVE for fighter in fighters for each in fighter.plan)
    now = min(state.wave, FIRST_WAVE + 1) if state.started else None
    labels = ("declare ↑", "resolve ↓", *(["more attacks"] if more else []))
    width = max((len(_pips(fighter)) for fighter in fighters), default=0)
    return Board(
        clock=time(state),
        strip=[StripCell(label, wave == now) for wave, label in enumerate(labels)],
        rank="IP",
        columns=("AB", "DEF", "AP"),
        rows=[_row(state, fighter, width, memory) for fighter in fighters],
        warnings=warnings(state),
        legend="AP: ● committed ○ free +owed",
    )


def rows_since(before: NovusState, state: NovusState, memory: Memory) -> list[Row] | None:
    def placing(fighter: Fighter) -> object:
        return fighter.sheet, fighter.delayed_to, place(fighter)

    names = touched(before, state, blows=state.blows)
    if names is None or any(placing(before[who]) != placing(state[who]) for who in names):
        return None
    return [_row(state, state[who], 0, memory) for who in names]


def _dots(dot: str, count: int) -> str:
    return dot * count if count <= 2 * ROUND_AP else f"{dot}×{count}"


def _pips(fighter: Fighter) -> str:
    if fighter.disability:
        return "-"
    return (
        _dots("●", fighter.round_ap - fighter.free)
        + _dots("○", fighter.free)
        + (f"+{fighter.owed}" if fighter.owed else "")
    )


def _row(state: NovusState, fighter: Fighter, width: int, memory: Memory) -> Row:
    sheet, who = fighter.sheet, fighter.name
    return Row(
        name=who,
        standing=_standing(state, fighter),
        rank=None if fighter.initiative is None else place(fighter),
        gauges=[Gauge("hp", fighter.hp, full_hp(sheet).total)],
        values=(*memory.recall(_bonus_and_def, state, who, behind_sums(state, who)), _pips(fighter).ljust(width)),
        tags=_tags(fighter),
        group=sheet.group,
        side=sheet.side,
        hidden=sheet.hidden,
    )


def _bonus_and_def(state: NovusState, who: str) -> tuple[str, str]:
    return str(current_bonus(state, state[who]).total), str(defense(state, state[who]).total)


def _standing(state: NovusState, fighter: Fighter) -> Standing:
    if fighter.fallen:
        return "out"
    if state.acting == fighter.name:
        return "acting"
    if not state.started or fighter.disability:
        return "idle"
    if not is_awaited(fighter, state.wave):
        return "done"
    return "waiting" if fighter.delayed_to is None else "holding"


def _tags(fighter: Fighter) -> list[str]:
    conditions = sorted(fighter.conditions, key=lambda name: name not in FALLEN)
    tags = [f"{name} {fighter.bleeding}" if name == BLEEDING else name for name in conditions]
    if fighter.disability:
        return tags
    effects = (each for each in fighter.effects if not each.waiting)
    tags += [change_text(each.on, each.value) + (each.against and f" vs {each.against}") for each in effects]
    return tags + [brief(each.action) for each in fighter.plan]


def warnings(state: NovusState) -> list[str]:
    return [warning for fighter in in_order(state) for warning in _warnings(state, fighter)]


def _warnings(state: NovusState, fighter: Fighter) -> Iterator[str]:
    """Each is said at the last chance to do something about it."""
    if FLEEING in fighter.conditions and may_roll(state, fighter):
        who = "" if fighter.name == state.acting else f"{fighter.name}: "
        yield f"{fighter.name} is fleeing, and has an attack to roll. `{who}forgo` gives it up."
    if state.acting == fighter.name and state.wave == DECLARING:
        for condition in (FLEEING, IMMOBILE):  # no rule keeps him from any action, so the GM must
            if condition in fighter.conditions:
                yield f"{fighter.name} is {condition}."
        for effect in fighter.effects:
            change = f"{fighter.name}'s {effect.label} ({change_text(effect.on, effect.value)})"
            if effect.last == state.round and effect.on != "initiative" and effect.rule != AP_RUN:
                yield f"{change} runs out with this round."
    if state.wave == DECLARING:
        return
    for condition, last in fighter.expiry.items():
        if last == state.round and not fighter.fallen:
            yield f"{fighter.name} is {condition} only until this round ends."
    loss = loss_per_round(fighter).total
    if 0 < fighter.hp <= loss:
        yield f"{fighter.name} will fall from bleeding as this round ends."
    elif loss and fighter.hp - loss <= fatal_hp(fighter.sheet):
        yield f"{fighter.name} will die as this round ends."
