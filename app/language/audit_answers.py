"""Answers to questions about the record, as JSON and as plain lines."""

from collections.abc import Iterator
from itertools import zip_longest
from textwrap import wrap

from msgspec import to_builtins

from phasekeeper.domain.entries import Change
from phasekeeper.domain.fight import ways_on
from phasekeeper.domain.rulebook import RULES, Rule
from phasekeeper.domain.terms import Sum
from phasekeeper.language.answers import everyone, sum_json
from phasekeeper.language.verb import Answer
from phasekeeper.projections.comparison import Comparison, compare
from phasekeeper.projections.derivation import derive
from phasekeeper.projections.explanation import Explanation, ReadsBack, explain
from phasekeeper.projections.narration import GAINED, LOST, revisions
from phasekeeper.projections.sentences import listed
from phasekeeper.projections.statistics import statistics
from phasekeeper.projections.trail import Filter, trail
from phasekeeper.projections.view import Json
from phasekeeper.store.history import History
from phasekeeper.text import columns

SIDE = 35  # the width of one course, so that two fit 80 columns
MOST_PAIRS = 30  # in lines for people; JSON has them all


def why(history: History, number: int, reads_back: ReadsBack) -> Answer:
    found = explain(history, history.fight, number, reads_back)
    first = found.first
    data = {
        "about": number,
        "status": found.told.status,
        "command": found.typed,
        "dice": to_builtins(found.dice),
        "effects": to_builtins(found.effects),
        "tries": found.tries,
        "sender": found.told.sender,
        "first": first and {"story": first.text, "dice": to_builtins(first.dice), "sums": [*map(sum_json, first.sums)]},
    }
    return Answer(data | _reasons(found), list(_why_lines(found)), found)


def why_value(history: History, who: str, value: str | None, number: int | None) -> Answer:
    found = derive(history, history.at(number) if number else history.fight, who, value)
    return Answer({"name": who, "value": value} | _reasons(found), list(_why_lines(found)), found)


def _reasons(found: Explanation) -> Json:
    sums = [sum_json(value) for ruling in found.rulings for value in ruling.sums]
    return {"story": found.told.text, "sums": sums, "rules": list(found.rules)}


def _why_lines(found: Explanation) -> Iterator[str]:
    told = found.told
    heading = f"Entry {told.number}{'' if told.status == 'stands' else f' ({told.status})'}"
    yield told.text if found.title else f"{heading}: {told.text if found.about else found.typed or told.text}"
    if told.sender:
        yield f"Sent from {told.sender}'s seat."
    if found.tries > 1:
        yield f"Try {found.tries}: this had been rolled before. `audit struck` has any roll that was undone."
    yield from (f"{each.outcome} in entry {each.entry}: {each.text}".removesuffix(": ") for each in found.pleas)
    yield from (f"Dice, {throw}" for throw in found.dice)
    for ruling in found.rulings:
        if ruling.text:
            yield ruling.text
        for value in ruling.sums:
            yield from _sum_lines(value)
    yield from map(str, found.effects)
    if first := found.first:
        later = f"At first (entry {found.amended_in} is its latest amendment)"
        yield f"{later if found.amended_in else f'Before entry {told.number} amended it'}: {first.text}"
        yield from (f"  Dice, {throw}" for throw in first.dice)
        yield from (f"  {value}" for value in first.sums)
    yield from (f"{each}: {RULES[each].text}" if each in RULES else each for each in found.rules)


def _sum_lines(value: Sum) -> Iterator[str]:
    yield f"  {value.label} {value.total}"
    yield from columns(
        [[f"    {t.value:+3}", t.label, t.rule, f"entry {t.cause}" if t.cause else ""] for t in value.terms]
    )


def rule(found: Rule) -> Answer:
    basis = {"unconfirmed": "Not confirmed against the book.", "house": "A house rule."}.get(found.basis, "")
    lines = [
        f"{found.id} · {found.game} · {found.chapter}",
        found.text,
        found.reading and f"Our reading: {found.reading}",
        found.gm and f"Left to the GM: {found.gm}",
        basis,
    ]
    data = {"id": found.id, "text": found.text, "reading": found.reading, "gm": found.gm, "basis": found.basis}
    return Answer(data, list(filter(None, lines)), found)


