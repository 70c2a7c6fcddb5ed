"""From a line of text to a request or a question: [NAME:] VERB WORDS… [allow "REASON"]"""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.dice import Roll, owned
from phasekeeper.domain.fight import Request
from phasekeeper.domain.messages import Command
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.domain.step import Instruction
from phasekeeper.language.verb import Answer, CommandReader, Question, Verb
from phasekeeper.language.words import MOST_NAME_WORDS, Words, quote, written
from phasekeeper.text import instead


class Parsed(Struct, frozen=True):
    meaning: Request | Question
    preview: Callable[[], Answer] | None = None
    notes: Sequence[str] = ()


def parse(line: CommandReader[Any]) -> Parsed:
    """Read one command, to the end of the line."""
    words = line.words
    first = words.at
    actors = _actors(line)
    verb, start = _verb(line), words.at
    line.group = [actor for actor in actors if actor]
    commands: list[Command] = []
    dice: list[Roll] = []
    preview = None
    for index, actor in enumerate(actors):
        words.at, line.named, line.member, line.dice = start, actor, (index, len(actors)), {}
        meaning = verb.read(line)
        # In a group, the odds shown are those of the member who is up, not of one who may have fallen.
        preview, line.preview = line.preview if index == 0 or actor == line.state.acting else preview, None
        if not isinstance(meaning, Command | Sequence):
            return Parsed(meaning, preview)
        commands += [meaning] if isinstance(meaning, Command) else meaning
        owner = actor if actor and len(actors) > 1 else ""
        dice += [replace(roll, purpose=owned(owner, roll.purpose)) for roll in line.dice.values()]
    reason = words.rest("the reason, in quotes") if words.accept("allow") else ""
    named = actors[0] if len(actors) == 1 else None
    instruction = Instruction(tuple(commands), tuple(dice), reason, written(words.words[first:]), named or "")
    return Parsed(instruction, preview, line.notes)


def parse_order(line: CommandReader[Any]) -> Instruction:
    """Read a command inside another, as after `amend`."""
    if not isinstance(meaning := parse(line).meaning, Instruction):
        raise BadInput("Only a command that plays can go here, such as an attack or an assignment.")
    return meaning


def _actors(line: CommandReader[Any]) -> Sequence[str | None]:
    words, names = line.words, line.state.combatants
    colon = next((ahead for ahead in range(1, _names_end(words)) if words.peek(ahead).keyword == ":"), None)
    written = " ".join(words.peek(ahead).text for ahead in range(colon or 0)).casefold()
    starts_with_verb = any(words.peek().keyword in (verb.name, verb.short or verb.name) for verb in line.verbs)
    if colon is None or (colon > 1 and starts_with_verb and not _only_names(written, names)):
        words.offer(verb.name for verb in line.verbs)
        words.offer(f"{quote(name)}:" for name in names)
        return [line.named]
    actors = list(dict.fromkeys(line.combatants()))
    words.expect("a colon", [":"])
    return actors


def _only_names(written: str, names: Iterable[str]) -> bool:
    """Whether words that begin as a command does, such as Guard 1-3, are after all a list of combatants."""
    known = {name.casefold() for name in names}
    return written in known or all(re.sub(r"-[0-9]+$", "", each) in known for each in written.split(" , "))


def _names_end(words: Words) -> int:
    """How far ahead the colon may be: a name's length past each comma."""
    end = MOST_NAME_WORDS + 1
    for ahead, word in enumerate(words.words[words.at :]):
        if ahead < end and word.keyword == ",":
            end = ahead + MOST_NAME_WORDS + 2
    return end


def _verb(line: CommandReader[Any]) -> Verb:
    words = line.words
    words.offer(verb.name for verb in line.verbs)
    typed = words.peek().keyword
    for verb in line.verbs:
        if typed and typed in (verb.name, verb.short):
            words.at += 1
            return verb
    if words and typed in map(str.casefold, line.state.combatants):
        raise BadInput(f"Put a colon after the name, as in `{words.peek().text}: COMMAND`.")
    if not words:
        raise words.complaint("a verb")
    advice = instead(typed, (verb.name for verb in line.verbs))
    raise BadInput(f'"{words.peek().text}" is not a command. {advice} `help` lists them all.')
