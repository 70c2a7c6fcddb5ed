"""Snapshots and rows that are damaged, gone, or from a newer version."""

import gc

import pytest

from phasekeeper.session import Store
from phasekeeper.store import application
from phasekeeper.store.records import GENESIS, decode_envelope, link
from tests.store.rig import duel, edit, prepare, refusal_of, reopened

ENTRY = "originator_id <> 'catalogue' AND originator_version = ?"


def snapshot_before(location, number):
    with Store(location) as store:
        found = store.catalogue.stream("test")[1].snapshot(number)
        return found.version if found else None


def test_a_snapshot_is_kept_every_64_entries_and_any_entry_is_as_a_rebuild_has_it(store, location):
    duel(store, 130)
    assert [snapshot_before(location, number) for number in (63, 64, 127, 130)] == [None, 64, 64, 128]
    for number in (1, 63, 64, 65, 127, 128, 130):
        history = store.open("test").history
        assert history.at(number) == history.rebuild(number).fight


@pytest.mark.parametrize("switch", [gc.disable, gc.enable])
def test_a_rebuild_leaves_the_garbage_collector_as_it_was(store, switch):
    duel(store, 3)
    try:
        switch()
        store.open("test").history.rebuild()
        assert gc.isenabled() is (switch is gc.enable)
    finally:
        gc.enable()


@pytest.mark.parametrize(
    "damage",
    [lambda state: b"", lambda state: state[:-20], lambda state: state.replace(b'"stun":', b'"stun":1')],
    ids=["emptied", "cut", "altered"],
)
def test_a_damaged_snapshot_is_passed_over_and_made_again(location, damage):
    fight = prepare(location, 130)
    for version, state in edit(location, "SELECT originator_version, state FROM {snapshots}"):
        edit(location, "UPDATE {snapshots} SET state = ? WHERE originator_version = ?", damage(state), version)
    assert snapshot_before(location, 130) is None
    assert reopened(location) == fight
    assert [snapshot_before(location, number) for number in (100, 130)] == [65, 129]


def test_lost_snapshots_are_made_again_but_not_by_a_viewer(location):
    fight = prepare(location, 130)
    edit(location, "DELETE FROM {snapshots}")
    with Store(location, read_only=True) as viewer:
        assert viewer.open("test").history.fight == fight
    assert snapshot_before(location, 130) is None
    assert reopened(location) == fight
    assert [snapshot_before(location, number) for number in (100, 130)] == [64, 128]


def test_snapshots_of_another_version_are_ignored(file, monkeypatch):
    fight = prepare(file, 70)
    monkeypatch.setattr(application, "SNAPSHOT_VERSION", application.SNAPSHOT_VERSION + 1)
    assert snapshot_before(file, 70) is None
    assert reopened(file) == fight
    assert snapshot_before(file, 70) == 64


def test_a_snapshot_of_entries_that_were_cut_off_is_not_used_for_their_successors(file):
    prepare(file, 66)
    edit(file, "DELETE FROM {events} WHERE originator_version > 62")
    with Store(file) as store:
        session = store.open("test")
        assert all(session.send(f"set Kestrel body {body}").ok for body in (9, 8, 7))
    assert reopened(file) == session.history.fight


def test_play_stops_when_the_store_is_put_back_to_an_earlier_day(store, location):
    fight = duel(store, 5)
    edit(location, "DELETE FROM {events} WHERE originator_version > 3")
    assert "Open the fight again" in fight.session.send("next").refusal.message
    assert reopened(location).version == 3


@pytest.mark.parametrize("state", [b"", b"\xff\xfe", b"[]", "text", None, 7])
def test_a_damaged_entry_is_named_and_does_not_hide_its_neighbours(file, state):
    prepare(file, 70)
    edit(file, f"UPDATE {{events}} SET state = ? WHERE {ENTRY}", state, 10)
    with Store(file) as store:
        session = store.open("test")
        assert session.send("why 9").ok
        assert "Entry 10 cannot be read" in session.send("show at 10").refusal.message
        assert session.send("next").ok


def test_a_missing_entry_is_not_skipped(file):
    prepare(file, 6)
    edit(file, f"DELETE FROM {{events}} WHERE {ENTRY}", 4)
    with Store(file) as store:
        assert "entry 5 cannot come after entry 3" in refusal_of(store.open, "test").message


def test_a_damaged_listing_costs_no_other_fight(store, location):
    store.create("first", "hero5")
    fight = duel(store)
    edit(location, "UPDATE {events} SET state = ? WHERE originator_id = 'catalogue' AND originator_version = 1", b"?")
    store.create("third", "hero5")
    assert {each.name for each in store.fights()} == {"(damaged listing 1)", "test", "third"}
    assert reopened(location) == fight.history.fight


def test_a_newer_store_is_recognised_as_such_and_left_alone(store, location):
    duel(store)
    edit(location, "UPDATE {events} SET topic = 'listing.2' WHERE originator_id = 'catalogue'")
    for refusal in (refusal_of(store.fights), refusal_of(store.open, "test"), refusal_of(store.create, "x", "hero5")):
        assert "is in format 2, from a newer Phasekeeper; this one reads up to format 1. Upgrade" in refusal.message
    assert edit(location, "SELECT count(*) FROM {events}") == [(3,)]


def test_so_is_a_fight_that_a_newer_version_has_played_on(store, location):
    duel(store, 4)
    edit(location, f"UPDATE {{events}} SET topic = 'entry.3' WHERE {ENTRY}", 4)
    assert "Entry 4 is in format 3, from a newer Phasekeeper" in refusal_of(store.open, "test").message


def test_so_is_a_log_that_opens_in_a_newer_format(file, tmp_path):
    prepare(file, 70)
    ((opening,),) = edit(file, f"SELECT state FROM {{events}} WHERE {ENTRY}", 1)
    entry = bytes(decode_envelope(opening).entry).replace(b'"format":1', b'"format":2,"weather":"rain"')
    newer = b'{"hash":"%s","entry":%s}' % (link(GENESIS, entry).encode(), entry)
    edit(file, f"UPDATE {{events}} SET state = ? WHERE {ENTRY}", newer, 1)
    (log := tmp_path / "newer.jsonl").write_bytes(newer + b"\n")
    with Store(file) as store:
        for refusal in (refusal_of(store.open, "test"), refusal_of(store.import_log, log)):
            assert "in format 2, from a newer Phasekeeper" in refusal.message
