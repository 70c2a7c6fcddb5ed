"""What the store's tests share: a small fight, the command as a real process, and a hand that edits rows."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from phasekeeper.domain.rulebook import Refusal
from phasekeeper.session import Store
from phasekeeper.store.records import GENESIS, decode_envelope, link
from tests.hero.cast import KESTREL, SLAG
from tests.table import Fight

PHASEKEEPER = [sys.executable, "-m", "phasekeeper"]


def duel(store, entries=2):
    """A fight called "test", played up to an entry."""
    fight = Fight("hero5", KESTREL, SLAG, store=store).given("start")
    return fight.given(*(f"set Slag stun {n % 40 + 1}" if n % 2 else "next" for n in range(3, entries + 1)))


def prepare(location, entries=2):
    """Leave that fight in a closed store, and return its aggregate."""
    with Store(location) as store:
        return duel(store, entries).history.fight


def reopened(location, name="test"):
    """A fight's aggregate, once its hashes, its snapshots and a rebuild have all been found to agree."""
    with Store(location) as store:
        history, head = store.open(name).history, GENESIS
        for row in history.stream.rows():
            envelope = decode_envelope(row.state)
            assert envelope.hash == (head := link(head, envelope.entry))
        assert history.rebuild().fight == history.fight
        return history.fight


def notes(location):
    with Store(location) as store:
        return {entry.number: entry.step.instruction.text for entry in store.open("test").history.entries(3)}


def refusal_of(action, *arguments, **keywords):
    with pytest.raises(Refusal) as caught:
        action(*arguments, **keywords)
    return caught.value


def start(location, *arguments, wrapper=(), env=None, **keywords):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(
        [*wrapper, *PHASEKEEPER, *map(str, arguments), "--json"],
        env=os.environ | {"PHASEKEEPER_DB": str(location)} | (env or {}),
        text=True,
        **pipes | keywords,
    )


def replies_of(process, text=None):
    out, errors = process.communicate(text, timeout=120)
    assert errors == ""
    replies = [json.loads(line) for line in out.splitlines()]
    assert process.returncode == (0 if all(reply["ok"] for reply in replies) else 1)
    return replies


def run(location, *arguments, **keywords):
    return replies_of(start(location, *arguments, **keywords))


@contextmanager
def by_hand(location):
    """Runs SQL on the store, in which {events} and {snapshots} are its tables and ? is a parameter."""
    if str(location).startswith("postgresql://"):
        import psycopg

        connection, prefix, mark = psycopg.connect(location, autocommit=True), "phasekeeper", "%s"
    else:
        connection, prefix, mark = sqlite3.connect(location, isolation_level=None), "stored", "?"

    def execute(statement, *parameters):
        statement = statement.format(events=f"{prefix}_events", snapshots=f"{prefix}_snapshots").replace("?", mark)
        cursor = connection.execute(statement, parameters)
        return cursor.fetchall() if cursor.description else None

    with closing(connection):
        yield execute


def edit(location, statement, *parameters):
    with by_hand(location) as execute:
        return execute(statement, *parameters)


def lock(execute, location):
    if str(location).startswith("postgresql://"):
        execute("BEGIN")
        execute("LOCK TABLE {events} IN EXCLUSIVE MODE")
    else:
        execute("BEGIN IMMEDIATE")
