import pytest

from tests.hero.ring import BOLT, RIFLE, card, odds, power, ring, sixth, value

FIELD = {"name": "Field", "rpd": 20, "red": 20, "end": 4, "on": False, "active_points": 40}


def test_a_blast_of_10d6_used_at_40_points_does_8d6_for_4_end():
    assert odds(sixth(power("10d6")), "points 40", "damage", "end") == ("8d6", 4)


def test_a_killing_attack_shrinks_by_damage_classes():
    assert odds(ring(RIFLE), "points 20", "damage") == "1d6+1K"


def test_more_points_than_it_has_are_refused():
    assert ring(BOLT).refused("attack Birch points 45") == "POWER-POINTS"


def test_a_defence_at_half_its_points_stops_half_as_much_for_half_the_end():
    fight = ring(defenses=[FIELD]).given("switch Field points 20")
    assert value(fight, "end", "Ash") == 98
    assert fight.play('Birch: attack Ash with Punch roll 3 stun 12 body 4 allow "now"')["taken"]["stun"] == 0
    assert "Field on at 20 points · PD 10" in card(fight)


def test_raising_it_costs_the_difference_and_it_is_whole_the_next_time_that_it_is_switched_on():
    fight = ring(defenses=[FIELD]).given("switch Field points 20", "switch Field points 30")
    assert value(fight, "end", "Ash") == 97
    assert "Field on · PD 20" in card(fight.given("switch Field off", "switch Field on"))


def test_a_power_that_raises_a_characteristic_raises_it_in_proportion():
    might = {"name": "Might", "power": "characteristics", "changes": ["str +20"], "active_points": 20}
    fight = ring(powers=[might]).given("switch Might points 10")
    assert value(fight, "str", "Ash") == 30
    assert value(fight.given("switch Might on"), "str", "Ash") == 40
    assert value(fight.given("switch Might off"), "str", "Ash") == 20


@pytest.mark.parametrize(
    ("keys", "points", "dice", "end"),
    [
        ({"damage": "5½d6"}, 25, "5d6", 2),
        ({"damage": "7d6", "advantages": ["armor piercing"]}, 25, "4d6", 2),
        ({"damage": "9d6", "end": 8}, 40, "8d6", 8),
        ({"damage": "8d6", "advantages": ["zero end"]}, 30, "4d6", 0),
        ({"damage": "12d6", "advantages": ["half end"]}, 63, "10d6", 2),
    ],
)
def test_it_is_what_those_points_would_buy_and_cost(keys, points, dice, end):
    assert odds(sixth(BOLT | keys), f"points {points}", "damage", "end") == (dice, end)


def test_the_end_of_a_defence_is_rounded_once():
    fight = ring(defenses=[FIELD | {"active_points": 45}]).given("switch Field points 40")
    assert value(fight, "end", "Ash") == 96
