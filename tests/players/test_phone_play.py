"""Two players on their phones and a GM play together, in real Chromium, through a restart of the server."""

import re

import pytest
from playwright.sync_api import expect

from phasekeeper.store.seating import ApprovalSwitched
from phasekeeper.store.verification import verify_fight
from tests.hero.cast import SLAG, attack
from tests.novus.cast import troll, wren
from tests.players.scene import ALLY, PARTY, told
from tests.players.table import serving
from tests.table import Fight, character


@pytest.fixture
def hero(store):
    with serving(Fight("hero5", PARTY, ALLY, SLAG, store=store).given("start")) as table:
        yield table


@pytest.fixture
def kestrel(hero, phones):
    return phones(hero, "Kestrel")


def restart(table, *phones):
    table.stop()
    for phone in phones:
        phone.sees("Out of touch", "#trouble")
    table.start()
    for phone in phones:
        expect(phone["#trouble"]).to_be_hidden()


def test_a_turn_of_hero(hero, kestrel, phones):
    fight, bram = hero.fight, phones(hero, "Bram")

    def gm(*commands):
        fight.play(*commands)
        kestrel.catch_up(hero), bram.catch_up(hero)

    # Segment 12
    bram.sees("Kestrel is up", "#turn")
    bram.sees("this Segment, after Kestrel", "#turn")
    kestrel.tap("Levels…")
    kestrel.sees("only in a Heroic campaign", "#menu")
    kestrel.tap("4", group="Ace on DCV")
    assert kestrel.faults() == []
    kestrel.tap("Set these levels")
    kestrel.sees("DCV 11", "#mine")
    kestrel.taps = 0
    kestrel.tap("Slag", "9", "30", "8")
    assert kestrel.taps == 4
    assert fight.show("Slag")["stun"] == 50 - (30 - 12)
    gm("next")
    bram.tap("Hold", "Hold")
    gm("next", "attack Kestrel roll 9", "next")
    kestrel.sees("Rolled against Kestrel: miss.", "#log")

    # Segments 3 and 4
    restart(hero, kestrel, bram)
    kestrel.tap("Move…", "Half Move", "Slag", "Roll for me")
    gm("next")
    kestrel.tap("Abort…", "Dodge", "Abort to Dodge")
    bram.catch_up(hero).tap("Slag", "18")
    gm("Slag: attack Kestrel roll 18", "next")

    # Segments 6 to 12
    bram.tap("Dodge", "Dodge")
    bram.tap("Log")
    bram["#log .entry"].filter(has_text="Bram attacks Slag").tap()
    bram.unfold("Dispute this")
    bram.page.get_by_label("What is wrong?").fill('I said "8"')
    assert bram.faults() == []
    bram.tap("Send")
    kestrel.sees("is disputed", "#log")
    gm("next", "recover", "next")
    kestrel.tap("Recover", "Recover")
    gm("next")
    kestrel.sees("Turn 2 · Segment 12", "#clock")

    senders = [told(fight, number).sender for number in range(1, hero.version + 1)]
    assert (senders.count("Kestrel"), senders.count("Bram")) == (7, 4)
    assert [each.text for each in fight.history.fight.disputes] == ['I said "8"']
    assert verify_fight(fight.store.catalogue, "test").fault is None


def test_a_round_of_novus(store, phones):
    fight = Fight("novus", wren(), wren().replace("Wren", "Ash"), troll(), store=store)
    with serving(fight) as table:
        first, second = phones(table, "Wren"), phones(table, "Ash")

        def gm(*commands):
            fight.play(*commands)
            first.catch_up(table), second.catch_up(table)

        first.tap("9", "8")
        second.catch_up(table).tap("6", "5")
        gm("Troll: initiative 3 4", "start", "declare attack Wren with Club")
        first.sees("declares after Ash", "#turn")
        first.tap("Troll", "Broadsword")  # she gets ready while he chooses
        second.tap("Basic Dodge")
        second.sees("AP", "#menu .pips")
        assert second.faults() == []
        second.tap("Declare this")

        restart(table, first, second)
        first.catch_up(table).tap("Declare this", "9", "8")
        first.sees("Spend 1 Boon Point", "#menu")
        first.tap("Knock Prone")
        second.sees("prone", "#order")
        assert fight.show("Troll")["hp"] < 60
        fight.until("Troll")
        gm("resolve total 30", "next")
        first.sees("Round 2", "#clock")
        first.sees(f"HP {fight.show('Wren')['hp']}", "#mine")
        assert fight.show("Wren")["hp"] < 50


