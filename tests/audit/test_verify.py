"""Rulings decided again, noted head hashes, and fights in the store."""

import json
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from phasekeeper.session import Store
from phasekeeper.store.verification import verify_fight, verify_file
from tests.audit.cast import event, eventful, forged, log_lines, run, saved, started

LINES = log_lines(eventful())
HEADS = [None, *(json.loads(line)["hash"] for line in LINES[:-1])]


def soften(step):
    event(step, "DamageTaken")["stun"]["terms"][0][1] -= 1


def load_a_die(entry):
    faces = entry["step"]["rolled"][0]["faces"]
    faces[0] = faces[0] % 6 + 1


FORGERIES = {
    "less damage": (6, lambda entry: soften(entry["step"])),
    "a hit called a miss": (6, lambda entry: event(entry["step"], "AttackRolled").update(hit=False)),
    "one of the engine's dice": (4, load_a_die),
    "an outcome left out": (4, lambda entry: entry["step"]["events"].remove(event(entry["step"], "EndSpent"))),
    "a step inside an amendment": (10, lambda entry: event(entry["steps"][1], "AttackRolled").update(hit=True)),
    "a step left out of an amendment": (10, lambda entry: entry["steps"].pop()),
    "a command that the rules refuse": (3, lambda entry: entry["step"]["order"]["commands"][0].update(who="Anvil")),
    "where a next went": (5, lambda entry: entry["step"]["went"].update(time=[10**9, 1])),
    "a rule lifted unasked": (3, lambda entry: entry["step"].update(lifted=["CSL-ONCE"])),
    "a sheet in the opening": (1, lambda entry: event(entry["step"], "Joined")["sheet"].update(side="other")),
}


def test_the_recipe_for_hashes_gives_the_log_its_own():
    assert forged(LINES, 1, lambda entry: None)[:-1] == LINES[:-1]


@pytest.mark.parametrize(("number", "change"), FORGERIES.values(), ids=FORGERIES)
def test_a_forged_outcome_is_caught_although_its_hashes_were_made_again(tmp_path, number, change):
    verdict = verify_file(saved(tmp_path, forged(LINES, number, change)))
    assert (verdict.fault.kind, verdict.fault.entry, verdict.entries) == ("forged", number, number - 1)


def test_the_message_sets_the_forgery_beside_the_true_ruling(tmp_path):
    status, reply = run(tmp_path / "db", "verify", saved(tmp_path, forged(LINES, *FORGERIES["less damage"])))
    assert (status, reply["ok"], reply["rule"], reply["fault"], reply["entry"]) == (1, False, "LOG", "forged", 6)
    assert reply["message"].index("takes 7 STUN") < reply["message"].index("takes 8 STUN")


def test_an_older_version_that_decides_alike_is_no_fault(tmp_path):
    assert verify_file(saved(tmp_path, forged(LINES, 6, lambda entry: entry.update(rules_version=1)))).fault is None


def test_a_newer_version_does_not_hide_a_broken_chain(tmp_path):
    lines = forged(LINES, 6, lambda entry: (entry.update(rules_version=99), soften(entry["step"])))
    assert verify_file(saved(tmp_path, lines[:6] + lines[7:])).fault.kind == "missing"


@pytest.mark.parametrize(
    ("head", "noted"),
    [(HEADS[-1], len(HEADS) - 1), (HEADS[6], 6), (HEADS[6][:8].upper(), 6)],
    ids=["last", "earlier", "short"],
)  # the hashes change with the time, and ids must not
def test_a_noted_head_may_be_an_earlier_entrys_and_may_be_short(tmp_path, head, noted):
    status, reply = run(tmp_path / "db", "verify", saved(tmp_path, LINES), "--head", head)
    assert (status, reply["noted"]) == (0, noted)


def test_only_a_noted_head_shows_a_rewrite_that_keeps_to_the_rules(tmp_path):
    path = saved(tmp_path, forged(LINES, 11, lambda entry: entry.update(text="fair enough")))
    assert verify_file(path).fault is None
    assert verify_file(path, HEADS[10]).fault is None
    assert verify_file(path, HEADS[11]).fault.kind == "head"


