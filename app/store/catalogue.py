"""The fights in one database, by name."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from uuid import uuid4

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.rulebook import BadInput, Refusal
from phasekeeper.domain.timeline import Fight
from phasekeeper.store.application import ENTRY, LISTING, StoredRow
from phasekeeper.store.database import Conflict, Database
from phasekeeper.store.history import Failure, History, read_row
from phasekeeper.store.records import Damaged, require_topic
from phasekeeper.store.room import DEEPEST_FORK
from phasekeeper.store.stream import Stream
from phasekeeper.text import instead, tidy

CATALOGUE = "catalogue"  # one stream lists every fight, so its version also guards against two of one name
LONGEST_NAME = 100
TRIES = 10


class Listing(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Kept outside the hash chain, so that a log can have any name. A later one for a stream takes its place."""

    name: str
    rules: str
    stream: str
    parent: str = ""
    forked_at: int = 0
    failure: Failure | None = None
    archived: bool = False


class Overview(Struct, frozen=True):
    name: str
    rules: str
    entries: int
    played: datetime | None  # None if the last entry cannot be read
    head: str
    failure: Failure | None = None
    archived: bool = False


class Catalogue:
    def __init__(self, database: Database) -> None:
        self.database = database

    def listings(self) -> list[Listing]:
        with self.database.guarded():
            listed = map(self._listing, self.database.app.events.get(CATALOGUE))
            return list({each.stream or each.name: each for each in listed}.values())

    def overviews(self, *, archived: bool = False) -> list[Overview]:
        """The most recently played first. One damaged fight does not hide the others."""
        found = [self._overview(listing) for listing in self.listings() if archived or not listing.archived]
        return sorted(found, key=lambda each: each.played.timestamp() if each.played else 0, reverse=True)

    def stream(self, name: str) -> tuple[Listing, Stream]:
        listings = self.listings()
        for listing in listings:
            if listing.name.casefold() == tidy(name).casefold():
                return listing, self._with_ancestors(listing, {each.stream: each for each in listings})
        if self.database.absent:
            raise self.database.absence()
        advice = instead(name, (each.name for each in listings)) if listings else "Create one with `phasekeeper new`."
        raise BadInput(f'There is no fight called "{name}". {advice}')

    def open(self, name: str) -> History:
        listing, stream = self.stream(name)
        return History(listing.name, stream, listing.failure)

    def add(
        self,
        name: str,
        rules: str,
        records: Iterable[bytes],
        snapshots: Iterable[Fight] = (),
        parent: tuple[Stream, int] | None = None,
        failure: Failure | None = None,
    ) -> History:
        """List a fight and store its records, all in one transaction."""
        name, (source, forked_at) = tidy(name), parent or (None, 0)
        if source and source.holding(forked_at).depth >= DEEPEST_FORK:
            raise BadInput(f"Forks of forks go at most {DEEPEST_FORK} deep. Export this one, import it, and fork that.")
        listing = Listing(name, rules, uuid4().hex, source.holding(forked_at).id if source else "", forked_at, failure)
        rows = [StoredRow(listing.stream, number, ENTRY, data) for number, data in enumerate(records, forked_at + 1)]
        self._list(lambda: listing, rows)
        self.stream(name)[1].keep_snapshots(snapshots)
        return self.open(name)

    def rename(self, name: str, new_name: str) -> Listing:
        return self._list(lambda: replace(self.stream(name)[0], name=tidy(new_name)))

    def archive(self, name: str, *, undo: bool = False) -> Listing:
        return self._list(lambda: replace(self.stream(name)[0], archived=not undo))

    def cast(self, name: str) -> list[str]:
        """Who was there at the start or is now. Nobody, if the fight cannot be read."""
        with suppress(Refusal):
            history = self.open(name)
            return [*history.at(1).state.combatants, *history.fight.state.combatants]
        return []

    def _list(self, make: Callable[[], Listing], rows: Sequence[StoredRow] = ()) -> Listing:
        """`make` is asked again if another writer changes the catalogue meanwhile."""
        tries_left = TRIES
        while True:
            last, listing = Stream(self.database, CATALOGUE).last_row(), make()
            if not 0 < len(listing.name) <= LONGEST_NAME:
                raise BadInput(f"A fight's name has 1 to {LONGEST_NAME} characters.")
            if not listing.stream:
                raise Damaged("That listing is damaged, and names no fight.")
            for other in self.listings():
                if other.name.casefold() == listing.name.casefold() and other.stream != listing.stream:
                    which = "an archived" if other.archived else "a"
                    raise BadInput(f'There is already {which} fight called "{listing.name}". Choose another name.')
            place = last.originator_version + 1 if last else 1
            try:
                self.database.save([StoredRow(CATALOGUE, place, LISTING, msgspec.json.encode(listing)), *rows])
            except Conflict:
                if not (tries_left := tries_left - 1):
                    raise
            else:
                return listing

    def free_name(self, wanted: str) -> str:
        taken = {listing.name.casefold() for listing in self.listings()}
        names = (wanted, *(f"{wanted} {number}" for number in range(2, len(taken) + 2)))
        return next(name for name in names if name.casefold() not in taken)

    def _with_ancestors(self, listing: Listing, by_stream: dict[str, Listing]) -> Stream:
        line = [listing]
        while parent := line[-1].parent:
            if parent not in by_stream:
                raise Damaged(f"{line[-1].name} is a fork of a fight that the store no longer lists.")
            line.append(by_stream.pop(parent))
        stream = Stream(self.database, line.pop().stream, listing.rules)
        for each in reversed(line):
            stream = Stream(self.database, each.stream, listing.rules, stream, each.forked_at)
        return stream

    def _listing(self, row: StoredRow) -> Listing:
        require_topic(row.topic, f"The store {self.database.name}")
        try:
            return msgspec.json.decode(row.state, type=Listing)
        except (msgspec.DecodeError, UnicodeError):
            # It stays in sight, and does not cost the other fights.
            return Listing(f"(damaged listing {row.originator_version})", rules="", stream="")

    def _overview(self, listing: Listing) -> Overview:
        row = Stream(self.database, listing.stream).last_row()
        try:
            record = read_row(row, listing.rules) if row else None
        except Damaged:
            record = None
        played, head = (record.entry.time, record.hash) if record else (None, "")
        entries = row.originator_version if row else 0
        return Overview(listing.name, listing.rules, entries, played, head, listing.failure, listing.archived)
