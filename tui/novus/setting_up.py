"""The short menus by which a card's effects are set up. Each is a few questions that end in a changed Move."""

from collections.abc import Callable, Generator, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from phasekeeper.domain.novus.catalogue import (
    ATTACKS,
    CHANGEABLE,
    DISARMED,
    KINDS,
    NEEDS,
    SAVE_TN,
    STATS,
    Effects,
    Move,
    Result,
)
from phasekeeper.domain.novus.state import BLEEDING, DAZED, FLEEING, IMMOBILE, PRONE, STUNNED, UNCONSCIOUS
from phasekeeper.projections.novus.moves import WHEN_TEXTS, need_text, result_text
from phasekeeper.projections.novus.phrases import value_name
from phasekeeper.rosters.novus.moves import moments


class Choose(NamedTuple):
    question: str
    answers: Sequence[tuple[str, Any]]


class Number(NamedTuple):
    question: str
    default: str = ""


Questions = Generator[Choose | Number, Any, Move]
Recipe = Callable[[Move], Questions]

_CONDITIONS = (DAZED, STUNNED, PRONE, IMMOBILE, UNCONSCIOUS, FLEEING)
_ROUNDS = ("For a number of rounds…", None)


def _with(move: Move, **changes: Any) -> Move:
    return replace(move, effects=replace(move.effects, **changes))


def _what_it_is(move: Move) -> Questions:
    kinds = [
        ("An attack", "attack"),
        ("A Block", "block"),
        ("A dodge", "dodge"),
        ("Something else, with no attack", "other"),
    ]
    does = yield Choose("What is it?", kinds)
    if does == "attack":
        return _with(move, does=does, results=tuple(each for each in move.effects.results if each.when != "block"))
    results = tuple(each for each in move.effects.results if each.when in moments(does))
    return replace(move, effects=Effects(does=does, needs=move.effects.needs, results=results))


def _damage(move: Move) -> Questions:
    usual = {"harmless": False, "damage": 0, "multiply": 1, "halved": False, "scaled": True}
    changes = yield Choose(
        "What becomes of its damage?",
        [
            ("It deals none", usual | {"harmless": True}),
            ("More or less Base Damage…", "damage"),
            ("Base Damage is multiplied…", "multiply"),
            ("Half damage", {"halved": True}),
            ("No Scaled Damage", {"scaled": False}),
            ("It ignores armour", {"ignores_armor": True}),
            ("It ignores some AR…", "pierce"),
            ("It is the usual damage", usual | {"ignores_armor": False, "pierce": 0}),
        ],
    )
    if isinstance(changes, str):
        questions = {
            "damage": "How much more? Less is below 0.",
            "multiply": "How many times?",
            "pierce": "How much AR?",
        }
        changes = {changes: (yield Number(questions[changes]))}
    return _with(move, **{"harmless": False} | changes)


def _change(move: Move) -> Questions:
    on = yield Choose("Whose value changes?", [("The user's", "self"), ("The foe's", "target")])
    what = yield Choose("Which?", [(value_name(each), each) for each in CHANGEABLE])
    by = yield Number(f"By how much does {value_name(what)} change? A penalty is below 0.")
    ends = [
        ("For the next attack", "next attack"),
        ("For this round", "end of round"),
        ("To the end of next round", "end of next round"),
    ]
    if what in ("ap", "initiative"):
        ends = [("For next round", "end of next round")]
    until = yield Choose("For how long?", [*ends, _ROUNDS])
    rounds = 0 if until else (yield Number("How many rounds?", "1"))
    this_foe = False
    if what in ("ab", "def", "ar", "damage") and move.effects.does != "dodge":
        this_foe = yield Choose("Against whom?", [("Anyone", False), ("Only between these two", True)])
    return (yield from _added(move, Result(what, by, on=on, rounds=rounds, until=until, this_foe=this_foe)))


