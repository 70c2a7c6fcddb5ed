"""Watching a fight on the page, in real Chromium."""

import re
from threading import Event

import pytest
from playwright.sync_api import expect

from phasekeeper.store.verification import verify_fight
from phasekeeper.web.room import Room
from tests.hero.cast import SLAG
from tests.players.scene import ALLY, BRUTE, LURKER, PARTY, SECRETS, ambush
from tests.players.table import PATIENCE, serving
from tests.table import character

HIT = "attack Slag with Gale roll 9 dice 4 4 4 4 4 4 4 4"
NAME = "<img src=x onerror=alert(1)>'&"


@pytest.fixture
def table(store):
    with serving(ambush(PARTY, ALLY, BRUTE, LURKER, store=store).given("start", "next"), seats=False) as table:
        yield table


@pytest.fixture
def phone(table, phones):
    return phones(table)


def test_it_follows_the_fight_and_loads_nothing_from_elsewhere(table, phone):
    phone.sees("Kestrel is up", "#turn")
    table.fight.play(HIT, 'note "xyzzy"')
    phone.sees("Kestrel attacks Slag", "#latest")
    assert [url for url in phone.requests if not url.startswith(table.link())] == []
    words = phone["body"].text_content().replace(table.fight.history.head, "")
    assert [secret for secret in SECRETS if secret in words and not secret.isdecimal()] == []


@pytest.mark.parametrize("size", [(320, 568), (390, 844), (1366, 768), (1920, 1080)], ids=str)
def test_no_text_or_target_is_too_small_and_nothing_spills(table, phones, size):
    table.fight.play(HIT)
    phone = phones(table, viewport=dict(zip(("width", "height"), size, strict=True)))
    phone.unfold("Kestrel")
    assert phone.faults() == []
    phone.page.goto(f"{table.link()}#e4")
    phone.sees("from DEX 21", "#why")
    assert phone.faults() == []


def test_a_chosen_card_stays_at_hand_through_play_and_a_reload(table, phone):
    phone.unfold("Bram")
    phone.tap("Keep Bram's card at hand")
    table.fight.play("next", "dodge", "next")
    phone.page.reload()
    phone.sees("next Phase in Segment 6", "#turn")
    phone.sees("Bram", "#mine")


def test_why_follows_an_amendment_and_back_closes_it(table, phone):
    table.fight.play(HIT)
    phone["#latest .entry"].filter(has_text="Kestrel attacks").tap()
    phone.sees("Rolled 9 against Slag: hit.", "#why")
    table.fight.play("amend 4 attack Slag with Gale roll 18")
    expect(phone["#why"]).to_contain_text(re.compile("miss.*As it was first ruled.*hit", re.S))
    phone.page.go_back()
    expect(phone["#sheet"]).to_be_hidden()


def test_a_reader_keeps_his_place_in_the_log_and_can_go_further_back(table, phones):
    table.fight.play(*(f"set Kestrel stun {n}" for n in range(1, 50)))
    phone = phones(table)
    phone.tap("Log")
    line = phone['#log [data-entry="20"]']
    line.scroll_into_view_if_needed()
    top = line.bounding_box()["y"]
    table.fight.play('note "xyzzy"', "set Kestrel stun 30")
    phone.catch_up(table)
    assert line.bounding_box()["y"] == pytest.approx(top, abs=1)
    phone.tap("Earlier entries")
    phone.sees("The fight begins.", "#log")


def test_when_the_server_falls_silent_it_says_so_and_then_catches_up(table, phone, monkeypatch):
    back, refresh = Event(), Room.refresh
    monkeypatch.setattr(Room, "refresh", lambda room: back.wait(PATIENCE) and refresh(room))
    phone.sees("Out of touch", "#trouble")
    table.fight.play(HIT)
    back.set()
    phone.sees("Kestrel attacks Slag", "#latest")
    expect(phone["#trouble"]).to_be_hidden()


def test_it_keeps_the_whole_head_hash_as_a_receipt_that_verify_finds(table, phone):
    phone.tap("Log")
    phone.unfold("Head hash")
    receipt = phone["#kept code"].inner_text()
    assert receipt == f'phasekeeper verify "test" --head {table.fight.history.head}'
    assert phone.faults() == []
    table.fight.play(HIT)
    assert verify_fight(table.fight.store.catalogue, "test", head=receipt.split()[-1]).noted == 3


def test_it_notices_a_log_that_was_rewritten(table, phone):
    kept = table.fight.history.head
    table.stop()
    table.fight = ambush(PARTY, ALLY, BRUTE, LURKER, seed=2).given("start", "next", HIT)
    table.start()
    phone.sees("Entry 3 is not as this page last saw it", "#notice")
    phone.sees(kept, "#kept")


def test_it_says_when_the_fight_is_a_fork(store, phones):
    fight = ambush(store=store).given("start", "next")
    fight.session = store.fork("test", "again", 2)
    fight.reopen()
    with serving(fight) as table:
        phone = phones(table)
        phone.sees("a fork", "header")
        phone.sees("it left another fight after entry 2", "#log-pane")


def test_a_volley_keeps_a_line_for_each_attacker(store, phones):
    fight = ambush(PARTY, character("Thug", count=2), store=store).given(
        "start", "next", "Thug*: attack Kestrel rolls 18 18"
    )
    with serving(fight) as table:
        lines = phones(table)["#latest .story"].inner_text().splitlines()
    assert [line[:14] for line in lines] == ["Thug 1 attacks", "Thug 2 attacks"]


def test_names_stay_text(store, phones):
    fight = ambush(character(NAME, side="party", dex=30), SLAG, store=store).given("start")
    with serving(fight) as table:
        phone = phones(table, NAME)
        phone.tap("Slag", "18")
        phone.sees(f"{NAME} attacks Slag", "#latest")
        expect(phone["img"]).to_have_count(0)
