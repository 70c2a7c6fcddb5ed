import pytest

from tests.hero.minds import mentalist
from tests.hero.ring import dcv, has, value


def illusionist(dice="8d6"):
    return mentalist("mental illusions", dice, birch={"ego": 10, "mental_defense": 0, "ed": 5})


@pytest.mark.parametrize(("harm", "taken"), [("stun", {"stun": 11, "body": 0}), ("body", {"stun": 11, "body": 3})])
def test_it_strikes_after_the_first_failed_breakout(harm, taken):  # X-MIND-3
    fight = illusionist().given(f"attack Birch level 10 harming {harm} on ed roll 3 total 48", "next")
    assert (has(fight, "deceived"), value(fight, "stun")) == (True, 200)
    reply = fight.play("breakout roll 18 stun 16 body 8")
    assert (reply["damage"], reply["taken"]) == ("8d6", taken)


def test_its_dice_go_by_the_total_if_that_is_less():
    fight = illusionist().given("attack Birch harming stun roll 3 total 24", "next")
    assert fight.play("breakout roll 18")["damage"] == "4d6"


def test_it_strikes_only_once():
    fight = illusionist().given("attack Birch harming stun roll 3 total 48", "next", "breakout roll 18 stun 16")
    assert "taken" not in fight.until("Birch", segment=12).play("breakout roll 18")


def test_breaking_out_spares_him():
    fight = illusionist().given("attack Birch harming body roll 3 total 30", "next", "breakout roll 3")
    assert value(fight, "stun") == 200


@pytest.mark.parametrize(("harm", "least"), [("stun", 20), ("body", 30)])
def test_harm_needs_10_or_20_more(harm, least):
    works = [
        illusionist().play(f"attack Birch harming {harm} roll 3 total {x}")["took_hold"] for x in (least - 1, least)
    ]
    assert works == [False, True]


def test_it_does_not_take_the_dice_of_the_attack_that_he_makes_first():
    fight = illusionist().given("attack Birch harming stun roll 3 total 48", "next")
    assert value(fight.given("attack Cedar roll 3 dice 6 6"), "stun", "Cedar") == 188


@pytest.mark.parametrize(("declared", "left"), [(20, 4), (30, 2)])
def test_ego_and_30_halves_his_dcv(declared, left):
    assert dcv(illusionist().given(f"attack Birch level {declared} roll 3 total 48"), "Birch") == left


def test_other_mental_powers_do_no_harm():
    assert mentalist().refused("attack Birch harming stun") == "MAN-FITS"
