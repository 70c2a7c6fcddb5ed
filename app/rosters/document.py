"""What every kind of file becomes before a game reads it."""

from collections.abc import Callable, Sequence

from msgspec import Struct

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


class Document(Struct, frozen=True):
    name: str  # the file's, without its folder
    values: Values  # in the shape of a TOML roster
    locate: Callable[[Where], str]
    locate_key: Callable[[Where], str] | None = None
    problems: tuple[str, ...] = ()  # found on the way here
    options: tuple[str, ...] = ()  # the campaign options that the file was made for
    guesses: tuple[Guess, ...] = ()
    # Keeps a changed table for the next load, with the list and name of a guess that it settles.
    correct: Callable[[Values, tuple[str, str] | None], None] | None = None

    def fields(self) -> Fields:
        source = Source(self.locate, self.locate_key)
        source.problems += self.problems
        return Fields(self.values, source)

    def settle(self, guess: Guess, covers: Sequence[str]) -> None:
        """Keep what a level covers. Open the file again to see it."""
        if self.correct:
            table = self.values["combatant"][0]
            levels = [each | {"with": [*covers]} if each["name"] == guess.name else each for each in table[guess.key]]
            self.correct(table | {guess.key: levels}, (guess.key, guess.name))


def typed_in(table: Values) -> Document:
    """One combatant from a form or a command, where a problem's place is the attack or level that has it."""

    def locate(where: Where) -> str:
        match where:
            case (_, _, str(key), int(index), *_):
                return str(table[key][index].get("name") or f"{key} {index + 1}")
        return str(table.get("name") or "The combatant")

    return Document(locate(()), {"combatant": [table]}, locate)
