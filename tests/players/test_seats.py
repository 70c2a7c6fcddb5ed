"""What a seat may send, and what becomes of it."""

import pytest

from phasekeeper.domain.rulebook import BadInput
from phasekeeper.seats.desk import Desk
from phasekeeper.store.seating import ApprovalSwitched, HandedOver
from tests.players.scene import ALLY, BRUTE, LURKER, PARTY, ambush, text, told
from tests.players.table import Seated

MISS, HIT = "attack Slag with Gale roll 18", "attack Slag with Gale roll 3"


@pytest.fixture
def fight():
    return ambush(PARTY, ALLY, BRUTE, LURKER).given("start").until("Kestrel")


@pytest.fixture
def desk(fight):
    return Desk(fight.session)


@pytest.fixture
def kestrel(desk):
    return Seated(desk, "Kestrel")


def test_each_of_the_party_has_a_link_that_outlasts_the_process(fight, desk):
    secrets = desk.secrets()
    assert list(secrets) == ["Kestrel", "Bram"]
    assert min(map(len, secrets.values())) >= 22
    assert len(set(secrets.values())) == 2
    assert Desk(fight.reopen().session).secrets() == secrets


def test_no_link_is_in_the_log_or_in_a_fork(fight, desk, kestrel):
    secret = desk.secrets()["Kestrel"]
    kestrel.play(MISS)
    assert not [row for row in fight.history.stream.rows(1) if secret.encode() in row.state]
    fork = fight.store.fork("test", "other", fight.history.fight.version)
    assert Desk(fork).secrets()["Kestrel"] != secret


def test_the_log_says_which_seat_sent_a_command(fight, kestrel):
    kestrel.play("levels dcv 4")
    assert told(fight).sender == "Kestrel"
    assert fight.show("Kestrel")["dcv"]["hth"] == 11
    fight.play("move")
    assert told(fight).sender == ""


def test_the_gm_can_undo_it(fight, kestrel):
    kestrel.play("levels dcv 4")
    assert fight.given("undo").show("Kestrel")["dcv"]["hth"] == 7


@pytest.mark.parametrize("command", ["Bram: abort dodge", "Slag: abort dodge", "*: abort dodge", "Kestrel, Bram: hold"])
def test_a_seat_acts_for_nobody_else(kestrel, command):
    assert "plays only Kestrel" in kestrel.refusal(command).message


def test_it_does_not_give_the_damage_of_anothers_hit(fight, desk, kestrel):
    kestrel.play(HIT)
    assert not Seated(desk, "Bram").refusal("damage stun 8 body 0").may_ask


def test_a_seat_can_be_given_a_second_combatant(desk, kestrel):
    desk.seating.add(HandedOver("Bram", "Kestrel"))
    kestrel.play("Bram: abort dodge")
    assert list(desk.secrets()) == ["Kestrel"]


@pytest.mark.parametrize(
    "command",
    [
        "next",
        "undo",
        "set Kestrel stun 99",
        "show Slag",
        "odds Slag",
        "why 1",
        "reveal Nightjar",
        "amend 3 dodge",
        "late dodge",
        "join roster.toml",
        'note "mine"',
        'dodge allow "I say so"',
        "attack Slag with Gale mod +9",
        "attack Slag with Gale behind",
        "attack Slag with Gale hit",
        "attack Slag with Gale roll 9 stun 48 body 16",
        "attack Slag with Gale roll 9 block 18",
        "dodge\nnext",
        "",
    ],
)
def test_a_seat_never_has_the_gms_words_and_cannot_ask_for_them(kestrel, command):
    assert not kestrel.refusal(command, ask=True).may_ask


def test_someone_hidden_is_answered_like_someone_who_is_not_there(kestrel):
    hidden, absent = (kestrel.refusal(f"attack {name}").message for name in ("Nightjar", "Nightjam"))
    assert hidden == absent.replace("Nightjam", "Nightjar")


