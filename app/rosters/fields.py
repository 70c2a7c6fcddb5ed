"""Typed values out of one table of a roster, with every problem noted and none raised."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypeVar

from msgspec import Struct

from phasekeeper.domain.rulebook import BadInput
from phasekeeper.rosters.limits import LONGEST_NAME, LONGEST_TEXT, MOST_ITEMS, MOST_PROBLEMS, MOST_TABLES
from phasekeeper.text import instead, tidy

Where = tuple[str | int, ...]  # the keys and indexes that lead to a value
Values: TypeAlias = dict[str, Any]  # one table, as TOML would give it
T = TypeVar("T")
W = TypeVar("W", bound=str)

# A spreadsheet may write 13 as 13.0 or 13,00. Three zeros could be a thousand, and are not guessed at.
_WHOLE = re.compile(r"'?([+-]?) ?([0-9]{1,9})(?:[.,]0{1,2})?")
_QUOTES = re.compile('(?P<inches>(?<=[0-9½])["”])|["“„][^"“”„]*["“”]|["“”„]')
_TRUTHS = dict.fromkeys(("true", "yes", "y", "x", "1"), True) | dict.fromkeys(("false", "no", "n", "0"), False)


class Cell(str):
    """Text from a spreadsheet, a form or a command. It has no brackets, so commas make it a list."""

    __slots__ = ()

    def items(self) -> list[str]:
        """Semicolons part a list whose items hold commas."""
        return re.split("[;\n]" if ";" in self else "[,\n]", self)


class Key(Struct, frozen=True):
    """What a reader asked for. Forms, spreadsheets and commands learn a game's keys from these."""

    name: str
    kind: Literal["number", "flag", "text", "texts", "tables"] = "text"
    choices: Sequence[str] = ()
    keys: "Mapping[str, Key]" = {}  # those of each of its tables
    meaning: str = ""
    powers: Sequence[str] = ()  # the values of its table's `power` for which it is usually given

    @property
    def singular(self) -> str:
        return re.sub("(?<=x)es$|s$", "", re.sub("ies$", "y", self.name))


class Source:
    """One file: its problems so far, and how to say where in it a value stands."""

    def __init__(self, locate: Callable[[Where], str], locate_key: Callable[[Where], str] | None = None) -> None:
        self.locate = locate
        self.locate_key = locate_key or locate  # a spreadsheet's keys stand apart from its values
        self.problems: list[str] = []
        self.strange = 0  # how many values stand under keys that the game does not have
        self.enlisted = 0  # how many combatants so far
        self.tables = 0
        self.unsound: set[str] = set()  # the attacks, levels and so on that have a wrong value
        self.probing = False  # read one empty table of each list, to find out its keys


