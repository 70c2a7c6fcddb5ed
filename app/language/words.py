"""Reading a line word by word. What could have come next is noted as it goes, which is all completion needs."""

import re
from collections.abc import Collection, Iterable
from fnmatch import translate
from os.path import expanduser
from pathlib import Path
from typing import Self

from msgspec import Struct

from phasekeeper.domain.rulebook import BadInput
from phasekeeper.text import instead, printable, run_together, tidy

LONGEST_LINE = 2000
MOST_NAME_WORDS = 8
_ONE_LINE = "That is more than one line. Give the commands one at a time."

# These are slow to compile, so `re` does that when each is first used.
_WORD = r'["“”„](?P<quoted>(?:[^"“”]|""|““|””)*)(?P<closed>["“”])?|(?P<comment>#.*)|[,:]|\n(?=\s*\S)|[^\s,:"“”„#]+'
_DOUBLED = r'(["“”])\1'  # within quotes, one that is doubled stands for itself
_NUMBER = r"[+\-−–]?[0-9]{1,9}"
_DICE = r"[\d ./½⁄]*[dD]6\S*"
_RUN = r"(.+?) ?([0-9]{1,4}) ?[-–] ?([0-9]{1,4})"
_PLAIN = r'[^\s,:"“”„#*?]+'


class Word(Struct, frozen=True):
    text: str
    start: int
    quoted: bool = False
    end: int = 0
    exact: str | None = None  # what is between its quotes, letter for letter

    @property
    def keyword(self) -> str:
        return "" if self.quoted else self.text.casefold()


class Unfinished(BadInput):
    """The line is right as far as it goes."""


def split(line: str, *, typing: bool = False) -> list[Word]:
    """`typing` forgives a quote that is still open, which is then a word with no end."""
    if len(line) > LONGEST_LINE:
        raise BadInput(f"A command has at most {LONGEST_LINE} characters.")
    words = []
    for found in re.finditer(_WORD, line):
        if found["quoted"] is not None:
            if not found["closed"] and not typing:
                raise _never_closed(found.start())
            exact = printable(re.sub(_DOUBLED, r"\1", found["quoted"]))
            words.append(Word(tidy(exact), found.start(), True, found.end() if found["closed"] else 0, exact))
        elif found[0] == "\n":
            if words:
                raise BadInput(_ONE_LINE)
        elif not found["comment"]:
            words.append(Word(tidy(found[0]), found.start(), end=found.end()))
    return words


def _never_closed(start: int) -> Unfinished:
    return Unfinished(f"The quote at column {start + 1} is never closed.")


def quote(name: str) -> str:
    """A name as it is written in a command."""
    return name if re.fullmatch(_PLAIN, name) and not name.islower() and not name.isdigit() else f'"{name}"'


def written(words: Iterable[Word]) -> str:
    text = ""
    for word in words:
        if word.quoted:
            text += f" {in_quotes(word.text if word.exact is None else word.exact)}"
        else:
            text += word.text if word.text in (",", ":") else f" {word.text}"
    return text.lstrip()


def in_quotes(text: str) -> str:
    """Free text as one word of a command."""
    return '"' + re.sub('["“”]', r"\g<0>\g<0>", text) + '"'


def allowed(command: str, reason: str) -> str:
    """A command with the GM's permission, and without any comment, which would swallow it."""
    return f"{written(split(command))} allow {in_quotes(reason)}"


