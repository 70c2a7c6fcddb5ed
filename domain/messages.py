"""The two halves of the contract: a command decides which events happen, and an event evolves the state."""

from typing import TYPE_CHECKING, Any, ClassVar, Self

from msgspec import Struct

if TYPE_CHECKING:
    from phasekeeper.domain.table import Table


class Command(Struct, frozen=True, tag=True, omit_defaults=True, forbid_unknown_fields=True):
    """What someone asks for, with every name in full. Its dice travel beside it."""

    is_attack: ClassVar[bool] = False  # `late` goes in before the last of these

    def decide(self, table: "Table[Any]") -> None:
        """Record this command's events on the table, or raise `Refusal`."""
        raise NotImplementedError

    def replacing(self, old: "Command") -> Self:
        """This command as it should be played when an amendment puts it in place of `old`."""
        return self

    def belated(self) -> Self:
        """This command as it should be played when `late` lets it in."""
        return self


class Event(Struct, frozen=True, tag=True, omit_defaults=True, forbid_unknown_fields=True):
    """A fact. A class or field called `rule` names the rule behind it; one called `who`, its subject."""

    is_blow: ClassVar[bool] = False  # one that falls by the clock, which makes its `next` worth a look

    @property
    def follows_on(self) -> bool:
        """Whether its attack only completes an earlier one, and has no roll that `late` could change."""
        return False

    def evolve(self, state: Any, entry: int) -> Any:
        """The state after this fact. Runs no rule and rolls nothing; raises if the fact is impossible."""
        return state


class Impossible(Exception):
    """A recorded fact does not fit the state before it: the log is damaged."""


def subject(message: Command | Event) -> str:
    """The combatant that a command or event is about, if it is about one."""
    return getattr(message, "who", "") or ""
