"""A fork shares its parent's rows up to the fork, however many generations back they are."""

import inspect
import sys

import pytest

from phasekeeper.session import Store
from phasekeeper.store import catalogue
from phasekeeper.store.logfile import lines_of
from tests.store.rig import duel, edit, refusal_of, reopened


def play(session, *commands):
    assert all(session.send(command).ok for command in commands)
    return session


def stun(session):
    return session.send("show Slag").data["stun"]


@pytest.fixture
def family(store):
    """Entry 67 of the parent sets STUN 28; the child's own entries begin at 69, and the grandchild's at 71."""
    parent = duel(store, 72).session
    child = play(store.fork("test", "child", 68), "set Slag stun 44", "set Slag stun 45")
    return parent, child, play(store.fork("child", "grandchild", 70), "set Slag stun 46")


def test_each_generation_goes_its_own_way(family, location):
    assert [stun(session) for session in family] == [32, 45, 46]
    for session in family:
        assert reopened(location, session.name) == session.history.fight


def test_a_fork_copies_no_entry(family, location):
    assert edit(location, "SELECT count(*) FROM {events} WHERE originator_id <> 'catalogue'") == [(72 + 3 + 2,)]


def test_undo_reaches_back_through_both_forks(family, store):
    parent, child, grandchild = family
    assert [stun(play(store.open("grandchild"), "undo")) for _ in range(4)] == [44, 28, 28, 26]
    assert [stun(parent), stun(child), stun(grandchild)] == [32, 45, 26]


def test_amending_an_ancestors_entry_leaves_the_ancestor_alone(family, location):
    parent, _, grandchild = family
    play(grandchild, "amend 67 set Kestrel body 3")
    assert [each.send("show Kestrel").data["body"] for each in (parent, grandchild)] == [10, 3]
    assert reopened(location, "grandchild") == grandchild.history.fight


@pytest.mark.parametrize("entry", [1, 64, 68, 69, 71])
def test_a_fork_of_a_fork_may_begin_in_any_generation(family, store, location, entry):
    fork = play(store.fork("grandchild", "fourth", entry), 'note "mine"')
    assert fork.state == family[2].history.at(entry).state
    assert reopened(location, "fourth") == fork.history.fight


def test_forks_need_no_snapshot(family, location):
    edit(location, "DELETE FROM {snapshots}")
    assert reopened(location, "grandchild") == family[2].history.fight


def test_a_forks_log_holds_its_ancestry(family, store, tmp_path):
    (log := tmp_path / "copy.jsonl").write_bytes(b"".join(lines_of(family[2].history)))
    copy = store.import_log(log).history
    assert (copy.head, copy.fight) == (family[2].history.head, family[2].history.fight)


def test_a_fork_whose_parent_is_no_longer_listed_says_so(family, store, location):
    edit(location, "DELETE FROM {events} WHERE originator_id = 'catalogue' AND originator_version = 1")
    assert "a fight that the store no longer lists" in refusal_of(store.open, "grandchild").message


def test_forks_of_forks_have_a_limit_and_deeper_ones_of_an_earlier_release_still_open(file, monkeypatch):
    with Store(file) as store:
        duel(store)
        parent = "test"
        monkeypatch.setattr(catalogue, "DEEPEST_FORK", 120)
        for depth in range(120):
            parent = store.fork(parent, f"fork {depth}", depth + 2).name
        monkeypatch.undo()
        assert "at most 100 deep" in refusal_of(store.fork, parent, "deeper", 122).message
    edit(file, "DELETE FROM {snapshots}")
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(len(inspect.stack(0)) + 100)
    try:
        assert reopened(file, parent).version == 122
    finally:
        sys.setrecursionlimit(limit)
