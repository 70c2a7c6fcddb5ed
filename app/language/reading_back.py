"""Whether the words that a log keeps with a command still mean that command. Nothing else vouches for them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec.json import encode

from phasekeeper.domain.games import AnyState
from phasekeeper.domain.messages import subject
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.domain.step import Instruction
from phasekeeper.language.parser import parse_order
from phasekeeper.language.verb import CommandReader, Verb
from phasekeeper.language.words import Words
from phasekeeper.store.history import History

REMEMBERED = 10_000


class Rereading:
    """A long log holds the same few commands again and again, so words that have read back once are not read twice."""

    def __init__(self, history: History, verbs: Sequence[Verb]) -> None:
        self._history = history
        self._verbs = verbs
        self._sound: set[bytes] = set()

    def __call__(self, stored: Instruction, before: AnyState) -> bool:
        if (key := encode((stored, before.acting))) not in self._sound:
            if not reads_back(self._history, self._verbs, stored, before):
                return False
            if len(self._sound) < REMEMBERED:
                self._sound.add(key)
        return True


def reads_back(history: History, verbs: Sequence[Verb], stored: Instruction, before: AnyState) -> bool:
    # An amendment's command may leave its maker's name out.
    for named in dict.fromkeys((None, stored.actor or None, *map(subject, stored.commands[:1]))):
        with suppress(Refusal):
            line: CommandReader[Any] = CommandReader(Words.of(stored.text, from_log=True), before, history, verbs)
            line.named = named if named in before.combatants else None
            typed = parse_order(line)
            if not line.words and _means(typed, stored):
                return True
    return False


def _means(typed: Instruction, stored: Instruction) -> bool:
    if len(typed.commands) != len(stored.commands) or typed.reason not in ("", stored.reason):
        return False
    by_purpose = {roll.purpose: (roll.faces, roll.called) for roll in stored.dice}
    return all(
        kept in (said.replacing(kept), said.belated())
        for said, kept in zip(typed.commands, stored.commands, strict=True)
    ) and all(by_purpose.get(roll.purpose) == (roll.faces, roll.called) for roll in typed.dice)
