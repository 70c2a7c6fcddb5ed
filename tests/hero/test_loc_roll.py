import pytest

from tests.hero.ring import ring, taken


def located(*options, **birch):
    return ring(options=["hit-locations", *options], birch={"pd": 4, "rpd": 2, "ed": 4} | birch)


@pytest.mark.parametrize(("roll", "expected"), [(4, (26, 8)), (6, (2, 2)), (10, (14, 4)), (12, (20, 4)), (15, (8, 2))])
def test_killing_stun_is_multiplied_before_defences_and_body_after(roll, expected):
    assert taken(located(), f"with Rifle dice 3 3 location {roll}") == expected


@pytest.mark.parametrize(("roll", "expected"), [(4, (42, 6)), (7, (10, 1)), (13, (31, 6))])
def test_normal_damage_is_multiplied_after_defences(roll, expected):
    assert taken(located(), f"stun 25 body 7 location {roll}") == expected


def test_an_option_multiplies_normal_stun_first():
    assert taken(located("location-first"), "stun 25 body 7 location 4") == (46, 6)


def test_a_mental_attack_has_no_location():
    assert "location" not in located().play("attack Birch with Mind roll 3")


def test_it_is_rolled_if_it_is_not_given_and_only_with_the_option():
    assert "location" in located().play("attack Birch roll 5")
    assert "location" not in ring().play("attack Birch roll 5")


def test_a_location_that_is_given_with_the_option_off_is_pointed_out():
    assert "hit-locations is off" in ring().play("attack Birch with Knife roll 9 location 4")["story"]


def test_a_location_given_with_the_attack_waits_for_the_damage():
    fight = ring(options=["hit-locations"]).given("attack Birch with Rifle roll 5 location 3 wait").reopen()
    assert fight.play("damage dice 3 3")["taken"]["stun"] == 30