def _condition(move: Move) -> Questions:
    theirs = [(f"The foe is {name}", Result(name)) for name in _CONDITIONS]
    own = [(f"The user is {name}", Result(name, on="self")) for name in (PRONE, DAZED)]
    result = yield Choose("Which?", [*theirs, ("The foe drops the weapon", Result(DISARMED)), *own])
    if result.what not in (PRONE, DISARMED):
        rounds = yield Choose("For how long?", [("For a round", 1), _ROUNDS, ("Until you take it away", 0)])
        result = replace(result, rounds=(yield Number("How many rounds?")) if rounds is None else rounds)
    return (yield from _added(move, result))


def _other(move: Move) -> Questions:
    result = yield Choose(
        "Which?",
        [
            ("The foe bleeds…", Result(BLEEDING, 1)),
            ("The user makes one more attack", Result(ATTACKS, on="self")),
            ("The user regains Hit Points…", Result("hp", 1, on="self")),
            ("The user loses Hit Points…", Result("hp", -1, on="self")),
            ("The target regains Hit Points…", Result("hp", 1)),
            ("The foe loses Hit Points, past all armour…", Result("hp", -1)),
        ],
    )
    if result.by:
        amount = yield Number("How many Hit Points a round?" if result.what == BLEEDING else "How many Hit Points?")
        result = replace(result, by=result.by * abs(amount))
    return (yield from _added(move, result))


def _added(move: Move, result: Result) -> Questions:
    """Every result has a moment, and one on the foe may have a Save."""
    whens = moments(move.effects.does)
    when = (yield Choose("When?", [(WHEN_TEXTS[each], each) for each in whens])) if whens[1:] else whens[0]
    result = replace(result, when=when)
    saves = [("No", None), *((f"Yes, by {stat.title()}", stat) for stat in STATS)]
    if result.on == "target" and (stat := (yield Choose("Does a Save escape it?", saves))):
        tn = yield Number("What number must the Save reach?", str(SAVE_TN))
        raised = [
            ("Nothing", None),
            ("The user's ranks", "ranks"),
            *([("1 for each 5 over DEF", "margin")] * (when == "hit")),
        ]
        result = replace(result, save=stat, tn=tn, plus=(yield Choose(f"What is added to the {tn}?", raised)))
    return _with(move, results=(*move.effects.results, result))


def _need(move: Move) -> Questions:
    needs = move.effects.every_need
    kinds = [
        ("It is for any weapon" if kind == "any" else f"It is for {kind} weapons", kind)
        for kind in KINDS
        if kind != move.kind
    ]
    need = yield Choose(
        "What does it need?", [*((need_text(each), each) for each in NEEDS if each not in needs), *kinds]
    )
    return replace(move, kind=need) if need in KINDS else _with(move, needs=(*needs, need))


def _taking_out(**changes: Any) -> Recipe:
    def recipe(move: Move) -> Questions:
        yield from ()
        return _with(move, **changes)

    return recipe


def recipes(move: Move) -> Iterator[tuple[str, Recipe | None]]:
    """One that does not apply keeps its place, so that each has the same key on every card."""
    effects = move.effects
    yield "It is not an attack…" if effects.does == "attack" else "It is another kind of Move…", _what_it_is
    yield "No damage, or other damage…", _damage if effects.does == "attack" else None
    yield "It changes AB, DEF, AP or the like, for a time…", _change
    yield "It gives a condition, or disarms…", _condition
    yield "Bleeding, healing, or one more attack…", _other
    yield "It needs something: a kind of weapon, a Block before it…", _need


def removals(move: Move) -> Iterator[tuple[str, Recipe]]:
    effects = move.effects
    for result in effects.results:
        others = tuple(each for each in effects.results if each is not result)
        yield f"Take out: {result_text(result)}", _taking_out(results=others)
    for need in effects.every_need:
        yield (
            f"Take out: {need_text(need)}",
            _taking_out(needs=tuple(each for each in effects.every_need if each != need)),
        )
