"""The two halves of the contract: a command decides which events happen, and an event evolves the state."""

from collections.abc import Iterable
from functools import cache
from types import ModuleType
from typing import TYPE_CHECKING, Any, Literal, NewType, Self, TypeVar, cast

from msgspec import Struct

if TYPE_CHECKING:
    import typing_extensions

    from phasekeeper.domain.decision import Decision


T = TypeVar("T")
EntryNumber = NewType("EntryNumber", int)
NO_ENTRY = EntryNumber(0)

Discretion = Literal["correction", "effect", "hurt", "cast"]


class Stored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A piece of a sheet, a command, an event or a state. The names of its fields are in users' files."""


class Command(Stored, frozen=True, tag=True):
    """What someone asks for, with every name in full. Its dice travel beside it."""

    # These have no annotations, which msgspec would evaluate again for every kind of command as the program starts.
    is_attack = False  # `late` goes in before the last of these
    completes = False  # it is part of the attack before it, as its damage is
    carries_out = False  # it deals what its maker has under way, as `resolve` and `land` do
    is_check = False  # a roll that takes no time, which the GM may call for as often as he likes
    discretion = cast(Discretion | None, None)  # how the audit lists it, if it rests on the GM's word alone

    @property
    def aimed_at(self) -> tuple[str, ...]:
        """Its targets, where each may have dice of his own."""
        return getattr(self, "targets", ())

    @property
    def victims(self) -> tuple[str, ...]:
        """Whom it names, if it is an attack."""
        return (self.aimed_at or tuple(filter(None, [getattr(self, "target", "")]))) if self.is_attack else ()

    @property
    def judged(self) -> tuple[int, ...]:
        """Figures besides its modifiers that rest on the GM's word, each as it bears on whoever rolls."""
        return ()

    @property
    def attempt(self) -> str | None:
        """What tells its roll from another of its kind, such as the skill. None if a second roll undoes no failure."""
        return getattr(self, "target", "")

    def replaces(self, state: Any) -> bool:
        """Whether its roll takes the place of one that stands, which may have been the table's."""
        return False

    def maker(self, state: Any) -> str:
        """Whose action it is in this state, if anyone's."""
        return subject(self)

    def decide(self, decision: "Decision[Any]") -> None:
        """Record this command's events on the table, or raise `Refusal`."""
        raise NotImplementedError

    def replacing(self, old: "Command") -> Self:
        """This command as it should be played when an amendment puts it in place of `old`."""
        return self

    def following(self, was: Any, now: Any) -> Self:
        """This command as it should be played when an amendment has changed the state before it."""
        return self

    def belated(self) -> Self:
        """This command as it should be played when `late` lets it in."""
        return self

    def with_modifier(self, modifier: Any) -> Self:
        """This attack with one more of its game's modifiers."""
        return self


class Event(Stored, frozen=True, tag=True):
    """A fact. A class or field called `rule` names the rule behind it; one called `who`, its subject."""

    is_blow = False  # one that falls by the clock, which makes its `next` worth a look
    is_cure = False  # what it gives back depends on the wounds
    carries_out = False  # it comes of something that is under way, whatever command brings it
    rolled_for = ""  # the action, if more than one command can make its roll
    wording = cast(tuple[str, ...], ())  # the fields that only choose the words in which it is told

    @property
    def follows_on(self) -> bool:
        """Whether its attack only completes an earlier one, and has no roll that `late` could change."""
        return False

    def maker(self, state: Any) -> str:
        """Whose roll it is in this state."""
        return subject(self)

    def evolve(self, state: Any, entry: EntryNumber) -> Any:
        """The state after this fact. Runs no rule and rolls nothing; raises if the fact is impossible."""
        return state


# What is stored is generic in these, so that it can be decoded with one game's kinds alone.
if TYPE_CHECKING:
    GameCommand = typing_extensions.TypeVar("GameCommand", bound=Command, default=Command, covariant=True)
    GameEvent = typing_extensions.TypeVar("GameEvent", bound=Event, default=Event, covariant=True)
else:
    GameCommand, GameEvent = TypeVar("GameCommand", bound=Command), TypeVar("GameEvent", bound=Event)


class Impossible(Exception):
    """A recorded fact does not fit the state before it: the log is damaged."""


def subject(message: Command | Event) -> str:
    """The combatant that a command or event is about, if it is about one."""
    return getattr(message, "who", "") or ""


def defined_in(modules: Iterable[ModuleType], base: type[T]) -> list[type[T]]:
    """The kinds of `base` that these modules define, in order, less those that others derive from."""
    kinds = [each for module in modules for each in _classes(module) if base in each.__mro__]
    bases = {parent for kind in kinds for parent in kind.__mro__[1:]}
    return [kind for kind in kinds if kind not in bases]


@cache
def _classes(module: ModuleType) -> list[type]:
    return [each for each in vars(module).values() if isinstance(each, type) and each.__module__ == module.__name__]
