"""The language of one fight: understanding a whole line, and completing part of one."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from msgspec import Struct

from phasekeeper.domain.games import PerGame
from phasekeeper.domain.rulebook import BadInput, Refusal
from phasekeeper.language.parser import Parsed, parse
from phasekeeper.language.reading_back import Rereading
from phasekeeper.language.verb import AnyReader, CommandReader, Verb
from phasekeeper.language.words import Word, Words, split
from phasekeeper.projections import explanation
from phasekeeper.projections.explanation import Explanation, ReadsBack
from phasekeeper.store.history import History
from phasekeeper.text import instead

_HERO_VERBS, _HERO_MODIFIER = "language.hero.verbs:VERBS", "language.hero.attack:attack_modifier"
GAME_VERBS = PerGame[Sequence[Verb]](hero5=_HERO_VERBS, hero6=_HERO_VERBS, novus="language.novus.verbs:VERBS")
_MODIFIERS = PerGame[Callable[[AnyReader], object]](
    hero5=_HERO_MODIFIER, hero6=_HERO_MODIFIER, novus="language.novus.actions:modifier"
)


class Completion(Struct, frozen=True):
    start: int  # where the word being typed begins
    candidates: Sequence[str]


@cache
def verbs_of(rules: str) -> Sequence[Verb]:
    """A game's own, and then those that all games share."""
    # They bring in the rosters and the audit, which a screen's first frame need not wait for.
    from phasekeeper.language import audit, common, forecast, roster

    return (*GAME_VERBS[rules], *common.VERBS, *roster.VERBS, *audit.verbs(_MODIFIERS[rules]), *forecast.VERBS)


def understand(history: History, text: str, *, at_table: bool = False) -> Parsed:
    line = _line(history, Words.of(text))
    line.at_table, words = at_table, list(line.words.words)
    try:
        parsed = parse(line)
    finally:
        line.words.require_closed()
    if line.words:
        surplus = line.words.peek()
        fitting = [word for word in _offers(history, words[: line.words.at]) if word.isalpha()]
        advice = instead(surplus.text, fitting) if fitting else "The command is complete without it."
        raise BadInput(f'"{surplus.text}" (column {surplus.start + 1}) does not fit here. {advice}')
    return parsed


def reader_of(history: History) -> ReadsBack:
    return Rereading(history, verbs_of(history.fight.state.rules))


def explain(history: History, number: int) -> Explanation:
    """For the GM."""
    return explanation.explain(history, history.fight, number, reader_of(history))


def complete(history: History, text: str) -> Completion:
    try:
        words = split(text, typing=True)
    except BadInput:
        return Completion(len(text), ())
    last = Word("", len(text))
    if words and (text.count('"') % 2 or not text.endswith((" ", ",", ":", '"'))):
        last = words.pop()
    typed = last.text.casefold()
    offers = _offers(history, words)
    return Completion(last.start, [each for each in offers if each.lstrip('"').casefold().startswith(typed)])


def _line(history: History, words: Words) -> CommandReader[Any]:
    state = history.fight.state
    return CommandReader(words, state, history, verbs_of(state.rules))


def _offers(history: History, words: list[Word]) -> list[str]:
    line = _line(history, Words(list(words)))
    with suppress(Refusal):
        parse(line)
    return [offer for offer in line.words.offers if offer != ","]
