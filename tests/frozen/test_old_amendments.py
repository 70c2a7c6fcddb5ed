"""Amendments as release 1 stored them can still be undone and amended, and hide no forgery."""

import json

import pytest
from msgspec.structs import replace

from phasekeeper.domain.messages import Impossible
from phasekeeper.domain.timeline import advance
from phasekeeper.session import Store
from phasekeeper.store.verification import verify_fight, verify_file
from tests.audit.cast import event, forged, saved
from tests.frozen import logs

FIGHTS = {fight["name"]: fight for fight in logs.frozen_fights()}
CORRECTED = FIGHTS["1-hero5-213"]  # entry 3 hits a Guard, and 5 and 6 correct it with `only`


def amendments(fight):
    entries = (json.loads(line)["entry"] for line in fight["log"][:-1])
    return [entry for entry in entries if entry["type"] == "Amended"]


@pytest.mark.parametrize("name", [name for name, fight in FIGHTS.items() if amendments(fight)])
def test_its_entry_can_be_amended_again_and_all_of_it_undone(name, tmp_path):
    store = Store(":memory:")
    session = store.import_log(logs.saved(FIGHTS[name], tmp_path))
    for entry in amendments(FIGHTS[name]):
        before = session.state
        if session.send(f"amend {entry['change']['about']} insert note again").ok:
            assert session.state == before
    while session.send("undo").ok:
        pass
    assert (session.state, verify_fight(store.catalogue, session.name).fault) == (session.history.at(1).state, None)


@pytest.mark.parametrize(
    "forge",
    [
        lambda entry: event(entry["steps"][0], "VitalSet").update(value=1),
        lambda entry: event(entry["corrected"], "DamageTaken")["stun"]["terms"][0].__setitem__(1, 16),
        lambda entry: entry["corrected"]["order"]["commands"][0].update(targets=["Guard 1"]),
    ],
    ids=["what it makes good", "the corrected ruling", "another command than was asked for"],
)
def test_one_that_is_unconfirmed_is_still_checked_step_by_step(forge, tmp_path):
    lines = forged([line.encode() for line in CORRECTED["log"]], 6, forge)
    fault = verify_file(saved(tmp_path, lines)).fault
    assert (fault.kind, fault.entry) == ("forged", 6)


@pytest.mark.parametrize("number", [-1, 0, 7, 2**32])
def test_one_that_holds_a_step_of_no_entry_is_impossible(number, tmp_path):
    history = Store(":memory:").import_log(logs.saved(CORRECTED, tmp_path)).history
    entry = history.entry(6)
    with pytest.raises(Impossible, match="play does not run through"):
        advance(history.at(5), replace(entry, steps=(replace(entry.steps[0], number=number),)), history)


def test_a_full_amendment_takes_the_place_of_an_old_correction(tmp_path):
    session = Store(":memory:").import_log(logs.saved(CORRECTED, tmp_path))
    assert session.send("amend 3 dodge").ok
    assert [session.state[who].stun for who in ("Guard 1", "Guard 2", "Anvil")] == [30, 30, 50]
