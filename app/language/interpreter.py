"""The language of one fight: understanding a whole line, and completing part of one."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct

from phasekeeper.domain.rulebook import BadInput, Refusal
from phasekeeper.language import audit, common, roster
from phasekeeper.language.hero import verbs as hero
from phasekeeper.language.novus import verbs as novus
from phasekeeper.language.parser import Parsed, parse
from phasekeeper.language.verb import CommandReader, Verb
from phasekeeper.language.words import Word, Words, split
from phasekeeper.store.history import History
from phasekeeper.text import instead

GAME_VERBS: dict[str, Sequence[Verb]] = {"hero5": hero.VERBS, "hero6": hero.VERBS, "novus": novus.VERBS}


class Completion(Struct, frozen=True):
    start: int  # where the word being typed begins
    candidates: Sequence[str]


def verbs_of(rules: str) -> list[Verb]:
    return [*GAME_VERBS[rules], *common.VERBS, *roster.VERBS, *audit.VERBS]


def understand(history: History, text: str, *, at_table: bool = False) -> Parsed:
    words = split(text)
    line = _line(history, words)
    line.at_table = at_table
    parsed = parse(line)
    if line.words:
        surplus = line.words.peek()
        fitting = [word for word in _offers(history, words[: line.words.at]) if word.isalpha()]
        advice = instead(surplus.text, fitting) if fitting else "The command is complete without it."
        raise BadInput(f'"{surplus.text}" (column {surplus.start + 1}) does not fit here. {advice}')
    return parsed


def complete(history: History, text: str) -> Completion:
    try:
        words = split(text, typing=True)
    except BadInput:
        return Completion(len(text), ())
    partial = Word("", len(text))
    if words and (text.count('"') % 2 or not text.endswith((" ", ",", ":", '"'))):
        partial = words.pop()
    typed = partial.text.casefold()
    offers = _offers(history, words)
    return Completion(partial.start, [each for each in offers if each.lstrip('"').casefold().startswith(typed)])


def _line(history: History, words: list[Word]) -> CommandReader[Any]:
    state = history.fight.state
    return CommandReader(Words(words), state, history, verbs_of(state.rules))


def _offers(history: History, words: list[Word]) -> list[str]:
    line = _line(history, words)
    with suppress(Refusal):
        parse(line)
    return [offer for offer in line.words.offers if offer != ","]