def test_a_command_past_the_limit_is_refused(kestrel):
    assert "at most 500 characters" in kestrel.refusal(f'act half "{"la " * 200}"').message


def test_a_tap_that_arrives_twice_is_played_once(fight, desk, kestrel):
    tap, before = kestrel.tap("move"), fight.history.fight.version
    assert [desk.send("Kestrel", tap).status for _ in range(2)] == ["played", "played"]
    assert fight.history.fight.version == before + 1


def test_so_it_is_if_the_server_restarts_between(fight, desk, kestrel):
    desk.send("Kestrel", tap := kestrel.tap("move"))
    assert Desk(fight.session).send("Kestrel", tap).status == "stale"


def test_of_two_taps_on_the_same_menu_the_second_is_stale(desk, kestrel):
    taps = [kestrel.tap("move"), kestrel.tap("move")]
    assert [desk.send("Kestrel", tap).status for tap in taps] == ["played", "stale"]


def test_a_tap_is_stale_once_the_players_have_had_news(fight, desk, kestrel):
    tap = kestrel.tap(MISS)
    fight.play("mark Slag prone")
    assert desk.send("Kestrel", tap).status == "stale"


def test_what_the_players_are_not_told_makes_no_tap_stale(fight, desk, kestrel):
    tap = kestrel.tap(MISS)
    fight.play('note "xyzzy"', "set Nightjar stun 1")
    assert desk.send("Kestrel", tap).status == "played"


def test_a_refusal_names_its_rule_and_the_player_may_ask(fight, desk, kestrel):
    kestrel.play("levels dcv 4")
    refusal = kestrel.refusal("levels ocv 4")
    assert (refusal.rule, refusal.may_ask) == ("CSL-ONCE", True)
    assert kestrel.send("levels ocv 4", ask=True).status == "waiting"
    request = desk.seating.requests["Kestrel"]
    assert desk.fault(request).rule == "CSL-ONCE"
    desk.grant(request, "a slip of the thumb")
    assert (fight.show("Kestrel")["ocv"]["Gale"], told(fight).sender) == (11, "Kestrel")
    assert "The GM lifts CSL-ONCE." in text(fight)


def test_with_approval_on_nothing_is_played_until_the_gm_says(fight, desk, kestrel):
    desk.seating.add(ApprovalSwitched(on=True))
    assert kestrel.send("levels dcv 4").status == "waiting"
    assert fight.show("Kestrel")["dcv"]["hth"] == 7
    desk.grant(desk.seating.requests["Kestrel"])
    assert fight.show("Kestrel")["dcv"]["hth"] == 11
    assert desk.seating.requests == {}


@pytest.mark.parametrize("ending", ["declined", "withdrawn", "revoked"])
def test_a_request_that_has_ended_cannot_be_played(desk, kestrel, ending):
    desk.seating.add(ApprovalSwitched(on=True))
    kestrel.send("dodge")
    request = desk.seating.requests["Kestrel"]
    ways = {"declined": lambda _: desk.decline(request), "withdrawn": desk.withdraw, "revoked": desk.seating.issue}
    ways[ending]("Kestrel")
    with pytest.raises(BadInput, match="taken that back"):
        desk.grant(request)


def test_a_player_disputes_an_entry_once_however_often_he_taps(fight, kestrel):
    kestrel.play(MISS)
    entry = fight.history.fight.version
    kestrel.play(*[f'dispute {entry} "I had levels"'] * 2)
    assert [(each.about, each.by) for each in fight.history.fight.disputes] == [(entry, "Kestrel")]


def test_he_cannot_dispute_what_he_was_never_told(fight, kestrel):
    entry = fight.play('note "xyzzy"')["entry"]
    assert f"shows you no entry {entry}" in kestrel.refusal(f'dispute {entry} "what was that?"').message


@pytest.mark.parametrize("command", ["undo", "Kestrel: next", "n"])
def test_a_verb_of_the_gms_is_said_to_be_his(kestrel, command):
    assert "is for the GM to say" in kestrel.refusal(command).message
