"""The order of play, with everyone's STUN, BODY, END and CVs."""

from phasekeeper.domain.games import RULESETS
from phasekeeper.domain.hero.model.sheet import PHYSICAL
from phasekeeper.domain.hero.model.state import DEAD, UNCONSCIOUS, Fighter, HeroState
from phasekeeper.domain.hero.time.abort import may_abort
from phasekeeper.domain.hero.time.speed import has_phase, in_order, place, rank, segment_of
from phasekeeper.domain.hero.values import dcv, ocv
from phasekeeper.domain.terms import Sum
from phasekeeper.projections.hero import states
from phasekeeper.projections.hero.cv_sheet import behind_sums
from phasekeeper.projections.memory import Memory
from phasekeeper.projections.view import Board, Row, Standing, StripCell, touched


def when(time: tuple[int, int]) -> str:
    return f"Turn {time[0]}, Segment {time[1]}"


def time(state: HeroState) -> str:
    return f"Turn {state.turn} · Segment {state.segment}" if state.started else "Not started"


def board(state: HeroState, memory: Memory | None = None) -> Board:
    fighters, memory = in_order(state), memory or Memory()
    first = state.tick - state.segment + 1
    strip = [
        StripCell(
            str(segment_of(tick)),
            state.started and tick == state.tick,
            any(has_phase(f, tick) for f in fighters),
        )
        for tick in range(first, first + 12)
    ]
    return Board(
        clock=time(state),
        strip=[*strip, StripCell("+rec")],
        rank="DEX",
        columns=("OCV", "DCV", "Ab"),
        rows=[_row(state, fighter, memory) for fighter in fighters],
        warnings=states.warnings(state),
        legend="DCV HTH/Ranged · Ab: may Abort",
    )


def rows_since(before: HeroState, state: HeroState, memory: Memory) -> list[Row] | None:
    def placing(state: HeroState, who: str) -> object:
        fighter = state[who]
        return place(state, fighter), fighter.tiebreak, fighter.ahead_of

    names = touched(before, state, pending=state.pending)
    if names is None or any(placing(before, who) != placing(state, who) for who in names):
        return None
    linked = [who for each in state.ongoing if {each.by, each.on} & {*names} for who in (each.by, each.on)]
    return [_row(state, state[who], memory) for who in dict.fromkeys(names + linked) if who in state.combatants]


def _row(state: HeroState, fighter: Fighter, memory: Memory) -> Row:
    sheet, who, aborts = fighter.sheet, fighter.name, may_abort(state, fighter)
    values, labelled = memory.recall(_combat_values, state, who, behind_sums(state, who))
    return Row(
        name=who,
        standing=_standing(state, fighter),
        rank=rank(state, fighter),
        gauges=RULESETS[state.rules].gauges(state, who),
        values=(*values, "y" if aborts else "-"),
        tags=states.tags(state, fighter),
        group=sheet.group,
        side=sheet.side,
        hidden=sheet.hidden,
        labelled=(*labelled, ("may Abort", "")) if aborts else labelled,
    )


def _combat_values(state: HeroState, who: str) -> tuple[tuple[str, str], tuple[tuple[str, str], ...]]:
    """His OCV and DCV as two columns have them, and with labels."""
    fighter = state[who]
    ocvs = [ocv(state, fighter, attack) for attack in fighter.sheet.attacks or fighter.sheet.every_attack]
    hth, ranged = (dcv(state, fighter, kind).total for kind in PHYSICAL)
    values = _span(ocvs) + "m" * _is_mentalist(fighter), str(hth) if hth == ranged else f"{hth}/{ranged}"
    spans = ((label, _span([x for x in ocvs if x.label == label])) for label in dict.fromkeys(x.label for x in ocvs))
    return values, (*spans, ("DCV", str(hth)), *[("at range", str(ranged))] * (hth != ranged))


def _is_mentalist(fighter: Fighter) -> bool:
    return {attack.kind for attack in fighter.sheet.attacks} == {"mental"}


def _span(values: list[Sum]) -> str:
    totals = sorted({each.total for each in values})
    return f"{totals[0]}–{totals[-1]}" if len(totals) > 1 else str(totals[0])


def _standing(state: HeroState, fighter: Fighter) -> Standing:
    if DEAD in fighter.conditions or UNCONSCIOUS in fighter.conditions:
        return "out"
    if state.acting == fighter.name:
        return "acting"
    if fighter.phase:
        return "holding" if fighter.phase.held else "waiting"
    if fighter.came_up == state.tick:
        return "done"
    return "waiting" if has_phase(fighter, state.tick) else "idle"
