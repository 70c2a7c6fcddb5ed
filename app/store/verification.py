"""`verify`: the hash chain, a head hash that somebody noted, and every ruling decided again."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from phasekeeper.domain.entries import Entry, Opened
from phasekeeper.domain.errata import RULES_VERSION, Erratum
from phasekeeper.domain.games import RULESETS, errata_since
from phasekeeper.domain.messages import Event
from phasekeeper.domain.plural import counted
from phasekeeper.domain.review import Forged, review
from phasekeeper.domain.rulebook import BadInput, Refusal
from phasekeeper.domain.rulings import Difference
from phasekeeper.domain.timeline import Fight
from phasekeeper.progress import Progress
from phasekeeper.projections.explanation import sums_in
from phasekeeper.projections.sentences import listed, sentence
from phasekeeper.store.catalogue import Catalogue
from phasekeeper.store.chain import Chain, LogFault, LogLine, Source
from phasekeeper.store.logfile import opened
from phasekeeper.store.stream import Stream

SHORTEST_HEAD = 6  # as the screens show it


class Verdict(Struct, frozen=True):
    name: str
    entries: int  # how many are sound
    head: str  # the hash of the last of those that the chain reached
    fault: LogFault | None = None
    noted: int | None = None  # the entry whose hash was given as the head
    unconfirmed: dict[int, tuple[Erratum, ...]] = {}  # entries that older rules decided otherwise, and why

    def lines(self) -> list[str]:
        """For people."""
        if fault := self.fault:
            sound = [f"Entries 1 to {self.entries} are sound."] if fault.entry and self.entries else []
            return [f"Failed ({fault.kind}): {fault.message}", *sound, *self._errata()]
        but = f" but {len(self.unconfirmed)}" if self.unconfirmed else ""
        length = counted(self.entries, "entry", "entries")
        lines = [f"Sound: the chain of {length} is whole, and the rules give every ruling in it{but}."]
        lines += self._errata()
        lines.append(f"Head: {self.head}")
        if self.noted:
            since = self.entries - self.noted
            later = f" It says nothing of the {since} after it." if since else ""
            lines.append(f"The noted hash is entry {self.noted}'s: nothing up to there has changed since.{later}")
        return lines

    def _errata(self) -> Iterator[str]:
        for erratum in dict.fromkeys(each for errata in self.unconfirmed.values() for each in errata):
            numbers = [str(number) for number, errata in self.unconfirmed.items() if erratum in errata]
            which = f"{'entries' if numbers[1:] else 'entry'} {listed(numbers)}"
            yield f"Unconfirmed: {which}, ruled before {erratum.rule} was corrected. {erratum.text}"


def verify_file(path: Path, head: str | None = None, progress: Progress | None = None) -> Verdict:
    with opened(path, progress) as file:
        return _Verification(file, head).run()


def verify_fight(catalogue: Catalogue, name: str, head: str | None = None, progress: Progress | None = None) -> Verdict:
    """Reads the rows as bytes, so it works on a fight that no longer opens."""
    listing, stream = catalogue.stream(name)
    return verify_stream(stream, listing.name, head, progress)


def verify_stream(stream: Stream, name: str, head: str | None = None, progress: Progress | None = None) -> Verdict:
    return _Verification(_Rows(name, stream, progress), head, stream.snapshot()).run()


def verify_records(name: str, records: Sequence[bytes], progress: Progress | None = None) -> Verdict:
    return _Verification(_Records(name, records, progress), None).run()


class _Records:
    has_ending = False

    def __init__(self, name: str, records: Sequence[bytes], progress: Progress | None) -> None:
        self.name = name
        self._progress = progress
        self._records = records

    def lines(self) -> Iterator[LogLine]:
        for place, data in enumerate(self._records):
            yield LogLine(data, place)
            if self._progress:
                self._progress(place + 1, len(self._records))

    def again(self, place: int) -> bytes:
        return self._records[place]


class _Rows:
    has_ending = False

    def __init__(self, name: str, stream: Stream, progress: Progress | None) -> None:
        self.name = name
        self._stream = stream
        self._progress = progress

    def lines(self) -> Iterator[LogLine]:
        last = self._stream.last_row()
        for row in self._stream.rows():
            yield LogLine(row.state, row.originator_version, row=row.originator_version, topic=row.topic)
            if self._progress and last:
                self._progress(row.originator_version, last.originator_version)

    def again(self, place: int) -> bytes:
        return b"".join(row.state for row in self._stream.rows(place, place))


class _Verification:
    def __init__(self, source: Source, head: str | None, snapshot: Fight | None = None) -> None:
        self._chain = Chain(source)
        self._wanted = None if head is None else _hash_prefix(head)
        self._snapshot = snapshot
        self._noted: int | None = None
        self._version = 1  # the highest so far
        self._unconfirmed: dict[int, tuple[Erratum, ...]] = {}
        self._newer: LogFault | None = None

    def run(self) -> Verdict:
        chain = self._chain
        try:
            for _ in chain.follow(self._check_ruling):
                if self._wanted and self._noted is None and chain.head.startswith(self._wanted):
                    self._noted = chain.count
                self._check_snapshot()
            fault = self._check_head() or self._newer
        except LogFault as found:
            fault = found
        sound = min(chain.count, fault.entry - 1) if fault and fault.entry else chain.count
        return Verdict(chain.source.name, sound, chain.head, fault, self._noted, self._unconfirmed)

    def _check_ruling(self, entry: Entry) -> None:
        chain, replay, version = self._chain, self._chain.replay, entry.rules_version
        fell, self._version = version < self._version, max(version, self._version)
        if version < 1:
            raise chain.fault("forged", f"entry {entry.number} names version {version} of the rules, which never was")
        if self._newer and fell:
            message = f"it is followed by a ruling under version {version}, so its own version is false"
            raise chain.fault("forged", f"entry {self._newer.entry} is forged: {message}", entry=self._newer.entry)
        # What a newer version left cannot be vouched for. An entry that cannot open a fight is the chain's to refuse.
        if self._newer or isinstance(entry, Opened) != (replay.fight is None):
            return
        rules = entry.rules if isinstance(entry, Opened) else replay.fight.state.rules if replay.fight else ""
        if rules not in RULESETS:
            return
        try:
            # A version that falls is no excuse, or any entry could claim the oldest.
            if errata := review(replay.fight, replay, entry, [] if fell else errata_since(version, rules)):
                self._unconfirmed[entry.number] = tuple(dict.fromkeys(errata))
        except Forged as forged:
            if isinstance(forged.found, LogFault):
                raise forged.found from None
            detail = _in_words(entry, forged.found)
            if version <= RULES_VERSION:
                message = f"entry {entry.number} has a sound hash but a forged ruling: {detail}"
                raise chain.fault("forged", message) from None
            self._newer = chain.fault(
                "rules-version",
                f"entry {entry.number} is forged, or else a newer Phasekeeper ruled it: it names version {version} of "
                f"the rules, and under version {RULES_VERSION} {detail}. Upgrade, and check it again",
            )

    def _check_snapshot(self) -> None:
        """A fight opens from its newest snapshot, which lies outside the chain."""
        chain = self._chain
        if self._snapshot and self._snapshot.version == chain.count and self._snapshot != chain.replay.fight:
            raise LogFault(
                "snapshot",
                f"{chain.source.name}: the state that the store keeps for entry {chain.count} is not the one that "
                "the log leads to. Export the fight and import it again.",
            )

    def _check_head(self) -> LogFault | None:
        if self._wanted is None or self._noted:
            return None
        chain = self._chain
        return LogFault(
            "head",
            f"{chain.source.name}: none of its {chain.count} entries has the hash {self._wanted}. The log was "
            "rewritten or cut off since that was noted, or it is another fight's, or it was miscopied.",
        )


def _hash_prefix(head: str) -> str:
    prefix = head.strip().casefold()
    if not re.fullmatch(f"[0-9a-f]{{{SHORTEST_HEAD},64}}", prefix):
        raise BadInput(f"A head hash is {SHORTEST_HEAD} to 64 of the characters 0-9 and a-f, as `show` prints it.")
    return prefix


def _in_words(recorded: Entry, found: Difference | Refusal) -> str:
    if isinstance(found, Refusal):
        return f"the rules refuse its command ({found.rule}: {found.message})"
    what = found.what + (f" of entry {found.step}" if found.step not in (None, recorded.number) else "")
    if not (found.recorded or found.decided):
        return f"deciding it again changes {what}"
    was, should = _told(found.recorded), _told(found.decided)
    return f"{what} is recorded as {was}, and the rules give {should if should != was else 'other details'}"


def _told(event: Event | None) -> str:
    if event is None:
        return "nothing more"
    sums = "".join(f" [{value}]" for value in sums_in(event))
    return f'"{sentence(event) or type(event).__name__}"{sums}'[:400]
