"""Typed values out of one table of a roster, with every problem noted and none raised."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from phasekeeper.domain.rulebook import BadInput
from phasekeeper.text import instead, tidy

LONGEST_NAME = 60
LONGEST_TEXT = 500

Where = tuple[str | int, ...]  # the keys and indexes that lead to a value
T = TypeVar("T")
W = TypeVar("W", bound=str)


class Source:
    """One file: its problems so far, and how to say where in it a value stands."""

    def __init__(self, locate: Callable[[Where], str]) -> None:
        self.locate = locate
        self.problems: list[str] = []


class Fields:
    """A value that is wrong is noted and read as its default, so that one pass finds every problem."""

    def __init__(self, values: Mapping[str, object], source: Source, where: Where = ()) -> None:
        self.source = source
        self._values = {_key(key): value for key, value in values.items()}
        self._spelt = {_key(key): key for key in values}
        self._where = where
        self._asked: dict[str, None] = {}

    def problem(self, key: str | None, message: str) -> None:
        where = (*self._where, self._spelt[key]) if key in self._spelt else self._where
        self.source.problems.append(f"{self.source.locate(where)}: {message}")

    def has(self, key: str) -> bool:
        self._asked[key] = None
        return key in self._values

    def require(self, *keys: str) -> None:
        for key in keys:
            if not self.has(key):
                self.problem(None, f"`{key}` is missing.")

    def number(self, key: str, default: T, low: int = -9999, high: int = 9999) -> int | T:
        if not self.has(key):
            return default
        value = self._values[key]
        if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
            self.problem(key, f"`{key}` must be a whole number from {low} to {high}, not {value!r}.")
            return default
        return value

    def flag(self, key: str) -> bool:
        value = self._values[key] if self.has(key) else False
        if not isinstance(value, bool):
            self.problem(key, f"`{key}` must be true or false, not {value!r}.")
        return value is True

    def text(self, key: str, longest: int = LONGEST_TEXT) -> str:
        value = self._values[key] if self.has(key) else ""
        if not isinstance(value, str) or len(value) > longest:
            self.problem(key, f"`{key}` must be text in quotes, of at most {longest} characters.")
            return ""
        return tidy(value)

    def name(self, key: str = "name") -> str:
        name = self.text(key, LONGEST_NAME)
        if not name and self._values.get(key, "") in ("", " "):
            self.problem(key, f"`{key}` is missing.")
        # Commands put a name in double quotes, so it cannot hold one.
        return name.translate(str.maketrans('"“”', "'''"))

    def texts(self, key: str) -> tuple[str, ...]:
        value = self._values[key] if self.has(key) else []
        items = [value] if isinstance(value, str) else value
        if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
            self.problem(key, f'`{key}` must be a list of texts, like ["A", "B"].')
            return ()
        return tuple(filter(None, map(tidy, items)))

    def choice(self, key: str, choices: Sequence[W], default: T) -> W | T:
        return next(iter(self.among(key, filter(None, [self.text(key)]), choices)), default)

    def among(self, key: str, words: Iterable[str], choices: Sequence[W]) -> list[W]:
        """The words as `choices` spells them."""
        by_fold = {choice.casefold(): choice for choice in choices}
        found = []
        for word in words:
            if word.casefold() in by_fold:
                found.append(by_fold[word.casefold()])
            else:
                self.problem(key, f'`{key}` cannot be "{word}". {instead(word, choices)}')
        return found

    def parsed(self, key: str, parse: Callable[[str], T]) -> T | None:
        text = self.text(key)
        try:
            return parse(text) if text else None
        except BadInput as error:
            self.problem(key, error.message)
            return None

    def each(self, key: str, read: "Callable[[Fields], T]") -> list[T]:
        """Read each table of a list, and note any key in it that `read` did not ask for."""
        value = self._values[key] if self.has(key) else []
        tables = [value] if isinstance(value, dict) else value
        if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
            self.problem(key, f"`{key}` must be a list of tables, like [{{ name = … }}].")
            return []
        found = []
        for index, table in enumerate(tables):
            fields = Fields(table, self.source, (*self._where, self._spelt[key], index))
            found.append(read(fields))
            fields.finish()
        return found

    def distinct(self, key: str, names: Iterable[str]) -> None:
        seen: set[str] = set()
        for name in names:
            if name and name.casefold() in seen:
                self.problem(key, f"Two of `{key}` are called {name}. Give each its own name.")
            seen.add(name.casefold())

    def finish(self) -> None:
        for key in self._values:
            if key not in self._asked:
                self.problem(key, f"`{self._spelt[key]}` is not a key here. {instead(key, self._asked)}")


def _key(text: str) -> str:
    return "_".join(text.casefold().replace("-", " ").split())
