"""What a verb is, and the line that it reads."""

from collections.abc import Callable, Container, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from phasekeeper.domain.common import require_started
from phasekeeper.domain.dice import Roll, nth
from phasekeeper.domain.fight import Request
from phasekeeper.domain.games import RULESETS
from phasekeeper.domain.messages import Command
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.domain.state import State
from phasekeeper.language.words import Unfinished, Words
from phasekeeper.progress import Progress
from phasekeeper.projections.view import Json
from phasekeeper.store.history import History

S = TypeVar("S", bound=State[Any])


class Answer(Struct, frozen=True):
    data: Json
    lines: Sequence[str]
    subject: object = None  # the projection behind it, for a screen that can show it better
    finish: "Callable[[Progress | None], Answer] | None" = None  # the slow part, which a screen does in its own time


class Question(Struct, frozen=True):
    """Records nothing. It is answered only when sent, not each time that it is parsed."""

    answer: Callable[[], Answer]
    quick: bool = False  # cheap enough to answer while it is being typed


Meaning = Command | Sequence[Command] | Request | Question


class Verb(Struct, frozen=True):
    name: str
    usage: str
    help: str
    read: "Callable[[CommandReader[Any]], Meaning]"
    short: str = ""  # fixed, since a unique prefix would stop being one when a verb is added


class CommandReader(Generic[S]):
    def __init__(self, words: Words, state: S, history: History, verbs: Sequence[Verb]) -> None:
        self.words = words
        self.state = state
        self.history = history
        self.verbs = verbs
        self.named: str | None = None  # who stands before the colon
        self.member = (0, 1)  # in a group: this one's index, and how many there are
        self.group: Sequence[str] = ()  # everyone whom the name before the colon stands for
        self.dice: dict[str, Roll] = {}
        self.inserted = False  # it goes in before an entry, by `late` or `amend … insert`
        self.at_table = False  # in the TUI, where a typed roll means that damage will be typed too
        self.preview: Callable[[], Answer] | None = None  # what to show while it is being typed
        self.notes: Sequence[str] = ()  # about a file that was read, to follow the reply

    @property
    def actor(self) -> str:
        if who := self.named or self.state.acting:
            return who
        if not any(word.keyword == "allow" for word in self.words.words):  # else only the name is missing
            require_started(self.state)
        raise BadInput("Nobody is acting. Put a name first, as in `NAME: COMMAND`.")

    @property
    def able(self) -> set[str | None]:
        """Who has yet to act."""
        ruleset, state = RULESETS[self.state.rules], self.state
        return {None if ruleset.has_acted(state) else state.acting, *ruleset.waiting(state)}

    def combatant(self) -> str:
        return self._shared_out() or self.words.name("a combatant", self.state.combatants)

    def combatants(self) -> list[str]:
        """Names, patterns and runs, with commas between."""
        return [share] if (share := self._shared_out()) else self._list()

    def _list(self, *, actions_follow: bool = False) -> list[str]:
        """Where `actions_follow`, a comma that no name follows is the end of the list."""
        words, known = self.words, self.state.combatants
        names = words.names("a combatant", known)
        while (comma := words.at) and words.accept(","):
            stem = self.state[names[-1]].sheet.group
            if stem and words.at_number() and (member := f"{stem} {words.peek().text}") in known:
                names.append(member)
                words.at += 1
                continue
            try:
                names += words.names("a combatant", known)
            except BadInput:
                if not actions_follow:
                    raise
                words.at = comma
                break
        return names

    def _shared_out(self) -> str | None:
        """After `among`, the group's members take the targets in order, as evenly as they divide."""
        is_a_name = any(name.casefold().startswith("among") for name in self.state.combatants)
        if not self.group[1:] or is_a_name or not self.words.accept("among"):
            return None
        targets, able = self._list(actions_follow=True), self.able
        members = [who for who in self.group if who in able] or list(self.group)
        place = members.index(self.actor) if self.actor in members else 0
        return targets[place * len(targets) // max(len(members), len(targets))]

    def give(self, purpose: str, *faces: int, **called: int) -> None:
        """Take dice from the table. A second lot for one purpose is for its second throw."""
        name = next(name for count in range(1, len(self.dice) + 2) if (name := nth(purpose, count)) not in self.dice)
        self.dice[name] = Roll(name, faces, called)

    def give_roll(self, purpose: str, sides: int, low: int, high: int) -> None:
        """Read the faces of a roll, or one number for their total."""
        if self.words.at_number(1) or (self.words.peek(1).keyword == "," and self.words.at_number(2)):
            self.give(purpose, *self.words.numbers(f"a d{sides}", 1, sides))
        else:
            self.give(purpose, total=self.words.number(f"the {purpose} roll", low, high))

    def give_share(self, purpose: str, low: int, high: int, able: Container[str | None]) -> None:
        """Read one total for each member of the group who is `able`, or for all of them, and take this member's."""
        totals = self.words.numbers(f"the {purpose} roll", low, high)
        everyone = list(self.group) or [self.actor]
        members = [who for who in everyone if who in able] or everyone
        with_acting = [who for who in everyone if who in able or who == self.state.acting]
        members = next((each for each in (everyone, with_acting) if len(each) == len(totals)), members)
        if len(totals) != len(members):
            kind = Unfinished if len(totals) < len(members) and not self.words else BadInput
            raise kind(f"`rolls` takes {len(members)} totals, not {len(totals)}: one each for {', '.join(members)}.")
        if self.actor in members:
            self.give(purpose, total=totals[members.index(self.actor)])


AnyReader = CommandReader[Any]
