import pytest

from tests.hero.cast import blow, character, dcvs, duel, ocv, vitals


def hexer(lowers="ocv", **keys):
    """Her Hex is 20 points of power, so it costs 2 END."""
    return duel(attacks=[{"name": "Hex", "kind": "hth", "negative": 4, "lowers": lowers}], **keys)


def slags_ocv(fight):
    return ocv(fight, "Punch", who="Slag", target="Wren")


def test_it_lowers_the_one_cv_that_it_was_bought_for():
    clumsy, exposed = (hexer(lowers).given("attack Slag with Hex roll 9") for lowers in ("ocv", "dcv"))
    assert (slags_ocv(clumsy), dcvs(clumsy, "Slag")) == (0, (4, 4, 3))
    assert (slags_ocv(exposed), dcvs(exposed, "Slag")) == (4, (0, 0, 3))


def test_it_needs_an_attack_roll():
    assert slags_ocv(hexer().given("attack Slag with Hex roll 15")) == 4


def test_it_has_no_range():
    fight = hexer()
    assert fight.refused("attack Slag with Hex range 2") == "CSL-NEGATIVE"
    assert fight.play("attack Slag with Hex range 1 roll 9")["hit"]


@pytest.mark.parametrize(("defence", "expected"), [(1, 1), (4, 4), (9, 4)])
def test_each_point_of_power_defense_cancels_one_level(defence, expected):
    assert slags_ocv(hexer(slag=f"power_defense = {defence}").given("attack Slag with Hex roll 9")) == expected


def test_it_counts_against_everyone():
    fight = hexer("dcv", slag=character("Moth", dex=5)).given("attack Slag with Hex roll 9")
    assert fight.play("Moth: odds Slag")["dcv"] == 0


@pytest.mark.parametrize(("block", "hit"), [(4, False), (5, True)])
def test_it_counts_for_a_block(block, hit):
    fight = hexer().given("attack Slag with Hex roll 9", "next", "block").until("Wren")
    assert fight.play(f"attack Slag with Punch block {block} roll 9")["hit"] is hit


def test_it_does_no_damage_and_costs_end_for_its_points_but_none_for_str():
    fight = hexer().given("attack Slag with Hex roll 9")
    assert (vitals(fight), vitals(fight, "Slag")) == ((35, 10, 38), (50, 15, 50))


def test_it_lasts_until_released():
    fight = hexer().given("attack Slag with Hex roll 9").until("Wren", turn=3)
    assert slags_ocv(fight) == 0
    assert slags_ocv(fight.given("release Hex")) == 4


def test_a_second_hit_does_not_add_to_the_first():
    fight = hexer().given("attack Slag with Hex roll 9").until("Wren").given("attack Slag with Hex roll 9")
    assert slags_ocv(fight) == 0


def test_it_ends_when_its_users_levels_would_switch_off():
    fight = hexer().given("attack Slag with Hex roll 9", "next", blow(21))
    assert slags_ocv(fight) == 0
    assert slags_ocv(fight.given("next")) == 4


def test_it_ends_when_its_user_leaves():
    fight = hexer("dcv").given("attack Slag with Hex roll 9", "leave Wren")
    assert dcvs(fight, "Slag") == (4, 4, 3)


@pytest.mark.parametrize("action", ["attack Slag with Hex roll 18", "block with Hex"])
def test_using_it_to_no_effect_does_not_pay_for_keeping_it_up(action):
    fight = hexer().given("attack Slag with Hex roll 9").until("Wren")
    assert "spends 2 END keeping Hex up" in fight.play(action)["story"]