def test_a_double_tap_plays_once(hero, kestrel):
    before = hero.version
    kestrel.tap("Move…")
    kestrel.button("Half Move").evaluate("button => { button.click(); button.click(); }")
    kestrel.sees("Half Phase left", "#turn")
    kestrel.settle()
    assert hero.version == before + 1
    expect(kestrel["#notice"]).to_be_hidden()


def test_a_tap_whose_answer_is_lost_is_sent_again_and_played_once(hero, kestrel):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    before = hero.version
    kestrel.page.route("**/send", lose_the_answer, times=1)
    kestrel.tap("Move…", "Half Move")
    assert (hero.version, sum(url.endswith("/send") for url in kestrel.requests)) == (before + 1, 2)
    expect(kestrel["#notice"]).to_be_hidden()


def test_a_tap_that_the_gm_overtakes_is_refused(hero, kestrel):
    def overtake(route):
        hero.fight.play("next")
        route.continue_()

    kestrel.page.route("**/send", overtake, times=1)
    kestrel.tap("Move…", "Half Move")
    kestrel.sees("The fight has moved on", "#notice")


def test_a_refused_player_asks_the_gm_who_says_no_and_then_yes(hero, kestrel):
    def ask():
        kestrel.tap("Levels…")
        kestrel.tap("4", group="Ace on OCV")
        kestrel.tap("Set these levels", "Ask the GM to allow it")
        kestrel.sees("Waiting for the GM", "#request")
        hero.desk.seating.refresh()
        return hero.desk.seating.requests["Kestrel"]

    hero.fight.play("levels dcv 4")
    kestrel.catch_up(hero)
    hero.desk.decline(ask())
    kestrel.sees("The GM says no", "#request")
    hero.desk.grant(ask(), "just this once")
    kestrel.sees("OCV 11", "#mine")
    expect(kestrel["#request"]).to_be_empty()


def test_a_command_that_waits_for_approval_can_be_taken_back(hero, kestrel):
    hero.desk.seating.add(ApprovalSwitched(on=True))
    kestrel.tap("Dodge", "Dodge", "Take it back")
    expect(kestrel["#request"]).to_be_empty()
    hero.desk.seating.refresh()
    assert (hero.desk.seating.requests, hero.version) == ({}, 2)


def test_an_attack_can_be_made_by_keyboard_alone(hero, kestrel):
    for label in ("Slag", "18"):
        kestrel.settle()
        for _ in range(40):
            kestrel.page.keyboard.press("Tab")
            if re.match(rf"{label}\b", kestrel.page.evaluate("document.activeElement.innerText")):
                break
        kestrel.page.keyboard.press("Enter")
    kestrel.sees("Rolled 18 against Slag: miss.", "#latest")


def test_a_revoked_page_says_so(hero, kestrel):
    hero.desk.seating.issue("Kestrel")
    kestrel.sees("This link is no longer good", "#trouble")


def test_a_figure_that_is_typed_but_not_set_still_counts(hero, kestrel):
    kestrel.tap("Slag")
    kestrel.unfold("Range")
    kestrel.page.get_by_label("Range", exact=True).fill("1.5")
    kestrel.tap("18")
    assert hero.version == 2
    kestrel.page.get_by_label("Range", exact=True).fill("12")
    kestrel.tap("18")
    kestrel.sees("miss", "#latest")
    assert "range 12 roll 18" in hero.fight.play("why 3")["command"]


def test_a_mentalists_figure_is_not_called_his_ocv(store, phones):
    sway = attack("Sway", "mental", "8d6")
    with serving(Fight("hero6", character("Ivy", side="party", ocv=4, omcv=8, attacks=[sway]), store=store)) as table:
        phones(table, "Ivy").sees("OMCV 8 DCV 3", "#mine")