def whatif(history: History, change: Change) -> Answer:
    found = compare(history, history.fight, change)
    stop = found.stopped
    data = everyone(found.would) | {
        "head": history.head,
        "disputes": len(history.fight.disputes),
        "stopped": stop.entry if stop else None,
        "stop": {"rule": stop.rule, "message": stop.message, "others": list(stop.others)} if stop else None,
        "parts_at": found.parts_at,
        "differences": to_builtins(found.pairs),
        "effects": to_builtins(found.effects),
        "new_rolls": list(found.new_rolls),
        "closes": list(found.closes),
        "gained": list(found.gained),
        "lost": list(found.lost),
        "revised": list(found.revised),
    }
    return Answer(data, list(_whatif_lines(found)), found)


def _whatif_lines(found: Comparison) -> Iterator[str]:
    rows = [["", "As it went", "As it would go"]]
    for pair in found.pairs[:MOST_PAIRS]:
        would = [pair.would or "(dropped)", *(f"New dice, {each.purpose}: {each.shown}" for each in pair.rolled)]
        sides = zip_longest(
            [str(pair.entry or "new")],
            wrap(pair.was, SIDE),
            [line for text in would for line in wrap(text, SIDE)],
            fillvalue="",
        )
        rows += map(list, sides)
    if found.pairs[MOST_PAIRS:]:
        rows.append(["…", f"{len(found.pairs) - MOST_PAIRS} more entries differ.", ""])
    if found.effects:
        rows.append(["", "", ""])
    rows += [["", f"{e.who}'s {e.what}: {e.before}", f"{e.who}'s {e.what}: {e.after}"] for e in found.effects]
    if rows[1:]:
        yield from columns(rows)
    yield from _verdict_lines(found)
    if found.stopped:
        yield ways_on(found.stopped, found.change)


def _verdict_lines(found: Comparison) -> Iterator[str]:
    """A comparison in a few sentences."""
    if found.change.only:
        yield "Later play stands."
    elif found.parts_at:
        yield f"The outcomes first part at entry {found.parts_at}."
    elif not found.stopped:
        yield "Everything goes as it did."
    for verb, phases in ((GAINED, found.gained), (LOST, found.lost)):
        if phases:
            yield f"{verb}: {listed(phases)}."
    yield from revisions(found.revised)
    if found.closes:
        yield f"It would close the dispute of entry {listed(map(str, found.closes))}."
    if stop := found.stopped:
        yield f"Entry {stop.entry} could no longer be played. {stop.rule}: {stop.message}"


def audit(history: History, wanted: Filter) -> Answer:
    found = trail(history.entries(), history, history.fight, wanted)
    items = found.items
    data = [
        {
            "entry": item.told.number,
            "time": to_builtins(item.time),
            "kinds": list(item.kinds),
            "status": item.told.status,
            "about": item.about,
            "open": item.open,
            "combatants": list(item.who),
            "rules": list(item.rules),
            "story": item.told.text,
            "sender": item.told.sender,
        }
        for item in items
    ]
    rows = [[f"{item.told.number:>4}", item.label, item.told.text] for item in items]
    lines = columns(rows) or ["Nothing on the record fits. `audit all` includes plain play."]
    counts = {"sides": found.sides, "helped": found.helped, "hindered": found.hindered}
    whole = {"items": data, **counts, "foreseeable": found.foreseeable}
    return Answer(whole, [*lines, *found.count_lines()], found)


def stats(history: History, who: str | None) -> Answer:
    found = statistics(history, history.fight, who)
    lines = [line for each in found.sections for line in ("", *columns(each.cells()), each.legend)]
    return Answer({"statistics": found.totals}, lines[1:] or ["There is nothing to count yet."], found)
