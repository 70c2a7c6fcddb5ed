"""The eventsourcing application, taught to store msgspec bytes."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import Any, cast

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import EventStore, Mapper, Recording, StoredEvent
from eventsourcing.utils import Environment, EnvType
from msgspec import Struct

from phasekeeper.domain.timeline import Fight

ENTRY, LISTING, SNAPSHOT = "entry.1", "listing.1", "snapshot"

# Raise this when the shape of any state changes. Older snapshots are then ignored and made again.
SNAPSHOT_VERSION = 1

_decode_fight = msgspec.json.Decoder(Fight).decode


class Row(Struct, frozen=True, gc=False):
    """What the library calls a domain event."""

    originator_id: str
    originator_version: int
    topic: str
    state: bytes


class Snapshot(Struct, frozen=True):
    originator_id: str
    originator_version: int
    fight: Fight


class RowMapper(Mapper[str]):
    """The stock mapper imports a class named in each row. Ours trusts a row with nothing."""

    def to_stored_event(self, domain_event: DomainEventProtocol[str]) -> StoredEvent:
        row = cast(Row, domain_event)
        return StoredEvent(row.originator_id, row.originator_version, row.topic, row.state)

    def to_domain_event(self, stored_event: StoredEvent) -> Row:
        stream, version = str(stored_event.originator_id), stored_event.originator_version
        return Row(stream, version, stored_event.topic, stored_event.state)


class Snapshots(EventStore[str]):
    """A disposable cache: a snapshot that is damaged or of another version is passed over."""

    def put(self, domain_events: Sequence[DomainEventProtocol[str]], **kwargs: Any) -> list[Recording[str]]:
        rows = []
        for snapshot in cast(Sequence[Snapshot], domain_events):
            body = msgspec.json.encode(snapshot.fight)
            stream = f"{snapshot.originator_id}/{SNAPSHOT_VERSION}"
            rows.append(Row(stream, snapshot.originator_version, SNAPSHOT, sha256(body).digest() + body))
        return super().put(rows, **kwargs)

    def get(
        self,
        originator_id: str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Iterator[Snapshot]:
        """The newest sound snapshot up to `lte`, which is all that the library's Repository asks for."""
        stream = f"{originator_id}/{SNAPSHOT_VERSION}"
        while rows := self.recorder.select_events(stream, gt=gt, lte=lte, desc=True, limit=1):
            if fight := _sound(rows[0]):
                yield Snapshot(originator_id, fight.version, fight)
                return
            lte = rows[0].originator_version - 1


def _sound(row: StoredEvent) -> Fight | None:
    if not isinstance(row.state, bytes) or sha256(row.state[32:]).digest() != row.state[:32]:
        return None
    try:
        fight = _decode_fight(row.state[32:])
    except msgspec.DecodeError:
        return None
    return fight if fight.version == row.originator_version else None


class Fights(Application[str]):
    name = "phasekeeper"  # names the tables in PostgreSQL
    snapshots: Snapshots

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # The stock method also reads os.environ, where a stray variable could move the store to memory.
        return Environment(name, {"IS_SNAPSHOTTING_ENABLED": "y", "ORIGINATOR_ID_TYPE": "text", **(env or {})})

    def construct_mapper(self) -> RowMapper:
        return RowMapper(self.construct_transcoder())

    def construct_snapshot_store(self) -> Snapshots:
        return Snapshots(self.mapper, self.factory.aggregate_recorder(purpose="snapshots"))

    def rows(self, stream: str, *, after: int = 0, last: int | None = None, limit: int | None = None) -> list[Row]:
        return cast(list[Row], list(self.events.get(stream, gt=after, lte=last, limit=limit)))
