"""One seat's part of the command language. All is read and tried on the fight as the players know it."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.dice import stem
from phasekeeper.domain.fight import Contest
from phasekeeper.domain.games import AnyState
from phasekeeper.domain.rulebook import RULES, BadInput, Refusal
from phasekeeper.domain.step import Instruction, Step
from phasekeeper.language.interpreter import verbs_of
from phasekeeper.language.parser import Parsed, parse
from phasekeeper.language.preview import Trial, trial_on
from phasekeeper.language.verb import CommandReader, Verb
from phasekeeper.language.words import Words
from phasekeeper.projections.players.chronicle import Chronicle
from phasekeeper.projections.players.known import as_known
from phasekeeper.store.history import History
from phasekeeper.text import tidy

LONGEST_COMMAND = 500
# Permission, and the bonuses that only a GM awards.
GM_WORDS = frozenset(
    {
        "allow",
        "mod",
        "behind",
        "attackers",
        "sneak",
        "other",
        "surprise",
        "power",
        "violence",
        "speech",
        "retreat",
        "rout",
    }
)

# Advice on what to type is for the GM's keyboard.
_TYPING_ADVICE = re.compile(r"(?<=[.?]) [^.?`]*`.*")


class Grammar(Struct, frozen=True):
    """What a seat may send in one game."""

    verbs: Mapping[str, Collection[str]]  # each with the purposes of the dice that a player throws for it
    check: Callable[[Any, Instruction], None]  # raises a `Refusal` that holds only for seats
    untold: Collection[str] = ()  # rules whose refusals quote a blank or advise the GM: their own text is given


class _Words(Words):
    def accept(self, *keywords: str) -> str | None:
        if (word := self.peek().keyword) in GM_WORDS and word in keywords:
            raise BadInput(f'"{word}" is for the GM to say. Leave it out, and tell the GM.')
        return super().accept(*(each for each in keywords if each not in GM_WORDS))


class _Reader(CommandReader[Any]):
    own: Sequence[str] = ()

    @property
    def actor(self) -> str:
        if self.named is None or self.named not in self.own:
            raise _not_yours(self.own)
        return self.named


class Seat:
    """It holds for one version of the fight."""

    def __init__(self, history: History, name: str, combatants: Sequence[str], grammar: Grammar) -> None:
        self.history = history
        self.name = name
        self.chronicle = Chronicle(history, history.fight)
        self.sight = self.chronicle.sight
        self.combatants = [who for who in combatants if self.sight.shows(who)]
        self.state = as_known(self.sight)
        self._grammar = grammar
        self._verbs = [verb for verb in verbs_of(self.state.rules) if verb.name in (*grammar.verbs, "dispute")]
        unseen = [who for who, each in self.state.combatants.items() if each.sheet.hidden]
        self._in_view: AnyState = reduce(lambda state, who: state.without(who), unseen, self.state)

    def read(self, text: str) -> Instruction | Contest:
        """Raises `Refusal` unless it is something that this seat may send."""
        meaning = self.parse(text).meaning
        if isinstance(meaning, Contest):
            if not self.chronicle.told(self.history.entry(meaning.about)):
                raise BadInput(f"The log shows you no entry {meaning.about}. Dispute one that it shows.")
            return replace(meaning, by=self.name, sender=self.name)
        assert isinstance(meaning, Instruction), "a seat's other verbs all play"
        if any(command.maker(self.state) not in ("", *self.combatants) for command in meaning.commands):
            raise _not_yours(self.combatants)
        own_dice = self.dice_for(text)
        for roll in meaning.dice:
            if stem(roll.purpose) not in own_dice:
                raise BadInput(f"The {roll.purpose} dice are not yours to give with this. Leave them out.")
        self._grammar.check(self.state, meaning)
        return replace(meaning, sender=self.name)

    def parse(self, text: str) -> Parsed:
        line = self._line(text)
        if (verb := self._verb(text)) and verb not in self._verbs:
            raise BadInput(f'"{verb.name}" is for the GM to say. Ask the GM.')
        try:
            parsed = parse(line)
        finally:
            line.words.require_closed()
        if line.words:
            raise BadInput(f'"{line.words.peek().text}" does not fit here. Leave it out.')
        return parsed

    def trial(self, text: str) -> Trial:
        try:
            request = self.read(text)
        except Refusal as refusal:
            tried = Trial([refusal])
        else:
            if isinstance(request, Contest):
                return Trial(())
            tried = trial_on(self.state, Step(self.history.fight.next_entry, request))
        return replace(tried, breaches=[self._told(each, text) for each in tried.breaches])

    def offers(self, text: str) -> list[str]:
        """The words that may come next."""
        with suppress(Refusal):
            line = self._line(text)
            with suppress(Refusal):
                parse(line)
            return [word for word in line.words.offers if word != ","]
        return []

    def dice_for(self, text: str) -> Collection[str]:
        """The purposes of the dice that the player may give with a command."""
        verb = self._verb(text)
        return self._grammar.verbs.get(verb.name, ()) if verb else ()

    def _verb(self, text: str) -> Verb | None:
        words = [word.keyword for word in Words.of(text).words]
        first = (words[words.index(":") + 1 :] if ":" in words else words)[:1]
        return next(
            (each for each in verbs_of(self.state.rules) if first in ([each.name], [each.short or each.name])), None
        )

    def _line(self, text: str) -> _Reader:
        if len(text) > LONGEST_COMMAND:
            raise BadInput(f"A command from a seat has at most {LONGEST_COMMAND} characters.")
        line = _Reader(_Words.of(text, from_log=True), self._in_view, self.history, self._verbs)
        line.own, line.at_table = self.combatants, True
        line.named = self.state.acting if self.state.acting in line.own else next(iter(line.own), None)
        return line

    def _told(self, refusal: Refusal, typed: str) -> Refusal:
        """The party's own state may still name someone hidden, as a target or in a label.

        A name that the player typed comes back as it is, or a right guess would be answered otherwise than a wrong one.
        """
        is_safe = self.sight.words(refusal.message) or not self.sight.words(tidy(typed))
        if refusal.rule in self._grammar.untold or not is_safe:
            return Refusal(refusal.rule, RULES[refusal.rule].text)
        return Refusal(refusal.rule, _TYPING_ADVICE.sub("", refusal.message))


def _not_yours(own: Sequence[str]) -> BadInput:
    return BadInput(f"This seat plays only {', '.join(own)}." if own else "This seat has nobody to play just now.")