class Fields:
    """A value that is wrong is noted and read as its default, so that one pass finds every problem."""

    def __init__(self, values: Mapping[str, object], source: Source, where: Where = ()) -> None:
        self.source = source
        self.asked: dict[str, Key] = {}
        # Each value is put back as it was understood, which makes this the table to write out as TOML.
        self.values: Values = {as_key(key): value for key, value in values.items() if not _blank(value)}
        self._spelt: dict[str, str] = {}
        self._where = where
        for key in values:
            if (first := self._spelt.setdefault(as_key(key), key)) != key:
                self.problem(as_key(key), f"`{first}` and `{key}` are the same key. Keep one.")

    def problem(self, key: str | None, message: str) -> None:
        where = (*self._where, self._spelt[key]) if key in self._spelt else self._where
        self._note(f"{self.source.locate(where)}: {message}")

    def _note(self, problem: str) -> None:
        if self._where[2:] and isinstance(name := self.values.get("name"), str):
            self.source.unsound.add(name)
        self.source.problems.append(problem)

    def has(self, key: str) -> bool:
        self.asked.setdefault(key, Key(key))
        return key in self.values

    def require(self, *keys: str) -> None:
        for key in keys:
            if not self.has(key):
                self.problem(key, f"`{key}` is missing.")

    def number(self, key: str, default: T, low: int = -9999, high: int = 9999, *, sign: str = "") -> int | T:
        """`sign` may follow it, as in a roll of 11- or a Reduction of 50%."""
        if (value := self._ask(Key(key, "number"))) is None:
            return default
        number = _whole(value, sign)
        if number is None or not low <= number <= high:
            self.problem(key, f"`{key}` must be a whole number from {low} to {high}, not {_shown(value)}.")
            return default
        self.values[key] = number
        return number

    def flag(self, key: str, *, default: bool = False) -> bool:
        if (value := self._ask(Key(key, "flag"))) is None:
            return default
        if (truth := as_truth(value)) is None:
            self.problem(key, f"`{key}` must be true or false, not {_shown(value)}.")
            return False
        self.values[key] = truth
        return truth

    def text(self, key: str, longest: int = LONGEST_TEXT) -> str:
        if (value := self._ask(Key(key))) is None:
            return ""
        if type(value) in (int, float) and abs(value) < 1e9:
            return str(value)
        if not isinstance(value, str):
            self.problem(key, f"`{key}` must be text in quotes, not {_shown(value)}.")
            return ""
        if len(text := tidy(value)) > longest:
            self.problem(key, f"`{key}` has at most {longest} characters, not {len(text)}.")
            return ""
        self.values[key] = text
        return text

    def name(self, key: str = "name") -> str:
        self.require(key)
        return _unquoted(self.text(key, LONGEST_NAME))

    def texts(self, key: str, *, prose: bool = False) -> tuple[str, ...]:
        """Names, unless they are `prose`."""
        if (value := self._ask(Key(key, "texts"))) is None:
            return ()
        items = value.items() if isinstance(value, Cell) else [value] if isinstance(value, str) else value
        if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
            self.problem(key, f'`{key}` must be a list of texts, like ["A", "B"].')
            return ()
        if len(items) > MOST_ITEMS or any(len(item) > LONGEST_TEXT for item in items):
            self.problem(key, f"`{key}` holds at most {MOST_ITEMS} texts of {LONGEST_TEXT} characters.")
            return ()
        self.values[key] = [(_keeping_inches if prose else _unquoted)(text) for text in map(tidy, items) if text]
        return tuple(self.values[key])

    def choice(self, key: str, choices: Sequence[W], default: T) -> W | T:
        return next(iter(self.among(key, filter(None, [self.text(key)]), choices)), default)

    def among(self, key: str, words: Iterable[str], choices: Sequence[W]) -> list[W]:
        """The words as `choices` spells them."""
        self.asked[key] = Key(key, self.asked.get(key, Key(key)).kind, choices)
        by_fold = {as_key(choice).replace("_", ""): choice for choice in choices}
        found = []
        for word in words:
            if (fold := as_key(word).replace("_", "")) in by_fold:
                found.append(by_fold[fold])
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
        value = self._ask(Key(key, "tables"))
        if value is None:
            value = [{}] if self.source.probing else []
        tables = [value] if isinstance(value, dict) else value
        if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
            self.problem(key, f"`{key}` must be a list of tables, like [{{ name = … }}].")
            return []
        if len(tables) > MOST_ITEMS:
            self.problem(key, f"`{key}` holds at most {MOST_ITEMS} tables, not {len(tables)}.")
            return []
        self.source.tables += len(tables)
        if self.source.tables > MOST_TABLES:
            raise BadInput(f"{self.source.locate(())} is too large: a file holds at most {MOST_TABLES:,} tables.")
        found, understood = [], []
        for index, table in enumerate(tables):
            fields = Fields(table, self.source, (*self._where, self._spelt.get(key, key), index))
            found.append(read(fields))
            fields.finish()
            understood.append(fields.values)
            self.asked[key] = Key(key, "tables", keys=fields.asked)
        if key in self.values:
            self.values[key] = understood
        return found

    def distinct(self, key: str, names: Iterable[str]) -> None:
        seen: set[str] = set()
        for name in names:
            if name and name.casefold() in seen:
                self.problem(key, f"Two of `{key}` are called {name}. Give each its own name.")
            seen.add(name.casefold())

    def finish(self) -> None:
        for key, spelt in self._spelt.items():
            if key in self.asked:
                continue
            self.source.strange += _size(self.values.get(key))
            # Finding the nearest key is slow, and no message has room for more.
            if len(self.source.problems) <= MOST_PROBLEMS:
                place = self.source.locate_key((*self._where, spelt))
                advice = "Put it at the top of the file." if key == "rules" else instead(key, self.asked)
                self._note(f"{place}: `{spelt[:80]}` is not a key here. {advice}")

    def _ask(self, key: Key) -> Any:
        self.asked[key.name] = key
        return self.values.get(key.name)


def as_key(text: str) -> str:
    """Any letter case, and spaces or hyphens for underscores."""
    return "_".join(re.sub("[-_]", " ", unicodedata.normalize("NFKC", text).casefold()).split())


def as_truth(value: object) -> bool | None:
    return _TRUTHS.get(_shown(value).strip('" ').casefold())


def as_cell(value: object) -> str:
    """A value as it would be typed."""
    if isinstance(value, list):
        items = [*map(str, value)]
        return "; ".join(items) + ";" if any("," in item for item in items) else ", ".join(items)
    return "" if value is None else ("no", "yes")[value] if isinstance(value, bool) else str(value)


def _size(value: object) -> int:
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + sum(map(_size, parts))


def _blank(value: object) -> bool:
    return isinstance(value, str) and not tidy(value)


def _whole(value: object, sign: str) -> int | None:
    if sign == "%" and isinstance(value, str | float) and (share := re.fullmatch(r"0[.,]([0-9]{1,2})", str(value))):
        return int(share[1].ljust(2, "0"))  # as a spreadsheet keeps a percentage
    if isinstance(value, str):
        text = re.sub("[−–]", "-", unicodedata.normalize("NFKC", value))
        found = _WHOLE.fullmatch(text.strip().removesuffix(sign).strip())
        return int(found[1] + found[2]) if found else None
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if type(value) is int else None


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    if isinstance(value, int) and abs(value) > 10**40:
        return "a number that long"
    return f'"{tidy(value)[:40]}"' if isinstance(value, str) else str(value).lower()


def _unquoted(name: str) -> str:
    """Commands put a name in double quotes, so it cannot hold one."""
    return name.translate(str.maketrans('"“”„', "''''"))


def _keeping_inches(text: str) -> str:
    """So that 6" of Running does not turn into six feet."""
    return _QUOTES.sub(lambda found: '"' if found["inches"] else _unquoted(found[0]), text)
