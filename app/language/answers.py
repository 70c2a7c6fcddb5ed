"""Answers to questions, as JSON and as plain lines."""

from collections.abc import Sequence

from phasekeeper.domain.games import AnyState
from phasekeeper.domain.terms import Sum
from phasekeeper.language.verb import Answer, Verb
from phasekeeper.projections.games import view_of
from phasekeeper.projections.view import MARKS, Board, Card, Json
from phasekeeper.store.history import History
from phasekeeper.text import columns


def show(history: History, who: str | None, number: int | None) -> Answer:
    fight = history.at(number) if number else history.fight
    state, view = fight.state, view_of(fight.state)
    if who is not None:
        card = view.card(state, who)
        gauges = " · ".join(
            f"{g.name.upper()} {g.now}/{g.full}"
            for row in view.board(state).rows
            if row.name == who
            for g in row.gauges
        )
        return Answer(view.clock(state) | view.summary(state, who), card_lines(card, gauges), card)
    head = history.record(fight.version).hash
    board = view.board(state)
    data = everyone(state) | {"head": head, "disputes": len(fight.disputes), "options": list(state.options)}
    return Answer(data, [f"{board.clock} · entry {fight.version} · head {head}", *board_lines(board)], board)


def everyone(state: AnyState) -> Json:
    view = view_of(state)
    return view.clock(state) | {"combatants": {who: view.summary(state, who) for who in state.combatants}}


def board_lines(board: Board) -> list[str]:
    gauges = [gauge.name.upper() for gauge in board.rows[0].gauges] if board.rows else []
    rows = [
        [
            MARKS[row.standing],
            str(row.rank or ""),
            row.name,
            *(f"{g.now}/{g.full}" for g in row.gauges),
            *row.values,
            ", ".join(row.tags),
        ]
        for row in board.rows
    ]
    return [*columns([["", board.rank, "", *gauges, *board.columns, ""], *rows]), *board.warnings]


def card_lines(card: Card, gauges: str) -> list[str]:
    pips = (
        f"{each.label}: {', '.join(f'{count} {use}' for use, count in (*each.uses, ('free', each.free)) if count)}"
        for each in card.pips
    )
    return [f"{card.name} · {card.status}", gauges, *pips, *map(str, card.sums), *card.lines]


def sum_json(value: Sum) -> Json:
    terms = [{"label": t.label, "value": t.value, "rule": t.rule, "cause": t.cause or None} for t in value.terms]
    return {"label": value.label, "total": value.total, "terms": terms}


def help_on(verbs: Sequence[Verb]) -> Answer:
    data = [{"name": verb.name, "usage": verb.usage, "help": verb.help} for verb in verbs]
    if len(verbs) > 1:
        return Answer({"commands": data}, columns([[verb.name, verb.help] for verb in verbs]))
    return Answer({"commands": data}, [f"{verbs[0].name} {verbs[0].usage}", verbs[0].help])
