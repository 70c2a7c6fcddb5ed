"""STORE: a command counts only once it is safely stored. If it cannot be, nothing has happened."""

import pytest

from phasekeeper.session import Store
from tests.store.rig import by_hand, duel, lock, prepare, refusal_of, reopened
from tests.table import Fight


def test_an_accepted_command_is_there_for_the_next_to_open_the_store(store, location):
    fight = duel(store).given("attack Slag with Gale roll 9 stun 30 body 8")
    assert reopened(location) == fight.history.fight
    assert fight.show("Slag")["stun"] == 32


def test_a_locked_store_refuses_the_command_and_takes_it_later(impatient, store, location):
    fight = duel(store)
    with by_hand(location) as execute:
        lock(execute, location)
        refusal = fight.refusal("set Slag stun 5")
    assert refusal.rule == "STORE"
    assert "locked by another program" in refusal.message
    assert "try again" in refusal.message
    assert fight.play("set Slag stun 5")["entry"] == 3


def test_a_locked_store_can_still_be_opened_and_read(impatient, location):
    fight = prepare(location)
    with by_hand(location) as execute:
        lock(execute, location)
        assert reopened(location) == fight


def test_no_permission_lifts_it(impatient, store, location):
    fight = duel(store)
    with by_hand(location) as execute:
        lock(execute, location)
        assert fight.refused('next allow "we are in a hurry"') == "STORE"


@pytest.mark.parametrize("failed", ["set Slag stun 5", "undo", "amend 3 set Slag stun 5"])
def test_an_entry_that_was_not_stored_leaves_no_trace_on_the_next_of_its_number(impatient, store, location, failed):
    fight = duel(store).given("set Slag stun 40")
    with by_hand(location) as execute:
        lock(execute, location)
        assert fight.refused(failed) == "STORE"
    assert refusal_of(fight.history.at, 4).rule == "LOG"
    with Store(location) as other:
        other.open("test").send("set Slag stun 9")
    fight.given("set Slag stun 1", "undo")
    assert fight.show("Slag")["stun"] == fight.play("show Slag at 4")["stun"] == 9
    assert fight.history.fight == reopened(location)


def test_a_fight_that_cannot_be_stored_is_not_listed(impatient, store, location):
    with by_hand(location) as execute:
        lock(execute, location)
        assert refusal_of(Fight, "hero5", store=store).rule == "STORE"
    assert store.fights() == []


def test_a_closed_store_refuses_play(store):
    session = duel(store).session
    store.close()
    assert "has been closed" in session.send("next").refusal.message


def test_a_read_only_store_follows_a_fight_and_refuses_every_write(store, location):
    fight = duel(store)
    with Store(location, read_only=True) as viewer:
        watched = viewer.open("test")
        fight.play("set Slag stun 5")
        assert watched.send("show Slag").data["stun"] == 5
        assert watched.send("next").refusal.rule == "STORE"
        assert refusal_of(viewer.create, "other", "hero5").rule == "STORE"
        assert refusal_of(viewer.fork, "test", "other", 2).rule == "STORE"
    assert reopened(location) == fight.history.fight


def test_the_database_itself_keeps_a_read_only_store_from_writing(location):
    prepare(location)
    with Store(location, read_only=True) as viewer:
        viewer.catalogue.database.read_only = False
        assert "read-only" in viewer.open("test").send("next").refusal.message
    assert reopened(location).version == 2


def test_a_read_only_store_must_exist_already(location, tmp_path):
    for _ in range(2):
        assert "phasekeeper new" in refusal_of(Store, location, read_only=True).message
    assert list(tmp_path.iterdir()) == []