@pytest.mark.parametrize("head", ["", "abc", "not hex at all"])
def test_what_cannot_be_a_head_is_bad_input(tmp_path, head):
    assert run(tmp_path / "db", "verify", saved(tmp_path, LINES), "--head", head)[1]["rule"] == "INPUT"


@pytest.fixture
def db(tmp_path):
    with Store(tmp_path / "fights.db") as store:
        eventful(store)
    return tmp_path / "fights.db"


def tamper(db, statement):
    with closing(sqlite3.connect(db)) as connection, connection:
        assert connection.execute(statement.replace("WHERE", "WHERE topic LIKE 'entry%' AND")).rowcount


def test_a_stored_fight_verifies_to_the_head_that_show_gives(db):
    status, reply = run(db, "verify", "test")
    assert (status, reply["head"]) == (0, run(db, "do", "test", "show")[1]["head"])


@pytest.mark.parametrize(
    ("statement", "kind", "entry"),
    [
        (
            "UPDATE stored_events SET state = replace(state, 'reach', 'range') WHERE originator_version = 11",
            "edited",
            11,
        ),
        ("UPDATE stored_events SET state = x'ff00' WHERE originator_version = 1", "edited", 1),
        ("UPDATE stored_events SET state = 42 WHERE originator_version = 15", "edited", 15),
        ("DELETE FROM stored_events WHERE originator_version IN (4, 5)", "missing", 4),
        ("UPDATE stored_events SET originator_version = 99 WHERE originator_version = 4", "reordered", 4),
        ("UPDATE stored_events SET originator_version = 99 WHERE originator_version = 15", "reordered", 15),
        ("UPDATE stored_events SET topic = 'other' WHERE originator_version = 4", "edited", 4),
        ("UPDATE stored_events SET topic = 'entry.2' WHERE originator_version = 4", "unreadable", 4),
        ("DELETE FROM stored_events WHERE originator_version > 0", "cut-off", 1),
    ],
)
def test_a_fight_that_no_longer_opens_can_still_be_verified(db, statement, kind, entry):
    tamper(db, statement)
    status, reply = run(db, "verify", "test")
    assert (status, reply["fault"], reply["entry"]) == (1, kind, entry)


def test_a_stored_fight_that_was_cut_short_fails_against_a_noted_head(db):
    head = run(db, "verify", "test")[1]["head"]
    tamper(db, "DELETE FROM stored_events WHERE originator_version > 12")
    assert run(db, "verify", "test", "--head", head)[1]["fault"] == "head"


def test_a_snapshot_that_the_log_does_not_lead_to_is_caught():
    fight = started("move")
    true = fight.history.fight
    fight.history.stream.keep_snapshots(
        [replace(true, play=replace(true.play, state=true.state.changing("Wren", stun=99)))]
    )
    assert verify_fight(fight.store.catalogue, "test").fault.kind == "snapshot"


def test_an_amendment_far_back_is_verified_from_the_file_and_from_the_store(tmp_path):
    fight = started("levels ocv 4", *["next"] * 150, "amend 3 levels dcv 4", "undo", "redo")
    assert verify_fight(fight.store.catalogue, "test").entries == 156
    assert verify_file(saved(tmp_path, log_lines(fight))).entries == 156


def test_a_name_that_is_neither_a_fight_nor_a_file_says_which_was_looked_for(db):
    assert "no fight called" in run(db, "verify", "tset")[1]["message"]
    assert "cannot be read" in run(db, "verify", "tset.jsonl")[1]["message"]


def test_a_log_still_verifies_once_the_engine_words_things_differently(tmp_path):
    def reword(entry):
        event(entry["step"], "RuleLifted")["breach"] = "As an earlier version put it."
        event(entry["step"], "AttackRolled")["ocv"]["terms"][0][0] = "base"

    lines = log_lines(started("dodge", 'attack Anvil with Spark roll 9 allow "a free blow"'))
    assert verify_file(saved(tmp_path, forged(lines, 4, reword))).fault is None
