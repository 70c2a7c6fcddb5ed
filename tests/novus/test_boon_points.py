import pytest

from tests.novus.cast import clash, hit


@pytest.mark.parametrize(("total", "boons"), [(24, 0), (25, 1), (34, 1), (35, 2)])
def test_each_full_ten_over_def_earns_one(total, boons):
    assert clash("attack Troll").play(f"resolve total {total}")["boons"] == boons


def test_no_more_can_be_spent_than_were_earned():
    fight = hit(2)
    assert fight.play("boon Knock")["boons"] == 1
    assert fight.refused('boon "Attack Boost"') == "BOON-POINTS"


@pytest.mark.parametrize(("feet", "boons"), [(30, 1), (70, 0)])
def test_an_unnoticed_attack_earns_one_unless_range_hinders_it(feet, boons):
    assert clash(f'attack Troll with "Long Bow" range {feet} sneak').play("resolve total 15")["boons"] == boons


def test_those_left_over_are_lost_and_the_log_says_so():
    assert "lets 1 Boon Point go" in hit().play("next")["story"]


def test_a_boon_from_the_book_can_be_recorded():
    assert "a dire blow" in hit(3).play('boon other 3 "a dire blow"')["story"]


def test_a_miss_earns_none_but_the_gm_may_grant_one():
    fight = clash("attack Troll").given("resolve total 9")
    assert fight.refused("boon Knock") == "BOON-POINTS"
    assert fight.given('boon Knock allow "he slips"').show("Troll")["conditions"] == ["prone"]
