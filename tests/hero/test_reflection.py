import pytest

from tests.hero.ring import ring, value


def caught(levels=0, words=""):
    powers = [{"name": "Swat", "power": "deflection"}, {"name": "Mirror", "power": "reflection", "levels": levels}]
    return ring(birch={"powers": powers}).given("Birch: abort block", f"attack Birch with Bolt {words} block 3")


@pytest.mark.parametrize(("roll", "stun"), [(8, 50 - 15), (9, 50)])
def test_he_sends_it_back_with_his_own_ocv(roll, stun):
    assert value(caught().given(f"Birch: reflect roll {roll} stun 20 body 4"), "stun", "Ash") == stun


def test_it_goes_back_over_the_same_range():
    assert caught(words="range 8").play("Birch: reflect roll 7")["hit"] is False


def test_it_costs_nothing_more_than_the_block():
    assert value(caught().given("Birch: reflect roll 18"), "end") == 99


@pytest.mark.parametrize("first", ["Birch: reflect roll 18", 'Cedar: move allow "now"'])
def test_the_chance_comes_once_and_passes(first):
    assert caught().given(first).refused("Birch: reflect") == "INPUT"


def test_an_attack_of_more_points_than_its_levels_is_only_blocked():
    assert caught(39).refused("Birch: reflect") == "INPUT"
    assert caught(40).play("Birch: reflect roll 3")["hit"]


def test_another_target_needs_the_gms_word():
    fight = caught()
    assert fight.refused("Birch: reflect at Cedar") == "REFLECTION"
    assert (
        value(fight.given('Birch: reflect at Cedar roll 3 stun 20 body 4 allow "any target"'), "stun", "Cedar") == 180
    )
