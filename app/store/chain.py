"""Following a log's hash chain, in a file or in the store, and saying what broke it."""

import re
from array import array
from collections.abc import Callable, Iterator
from typing import Literal, Protocol

import msgspec
from msgspec import Struct

from phasekeeper.domain.entries import Entry
from phasekeeper.domain.messages import Impossible
from phasekeeper.domain.replay import Replay
from phasekeeper.store.application import ENTRY
from phasekeeper.store.records import (
    GENESIS,
    UNDECODABLE,
    Damaged,
    Envelope,
    Record,
    decode_envelope,
    link,
    opening_of,
    record_decoder,
    require_format,
    require_topic,
)
from phasekeeper.store.room import MOST_ENTRIES
from phasekeeper.store.screening import screen_entry, screen_outcome

Kind = Literal["edited", "missing", "reordered", "cut-off", "unreadable", "forged", "rules-version", "head", "snapshot"]

_FORMAT = re.compile(rb'"format": ?([0-9]{1,9})[,}]')
_NUMBER = re.compile(rb'"number":([0-9]{1,9})[,}]')


class LogFault(Damaged):
    def __init__(self, kind: Kind, message: str, entry: int | None = None, line: int | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.entry = entry  # the first that cannot be trusted
        self.line = line


class Ending(Struct, frozen=True, forbid_unknown_fields=True):
    """The last line of an exported log, without which the loss of its last entries would not show."""

    count: int
    head: str


class LogLine(Struct, frozen=True, gc=False):
    data: bytes
    place: int  # where its source can find it again
    number: int | None = None  # in a file
    row: int | None = None  # in the store
    topic: str = ENTRY


class Source(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def has_ending(self) -> bool: ...

    def lines(self) -> Iterator[LogLine]: ...

    def again(self, place: int) -> bytes: ...


class Chain:
    """One pass over a log. It holds a few entries at a time, and goes back to its source for older ones."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.replay = Replay(self._entry)
        self.head = GENESIS
        self.rules = ""  # known from the first entry on
        self._places = array("q")
        self._line: int | None = None

    @property
    def count(self) -> int:
        """How many entries have proved sound."""
        return len(self._places)

    def follow(self, inspect: Callable[[Entry], None] = lambda _: None) -> Iterator[bytes]:
        """Yield each sound record, and raise `LogFault` at the first that is not.

        `inspect` sees an entry while `replay` still stands before it.
        """
        lines = self.source.lines()
        for line in lines:
            self._line = line.number
            envelope = _envelope(line.data)
            self._require_known_format(line, envelope)
            if envelope is None:
                self._end(line, lines)
                return
            if envelope.hash != link(self.head, envelope.entry):
                raise self._broken(line, envelope, lines)
            if line.row not in (None, self.count + 1) or line.topic != ENTRY:
                kind: Kind = "reordered" if line.topic == ENTRY else "edited"
                raise self.fault(kind, f"the row of entry {self.count + 1} is not filed as that entry")
            self._apply(self._decode(line.data).entry, line.data, inspect)
            self.head = envelope.hash
            self._places.append(line.place)
            yield line.data
        if not self.count:
            raise self.fault("cut-off", "it holds no entry")
        if self.source.has_ending:
            raise self.fault("cut-off", f"it is cut off after entry {self.count}, with no closing line")

    def fault(self, kind: Kind, what: str, *, entry: int | None = None) -> LogFault:
        """A fault at the line being read."""
        where = f"{self.source.name}, line {self._line}" if self._line else self.source.name
        stop = "" if what.endswith(".") else "."
        return LogFault(kind, f"{where}: {what}{stop}", entry or self.count + 1, self._line)

    def _entry(self, number: int) -> Entry:
        if not 1 <= number <= self.count:
            raise Impossible(f"it names entry {number}, which is not before it")
        try:
            return record_decoder(self.rules)(self.source.again(self._places[number - 1])).entry
        except UNDECODABLE as error:
            raise self.fault("edited", f"entry {number} changed while the log was being read", entry=number) from error

    def _require_known_format(self, line: LogLine, envelope: Envelope | None) -> None:
        """Asked before the hash is, since a newer format may hash in another way."""
        try:
            require_topic(line.topic, f"entry {self.count + 1}")
            if not self.count and (declared := _FORMAT.search(line.data)):
                require_format(int(declared[1]), "the log")
        except Damaged as newer:
            whole = envelope and envelope.hash == link(self.head, envelope.entry)
            doubt = "" if whole else " Or else it was edited: it does not match its hash."
            raise self.fault("unreadable", newer.message + doubt) from None

    def _decode(self, data: bytes) -> Record:
        try:
            if not self.count:
                self.rules = opening_of(data).rules
            return record_decoder(self.rules)(data)
        except UNDECODABLE as error:
            raise self.fault(
                "unreadable",
                f"entry {self.count + 1} has a sound hash but cannot be read ({str(error)[:200]}). "
                "A newer Phasekeeper wrote it, or it was forged",
            ) from None

    def _apply(self, entry: Entry, data: bytes, inspect: Callable[[Entry], None]) -> None:
        expected, before = self.count + 1, self.replay.fight
        if expected > MOST_ENTRIES:
            raise self.fault("unreadable", f"a log holds at most {MOST_ENTRIES:,} entries")
        if entry.number != expected:
            kind: Kind = "missing" if entry.number > expected else "reordered"
            raise self.fault(kind, f"entry {entry.number} is where entry {expected} should be, under a new hash")
        try:
            screen_entry(entry, data)
            inspect(entry)
            screen_outcome(entry, before.state if before else None, self.replay.feed(entry).state)
        except LogFault:
            raise
        except Exception as error:  # whatever a stranger's entry makes the rules raise, the answer is the same
            reason = str(error)[:300] if isinstance(error, Impossible) else repr(error)[:300]
            raise self.fault(
                "forged", f"entry {expected} has a sound hash but cannot have happened: {reason}"
            ) from None

    def _broken(self, here: LogLine, envelope: Envelope, rest: Iterator[LogLine]) -> LogFault:
        """A record that does not follow from the one before was changed, or is out of its place."""
        expected, found = self.count + 1, _number_in(bytes(envelope.entry))
        edited = self.fault("edited", f"entry {expected} was edited: it does not match its hash")
        if found in (None, expected):
            return edited
        assert found is not None
        for distance, line in enumerate(rest):
            later = _envelope(line.data)
            if later is None:
                if not distance and _ending(line.data) == Ending(expected, envelope.hash):
                    return edited
                continue
            number = _number_in(bytes(later.entry))
            if not distance and number == expected + 1 and later.hash == link(envelope.hash, later.entry):
                return edited  # the next one follows from it, so only its number is wrong
            if found < expected:
                break
            if number == expected:
                place = f"on line {line.number}" if line.number else "later"
                return self.fault("reordered", f"entries were reordered: {found} is here, and {expected} is {place}")
        if here.row == expected:
            return edited
        if found < expected:
            return self.fault("reordered", f"entry {found} is repeated where entry {expected} should be")
        lost = f"entry {expected} is" if found == expected + 1 else f"entries {expected} to {found - 1} are"
        return self.fault("missing", f"{lost} missing")

    def _end(self, line: LogLine, rest: Iterator[LogLine]) -> None:
        """Return if a line that is no record closes the log as it should."""
        ending, expected = _ending(line.data) if self.source.has_ending else None, self.count + 1
        more = next(rest, None)
        if ending is None:
            if not self.count and not line.data.startswith(b'{"hash"'):
                raise self.fault("edited", "this is not how a Phasekeeper log begins. Use the file as it was exported")
            if more is None and self.source.has_ending and _stops_short(line.data):
                raise self.fault("cut-off", f"it is cut off in mid-line, after entry {self.count}")
            what = "the closing line" if more is None and self.source.has_ending and self.count else f"entry {expected}"
            raise self.fault("edited", f"{what} was edited, and is no longer a record")
        if ending == Ending(self.count, self.head) and self.count:
            if more:
                self._line = more.number
                raise self.fault("edited", "something was added after the closing line")
        elif more:
            raise self.fault("reordered", f"lines were reordered: the closing line is where entry {expected} should be")
        elif ending.count > self.count and ending.head != self.head:
            raise self.fault("missing", f"entry {expected} is missing: the closing line counts {ending.count} entries")
        else:
            what = (
                "the closing line was edited, or the entries were and it was not: its count or head hash is not theirs"
            )
            raise self.fault("edited", what, entry=self.count)


def _envelope(data: bytes) -> Envelope | None:
    """Only the exact form counts: with a key given twice, other programs might read what was not hashed."""
    try:
        envelope = decode_envelope(data)
    except UNDECODABLE:
        return None
    return envelope if msgspec.json.encode(envelope) == data else None


def _ending(data: bytes) -> Ending | None:
    try:
        return msgspec.json.decode(data, type=Ending)
    except UNDECODABLE:
        return None


def _stops_short(data: bytes) -> bool:
    try:
        msgspec.json.decode(data)
    except UNDECODABLE as error:
        return "truncated" in str(error) or not data.endswith(b"}")
    return False


def _number_in(entry: bytes) -> int | None:
    found = _NUMBER.search(entry)
    return int(found[1]) if found else None
