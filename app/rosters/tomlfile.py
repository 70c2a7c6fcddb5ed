"""TOML rosters. `tomllib` parses them; this undoes what editors do to them, and finds the line of each key."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import accumulate

from phasekeeper.domain.rulebook import BadInput
from phasekeeper.rosters.document import Document
from phasekeeper.rosters.fields import Values, Where
from phasekeeper.rosters.limits import DEEPEST

MOST_SYNTAX_ERRORS = 10

# Strings and comments, which every pattern below steps over.
_TEXT = r'''"""(?:\\[\s\S]|[^\\])*?"{3,5}|\'\'\'[\s\S]*?'{3,5}|"(?:\\.|[^"\\\n])*+"|'[^'\n]*'|#.*'''
_UNCLOSED = r"""["'“”„«‘’].*"""  # takes the rest of its line, so that no text is scanned twice
# A curly quote closes only where the value ends, so that “the “Saint”” and ‘D’Arc’ stay whole.
_CURLY = r"""(?:[“”„«"]([^\n]{0,999}?)[“”»"]|[‘’']([^\n]{0,999}?)[‘’'])(?=[^\S\n]*(?:[,\]}#=\n]|\Z))"""
_TYPED = re.compile(rf"""{_TEXT}|{_CURLY}|{_UNCLOSED}|([^"'#“”„«‘’]+)""")
_KEY = re.compile(rf"{_TEXT}|(?P<heading>^ *\[\[?[\w. -]+\]\]?(?= *(#|$)))|(?P<word>[\w-]+)(?P<key> *=)?", re.MULTILINE)
_POSITION = re.compile(r"(?P<what>.*) \(at (?:line (?P<line>\d+), column \d+|end of document)\)", re.DOTALL)
_ADVICE = {
    "Invalid value": 'A value is a number, true, false, or text in quotes, like "8d6".',
    "Expected newline": 'Put text in quotes, like "8d6", and one key on a line.',
    "Cannot overwrite": "This key is given twice. Does a [[combatant]] line belong above it?",
    "Cannot declare": "Begin each combatant with [[combatant]], in double brackets.",
    "Expected '='": "Write `key = value`, or begin a title or a remark with #.",
    "Unclosed inline table": "Put text in quotes and commas between keys, and keep { … } on one line.",
    "Unclosed array": "Put commas between a list's items, and ] after the last.",
    "Illegal character": "A quote is never closed.",
}


def read(text: str, name: str) -> Document:
    text = _TYPED.sub(_straightened, text)
    _require_shallow(text, name)
    lines = text.split("\n")
    values, problems = _parse(lines, name)
    places = cache(lambda: _places("\n".join(lines)))

    def locate(where: Where) -> str:
        line = next(filter(None, (places().get(where[:size]) for size in range(len(where), 0, -1))), None)
        return f"{name}, line {line}" if line else name

    return Document(name, values, locate, problems=tuple(problems))


def write(values: Values) -> str:
    import tomli_w

    return tomli_w.dumps(values, indent=2)


def comments(text: str) -> list[str]:
    """So that a file can be written again without the loss of any."""
    return [found for found in re.findall(_TEXT, _TYPED.sub(_straightened, text)) if found.startswith("#")]


def _straightened(found: re.Match[str]) -> str:
    """Word processors curl quotes, capitalise words, and put in dashes and spaces of their own."""
    double, single, syntax = found.groups()
    if syntax:
        return re.sub(r"[^\S\n]", " ", re.sub("[−–]", "-", syntax.lower()))
    return '"' + re.sub(r'(?<!\\)"', r'\\"', double or single or "") + '"' if found.lastindex else found[0]


def _require_shallow(text: str, name: str) -> None:
    """`tomllib` recurses into brackets, and its time grows with the square of a dotted key's length."""
    signs = re.sub(rf"{_TEXT}|{_UNCLOSED}|[^][{{}}.,=\n\"'#]+", "", text)
    depths = accumulate((sign in "[{") - (sign in "]}") for sign in signs)
    if "." * (DEEPEST + 1) in signs or any(depth > DEEPEST for depth in depths):
        raise BadInput(f"{name}: tables and lists nest at most {DEEPEST} deep.")


def _parse(lines: list[str], name: str) -> tuple[Values, list[str]]:
    """A line that cannot be parsed is reported and blanked, so that the problems after it are found too."""
    problems: list[str] = []
    while len(problems) < MOST_SYNTAX_ERRORS:
        try:
            return tomllib.loads("\n".join(lines)), problems
        except ValueError as error:
            found = _POSITION.fullmatch(str(error))
            what = found["what"] if found else "A number is too long"
        number = int(found["line"]) if found and found["line"] else len(lines)
        line = lines[number - 1]
        advice = next((text for start, text in _ADVICE.items() if what.startswith(start)), f"{what}.")
        problems.append(f"{name}, line {number}: `{line.strip()[:60]}` is not valid TOML. {advice}")
        opens, closes = (sum(map(line.count, brackets)) for brackets in ("[{", "]}"))
        if opens != closes or not line.strip() or line.lstrip().startswith("[") or "Unclosed array" in what:
            break
        lines[number - 1] = ""
    raise BadInput("\n".join(problems))


def _places(text: str) -> dict[Where, int]:
    """`tomllib` keeps no lines, so it is given the text again with each key renamed "key@line"."""
    line, counted = 1, 0

    def marked(found: re.Match[str]) -> str:
        nonlocal line, counted
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        if found["heading"]:
            return f'{found[0]}\n"@{line}" = 0'
        return f'"{found["word"]}@{line}" =' if found["key"] else found[0]

    places: dict[Where, int] = {}
    with suppress(ValueError):  # a list such as [1] on a line of its own looks like a heading
        for where, number in _marks(tomllib.loads(_KEY.sub(marked, text)), ()):
            for size in range(1, len(where) + 1):  # a table is where its first mark is
                places.setdefault(where[:size], number)
    return places


def _marks(value: object, where: Where) -> Iterator[tuple[Where, int]]:
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _marks(item, (*where, index))
    elif isinstance(value, dict):
        for key, item in value.items():
            if mark := re.fullmatch(r"(.*)@([0-9]{1,9})", key):
                yield (*where, mark[1]), int(mark[2])
            yield from _marks(item, (*where, mark[1] if mark else key))
