"""TOML rosters. `tomllib` parses them; this undoes what editors do to them, and finds the line of each key."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator

from phasekeeper.domain.rulebook import BadInput
from phasekeeper.rosters.document import Document
from phasekeeper.rosters.fields import Values, Where
from phasekeeper.rosters.limits import DEEPEST

MOST_SYNTAX_ERRORS = 10

_TOKEN = re.compile(
    r'''(?P<string>"""(?:\\[\s\S]|[^\\])*?"{3,5}|\'\'\'[\s\S]*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*')'''
    # A curly quote closes only where the value ends, so that “the “Saint”” and ‘D’Arc’ stay whole.
    r"""|(?:[“”„«"](?P<double>[^\n]{0,999}?)[“”»"]|[‘’'](?P<single>[^\n]{0,999}?)[‘’'])(?=[^\S\n]*(?:[,\]}#=\n]|\Z))"""
    r"""|(?P<comment>#.*)|(?P<space>[^\S\n]+)|(?P<bare>[^\s"'#=,.\[\]{}“”„«‘’]+)"""
    # A quote that is never closed takes the rest of its line, so that no text is scanned twice.
    r"""|["'“”„«‘’].*|[\s\S]"""
)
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
    lines = "".join(_straightened(text, name)).split("\n")
    values, problems = _parse(lines, name)
    places: dict[Where, int] = {}

    def locate(where: Where) -> str:
        if not places:
            places.update(_places("\n".join(lines)))
        line = next((places[where[:size]] for size in range(len(where), 0, -1) if where[:size] in places), None)
        return f"{name}, line {line}" if line else name

    return Document(name, values, locate, problems=tuple(problems))


def write(values: Values) -> str:
    import tomli_w

    return tomli_w.dumps(values, indent=2)


def _straightened(text: str, name: str) -> Iterator[str]:
    depth = dots = 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}") and depth > 0)
        dots = 0 if token[0] in ("\n", "=", ",") else dots + (token[0] == ".")
        if max(depth, dots) > DEEPEST:
            line = text.count("\n", 0, token.start()) + 1
            raise BadInput(f"{name}, line {line}: tables and lists nest at most {DEEPEST} deep.")
        match token.lastgroup:
            case "double" | "single" as quotes:
                yield '"' + re.sub(r'(?<!\\)"', r'\\"', token[quotes]) + '"'
            case "bare":
                yield re.sub("[−–]", "-", token[0].lower())
            case "space":
                yield " "
            case _:
                yield token[0]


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
    """The line of every table, key and item of a valid document."""
    places: dict[Where, int] = {}
    counts: Counter[Where] = Counter()  # how many tables each [[list]] has had
    table: Where = ()
    inside: list[Where] = []  # the open inline tables, and the next item of each open array
    value: Where | None = None  # what the next token is the value of
    words: list[str] = []
    line, brackets = 1, 0
    for token in _TOKEN.finditer(text + "\n"):
        sign, is_word = token[0], token.lastgroup in ("string", "bare")
        if value is not None and (is_word or sign in ("[", "{")):
            places.setdefault(value, line)
            if not is_word:
                inside.append((*value, -1) if sign == "{" else (*value, 0))
            value = inside[-1] if sign == "[" else None
        elif is_word:
            words.append(sign.strip("\"'"))
        elif sign == "=":
            value, words = (*(inside[-1][:-1] if inside else table), *words), []
        elif inside and sign in ("]", "}"):
            inside.pop()
            value, words = None, []
        elif inside and sign == ",":
            *path, index = inside[-1]
            if isinstance(index, int) and index >= 0:
                value = inside[-1] = (*path, index + 1)
            words = []
        elif sign == "[":
            brackets += 1
        elif sign == "\n" and not inside:
            if brackets:
                table = _header(words, counts, is_list=brackets == 2)
                places.setdefault(table[:-1], line)
                places[table] = line
            words, brackets = [], 0
        line += sign.count("\n")
    return places


def _header(words: list[str], counts: Counter[Where], *, is_list: bool) -> Where:
    table: Where = ()
    for number, word in enumerate(words, 1):
        table = (*table, word)
        counts[table] += is_list and number == len(words)
        if counts[table]:
            table = (*table, counts[table] - 1)
    return table
