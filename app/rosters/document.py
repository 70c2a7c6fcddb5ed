"""What every kind of file becomes before a game reads it."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.messages import Command
from phasekeeper.rosters.fields import Fields, Source, Values, Where

CORRECTIONS = ".corrections.toml"  # the ending of the file that holds the GM's changes to a character


class Guess(Struct, frozen=True):
    """What a level covers, where the file does not say."""

    key: str  # the list that the level is in
    name: str
    covers: tuple[str, ...]
    choices: tuple[str, ...]
    note: str
    settled: bool  # by the GM

    def settled_in(self, table: Values, covers: Sequence[str]) -> Values:
        levels = [each | {"with": [*covers]} if each["name"] == self.name else each for each in table[self.key]]
        return table | {self.key: levels}


class Document(Struct, frozen=True):
    name: str  # the file's, without its folder
    values: Values  # in the shape of a TOML roster
    locate: Callable[[Where], str]
    locate_key: Callable[[Where], str] | None = None
    problems: tuple[str, ...] = ()  # found on the way here
    options: tuple[str, ...] = ()  # the campaign options that the file was made for
    preamble: tuple[Command, ...] = ()  # what its sheets relied on in an earlier fight
    afterwards: tuple[Command, ...] = ()  # what gives them the rest of the state that they were left in
    fallen: tuple[str, ...] = ()  # those of its party who died there
    may_be_empty: bool = False
    notes: tuple[str, ...] = ()  # about the file itself: its encoding, and what was skipped
    guesses: tuple[Guess, ...] = ()
    # Keeps a changed table for the next load, with the list and name of a guess that it settles.
    correct: Callable[[Values, tuple[str, str] | None], Path | None] | None = None

    def fields(self) -> Fields:
        source = Source(self.locate, self.locate_key)
        source.problems += self.problems
        return Fields(self.values, source)

    @property
    def combatants(self) -> list[Values]:
        tables = self.values.get("combatant", [])
        tables = [tables] if isinstance(tables, dict) else tables
        return tables if isinstance(tables, list) and all(isinstance(table, dict) for table in tables) else []

    def having(self, combatants: list[Values]) -> "Document":
        if not self.combatants:
            return self
        # Once the number of rows has changed, the file's lines would be those of other combatants.
        locate = self.locate if len(combatants) == len(self.combatants) else lambda _: self.name
        return replace(self, values=self.values | {"combatant": combatants}, locate=locate, may_be_empty=True)


def typed_in(table: Values) -> Document:
    """One combatant from a form or a command, where a problem's place is the attack or level that has it."""

    def locate(where: Where) -> str:
        match where:
            case (_, _, str(key), int(index), *_) if isinstance(items := table.get(key), list) and items[index:]:
                return str(items[index].get("name") or f"{key.capitalize()} {index + 1}")
        return str(table.get("name") or "The combatant")

    return Document(locate(()), {"combatant": [table]}, locate)
