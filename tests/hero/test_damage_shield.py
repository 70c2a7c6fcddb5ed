from tests.hero.cast import attack
from tests.hero.ring import KNIFE, card, ring, told, value

FLAMES = attack("Flames", "hth", "4d6", defense="ed", limitations=["standard effect"])
SHIELD = {"name": "Flames", "power": "damage shield", "on": True}
ABLAZE = {"attacks": [FLAMES], "powers": [SHIELD], "str": 30}


def test_it_strikes_whoever_hits_him_with_no_roll_and_no_str():
    reply = ring(birch=ABLAZE).play("attack Birch with Punch roll 3 stun 14 body 4")
    assert (reply["taken"], reply["shield"]) == ({"stun": 14, "body": 4}, {"stun": 7, "body": 0})


def test_a_miss_a_ranged_attack_and_a_shield_that_is_off_do_nothing():
    for lines in (
        ["attack Birch with Punch roll 18"],
        ["attack Birch roll 3"],
        ["Birch: switch Flames off", "attack Birch with Punch roll 3"],
    ):
        assert value(ring(birch=ABLAZE).given(*lines), "stun", "Ash") == 50


def test_the_table_may_give_its_dice_with_the_attack_or_after_it():
    birch = ABLAZE | {"attacks": [FLAMES | {"limitations": []}]}
    at_once = ring(birch=birch).given("attack Birch with Punch roll 3 shield stun 20 body 4")
    later = ring(birch=birch).given("attack Birch with Punch roll 3 wait", "damage", "damage stun 20 body 4")
    assert value(at_once, "stun", "Ash") == value(later, "stun", "Ash") == 35


def test_a_hold_is_struck_in_each_phase_of_the_holders():
    fight = ring(birch=ABLAZE).given("attack Birch with Punch as Grab roll 3")
    assert value(fight, "stun", "Ash") == 43
    assert value(fight.until("Ash"), "stun", "Ash") == 36


def test_his_own_grab_carries_it_and_his_punch_only_if_it_is_offensive():
    for flames, how, lost in (
        (FLAMES, "as Grab", 12),
        (FLAMES, "", 0),
        (FLAMES | {"advantages": ["offensive"]}, "", 12),
    ):
        reply = ring(flames, powers=[SHIELD]).play(f"attack Birch roll 3 {how}")
        assert reply.get("shield", {"stun": 0})["stun"] == lost


def test_it_is_no_attack_of_his():
    assert list(ring(birch=ABLAZE).show("Birch")["ocv"]) == ["Punch"]
    assert "Flames on · Damage Shield 4d6" in card(ring(birch=ABLAZE), "Birch")


def test_a_weapon_is_left_to_the_gm():
    assert "strikes Ash's Knife" in told(ring(KNIFE | {"str_min": 5}, birch=ABLAZE), "attack Birch roll 3")
