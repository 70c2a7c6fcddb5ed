"""What every kind of file becomes before a game reads it."""

from collections.abc import Callable

from msgspec import Struct

from phasekeeper.rosters.fields import Fields, Source, Values, Where


class Document(Struct, frozen=True):
    name: str  # the file's, without its folder
    values: Values  # in the shape of a TOML roster
    locate: Callable[[Where], str]
    locate_key: Callable[[Where], str] | None = None
    problems: tuple[str, ...] = ()  # found on the way here
    options: tuple[str, ...] = ()  # the campaign options that the file was made for

    def fields(self) -> Fields:
        source = Source(self.locate, self.locate_key)
        source.problems += self.problems
        return Fields(self.values, source)


def typed_in(table: Values) -> Document:
    """One combatant from a form or a command, where a problem's place is the attack or level that has it."""

    def locate(where: Where) -> str:
        match where:
            case (_, _, str(key), int(index), *_):
                return str(table[key][index].get("name") or f"{key} {index + 1}")
        return str(table.get("name") or "The combatant")

    return Document(locate(()), {"combatant": [table]}, locate)
