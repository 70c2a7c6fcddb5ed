"""Answers to questions, as JSON and as plain lines."""

from collections.abc import Iterator, Sequence

from msgspec import to_builtins

from phasekeeper.domain.entries import Change
from phasekeeper.domain.games import AnyState
from phasekeeper.domain.rerun import rerun
from phasekeeper.domain.rulebook import RULES, Rule
from phasekeeper.domain.terms import Sum
from phasekeeper.language.verb import Answer, Verb
from phasekeeper.projections.explanation import Explanation, explain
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


def why(history: History, number: int) -> Answer:
    found = explain(history, history.fight, number)
    data = {
        "about": number,
        "status": found.told.status,
        "story": found.told.text,
        "command": found.typed,
        "dice": to_builtins(found.dice),
        "sums": [sum_json(value) for ruling in found.rulings for value in ruling.sums],
        "effects": to_builtins(found.effects),
        "rules": list(found.rules),
    }
    return Answer(data, list(_why_lines(found)), found)


def _why_lines(found: Explanation) -> Iterator[str]:
    told = found.told
    yield f"Entry {told.number}{'' if told.status == 'stands' else f' ({told.status})'}: {found.typed or told.text}"
    if told.original:
        yield f"Before entry {found.amended_in} amended it: {told.original}"
    yield from (f"Disputed in entry {each.raised}: {each.text}" for each in found.disputes)
    for throw in found.dice:
        yield f"Dice, {throw.purpose}: {throw.shown} (the {throw.by}'s{', not needed' * throw.spare})"
    for ruling in found.rulings:
        if ruling.text:
            yield ruling.text
        for value in ruling.sums:
            yield f"  {value.label} {value.total}"
            terms = [[f"    {t.value:+3}", t.label, t.rule, f"entry {t.cause}" if t.cause else ""] for t in value.terms]
            yield from columns(terms)
    yield from (f"{each.who}'s {each.what}: {each.before} → {each.after}" for each in found.effects)
    yield from (f"{each}: {RULES[each].text}" if each in RULES else each for each in found.rules)


def rule(found: Rule) -> Answer:
    basis = {"unconfirmed": "Not confirmed against the book.", "house": "A house rule."}.get(found.basis, "")
    lines = [
        f"{found.id} · {found.game} · {found.chapter}",
        found.text,
        found.reading and f"Our reading: {found.reading}",
        found.gm and f"Left to the GM: {found.gm}",
        basis,
    ]
    data = {
        "id": found.id,
        "text": found.text,
        "reading": found.reading,
        "gm": found.gm,
        "basis": found.basis,
    }
    return Answer(data, list(filter(None, lines)), found)


def whatif(history: History, change: Change) -> Answer:
    course = rerun(history, history.fight, change)
    stopped = course.stopped
    data = everyone(course.state) | {
        "head": history.head,
        "disputes": len(history.fight.disputes),
        "stopped": stopped.entry if stopped else None,
    }
    return Answer(data, board_lines(view_of(course.state).board(course.state)), course)


def help_on(verbs: Sequence[Verb]) -> Answer:
    data = [{"name": verb.name, "usage": verb.usage, "help": verb.help} for verb in verbs]
    if len(verbs) > 1:
        return Answer({"commands": data}, columns([[verb.name, verb.help] for verb in verbs]))
    return Answer({"commands": data}, [f"{verbs[0].name} {verbs[0].usage}", verbs[0].help])