class Words:
    def __init__(self, words: list[Word], line: str = "", *, from_log: bool = False) -> None:
        """`line` is what they were split from. A line `from_log` is a stranger's, and may name no file."""
        self.words = words
        self._line = line
        self._from_log = from_log
        self.at = 0
        self.offers: dict[str, None] = {}  # what could follow the last word

    @classmethod
    def of(cls, line: str, *, from_log: bool = False) -> Self:
        """A quote that is never closed is an error only if it is read as one, since free text may hold any."""
        return cls(split(line, typing=True), line, from_log=from_log)

    def require_closed(self) -> None:
        if self.words and (last := self.words[-1]).exact is not None and not last.end:
            raise _never_closed(last.start)

    def __bool__(self) -> bool:
        return self.at < len(self.words)

    def peek(self, ahead: int = 0) -> Word:
        return self.words[self.at + ahead] if self.at + ahead < len(self.words) else Word("", -1)

    def offer(self, candidates: Iterable[str]) -> None:
        if not self:
            self.offers |= dict.fromkeys(candidates)

    def accept(self, *keywords: str) -> str | None:
        self.offer(keywords)
        if self and (keyword := self.peek().keyword) in keywords:
            self.at += 1
            return keyword
        return None

    def expect(self, what: str, keywords: Collection[str]) -> str:
        if keyword := self.accept(*keywords):
            return keyword
        raise self.complaint(what, keywords)

    def at_number(self, ahead: int = 0) -> bool:
        return bool(re.fullmatch(_NUMBER, self.peek(ahead).keyword))

    def number(self, what: str, low: int = 0, high: int = 9999) -> int:
        if not self.at_number():
            raise self.complaint(f"a number for {what}")
        value = int(self.peek().text.replace("−", "-").replace("–", "-"))
        if not low <= value <= high:
            raise BadInput(f"{value} is no good for {what}: give {low} to {high}.")
        self.at += 1
        return value

    def numbers(self, what: str, low: int, high: int) -> tuple[int, ...]:
        """One or more, with or without commas."""
        values = [self.number(what, low, high)]
        while self.at_number() or (self.peek().keyword == "," and self.at_number(1) and self.accept(",")):
            values.append(self.number(what, low, high))
        return tuple(values)

    def text(self, what: str) -> str:
        """One word, or anything in quotes."""
        word = self.peek()
        if not word.text or word.keyword in (",", ":"):
            raise self.complaint(what)
        self.at += 1
        return word.text

    def accept_blank(self) -> bool:
        """An empty pair of quotes, which clears a value."""
        is_blank = self.peek().quoted and not self.peek().text
        self.at += is_blank
        return is_blank

    def at_dice(self) -> bool:
        return bool(re.fullmatch(_DICE, self.peek().text)) or self._at_half_die()

    def value(self, what: str) -> str:
        """Like `text`, but 1 1/2d6 needs no quotes."""
        return f"{self.text(what)} {self.text(what)}" if self._at_half_die() else self.text(what)

    def _at_half_die(self) -> bool:
        return self.at_number() and self.peek(1).keyword.startswith(("1/2d6", "½d6"))

    def require_own(self) -> None:
        if self._from_log:
            raise BadInput("A log's own words open no file.")

    def path(self, what: str) -> Path:
        """The log keeps only the file's name, since a folder's can give a person away."""
        self.require_own()
        word = self.peek()
        path = Path(self.text(what))
        self.words[self.at - 1] = Word(path.name, word.start, word.quoted, word.end)
        return Path(expanduser(path))  # noqa: PTH111 (Path.expanduser raises on an unknown user)

    def exactly(self, what: str) -> str:
        """Like `text`, for words that are only ever read by people."""
        word, text = self.peek(), self.text(what)
        return text if word.exact is None else word.exact

    def rest(self, what: str) -> str:
        """Free text to the end of the line, as it was typed. Quotes around the whole of it are optional."""
        first, start = self.peek(), self.words[self.at - 1].end
        is_whole = not self.peek(1).text and not self.peek(1).quoted
        if not self._line or (first.quoted and (is_whole or self.peek(1).keyword in ("allow", "by", "because"))):
            return self.exactly(what)
        if "\n" in self._line[start:].strip():
            raise BadInput(_ONE_LINE)
        if not tidy(text := printable(self._line[start:]).strip()):
            raise self.complaint(what)
        self.words[self.at :] = [Word(tidy(text), start + 1, True, len(self._line), text)]
        self.at += 1
        return text

    def name(self, what: str, names: Collection[str], *, bare: bool = False) -> str:
        """One of `names`, in full or shortened. Quotes may be left off a name of several words.

        Completion quotes a lower-case name, since it may be a keyword, unless told to leave it `bare`.
        """
        self.offer(name if bare and re.fullmatch(_PLAIN, name) else quote(name) for name in names)
        by_fold = {name.casefold(): name for name in names}
        runs = self._runs()
        for count, typed in runs:
            if typed in by_fold:
                self.at += count
                return by_fold[typed]
        joined = {name: run_together(name) for name in names}
        for count, typed in runs:
            whole = run_together(typed)
            if len(found := [name for name, each in joined.items() if each == whole]) == 1:
                self.at += count
                return found[0]
        for count, typed in runs:
            # A later word counts only whole, so that "Golem at head" does not find "Golem Attendant".
            start = typed if count == 1 or self.at + count == len(self.words) else f"{typed} "
            found = [name for fold, name in by_fold.items() if fold.startswith(start)]
            if count == 1 and not found:
                found = _loosely(typed, by_fold)
            if len(found) == 1:
                self.at += count
                return found[0]
            if found:
                raise BadInput(f'"{typed}" could be {", ".join(found[:8])}. Type more of the name.')
        raise self.complaint(what, names)

    def names(self, what: str, names: Collection[str]) -> list[str]:
        """One name, all that fit a pattern such as agent*, or a run of a group such as Agent 1-3."""
        if found := self._numbered(names):
            return found
        pattern = self.peek().text.casefold()
        if "*" not in pattern or pattern in map(str.casefold, names):
            return [self.name(what, names)]
        fits = re.compile(translate(pattern.replace("[", "[[]"))).match
        if not (found := [name for name in names if fits(name.casefold())]):
            raise self.complaint(what, names)
        self.at += 1
        return found

    def _numbered(self, names: Collection[str]) -> list[str]:
        for count, typed in self._runs():
            if (run := re.fullmatch(_RUN, typed)) and typed not in map(str.casefold, names):
                stem, (first, last) = run[1].strip(), sorted(map(int, (run[2], run[3])))
                groups = {name.rpartition(" ")[0] for name in names if name.rpartition(" ")[2].isdecimal()}
                fitting = [each for each in groups if each.casefold() == stem]
                fitting = fitting or [each for each in groups if each.casefold().startswith(stem)]
                if len(fitting) == 1:
                    numbers = {name: name.removeprefix(f"{fitting[0]} ") for name in names}
                    found = [name for name, n in numbers.items() if n.isdecimal() and first <= int(n) <= last]
                    if not found:
                        raise BadInput(f"There is nobody from {fitting[0]} {first} to {fitting[0]} {last}.")
                    self.at += count
                    return found
        return []

    def complaint(self, what: str, valid: Iterable[str] | None = None) -> BadInput:
        word = self.peek()
        advice = "" if valid is None else f" {instead(word.text, valid)}"
        if not self:
            return Unfinished(f"The command stops where it needs {what}.{advice}")
        return BadInput(f'"{word.text}" (column {word.start + 1}) is not {what}.{advice}')

    def _runs(self) -> list[tuple[int, str]]:
        """The next word, the next two, and so on, longest first."""
        words = [self.peek()]
        while (
            not words[0].quoted and len(words) < MOST_NAME_WORDS and self.peek(len(words)).keyword not in ("", ",", ":")
        ):
            words.append(self.peek(len(words)))
        texts = [word.text.casefold() for word in words if word.text]
        return [(count, " ".join(texts[:count])) for count in range(len(texts), 0, -1)]


def _loosely(typed: str, by_fold: dict[str, str]) -> list[str]:
    """di3 for Diver 3, or bolt for Mind Bolt."""
    if numbered := re.fullmatch(r"(\D+)(\d+)", typed):
        stem, number = numbered[1].strip(), f" {numbered[2]}"
        return [name for fold, name in by_fold.items() if fold.startswith(stem) and fold.endswith(number)]
    return [name for fold, name in by_fold.items() if len(typed) > 2 and f" {typed}" in fold]
