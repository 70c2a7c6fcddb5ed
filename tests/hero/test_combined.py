import pytest

from tests.hero.cast import attack, level
from tests.hero.ring import BOLT, KNIFE, RIFLE, card, has, odds, ring, sixth, taken, told, value

RAM = attack("Ram", "ranged", "6d6")
BOTH = "with Bolt and Ram"


def test_one_roll_serves_and_each_meets_the_defences_and_is_paid_for_alone():
    fight = sixth(BOLT, RAM, birch={"pd": 5, "ed": 5})
    assert taken(fight, f"{BOTH} stun 28 body 8 stun 21 body 6") == (39, 4)
    assert value(fight, "end", "Ash") == 93


def test_each_is_tested_for_stunning_alone():
    fight = ring(BOLT, RAM, birch={"con": 30})
    taken(fight, f"{BOTH} stun 28 body 8 stun 21 body 6")
    assert not has(fight, "stunned")


def test_only_the_worst_knockback_counts():
    fight = ring(BOLT, RAM, options=["knockback"])
    assert fight.play(f"attack Birch {BOTH} roll 3 stun 28 body 9 stun 21 body 6 knockback 4")["knockback"] == 5


def test_the_damage_of_each_may_come_later():
    fight = ring(BOLT, RAM).given(f"attack Birch {BOTH} roll 3 wait", "damage stun 28 body 8", "damage stun 21 body 6")
    assert value(fight, "stun") == 151


def test_a_level_helps_only_if_it_covers_both():
    for covering, ocv in ((["Bolt"], 7), (["Bolt", "Ram"], 9)):
        assert odds(ring(BOLT, RAM, levels=[level(3, covering)]).given("levels ocv 2"), BOTH, "ocv") == ocv


def test_kinds_do_not_mix_and_no_attack_is_made_twice():
    assert {ring().refused(f"attack Birch with Bolt and {other}") for other in ("Knife", "Mind", "Bolt")} == {
        "COMBINED"
    }


def test_one_that_fails_its_activation_roll_leaves_the_other():
    fight = ring(BOLT | {"activation": 11}, RAM)
    assert taken(fight, f"{BOTH} activation 12 stun 21 body 6") == (21, 6)


def test_slots_must_fit_their_reserve_together():
    slots = [each | {"framework": "Kit"} for each in (BOLT, RAM)]
    assert ring(*slots, frameworks=[{"name": "Kit", "points": 60}]).refused(f"attack Birch {BOTH}") == "MULTIPOWER"


def test_a_multiple_attack_of_different_attacks_has_a_roll_for_each_and_takes_the_targets_in_order():
    fight = sixth(BOLT, KNIFE)
    line = 'attack Birch, Cedar with Bolt and Knife as "Multiple Attack" rolls 9 9 stun 20 body 8 body 5 stun 10'
    assert "at Birch, needed 12: hit. Rolled 9 at Cedar, needed 13" in told(fight, line)
    assert (value(fight, "stun"), value(fight, "stun", "Cedar"), value(fight, "end", "Ash")) == (180, 190, 93)


def test_after_a_miss_the_other_attack_misses_too():
    fight = ring(BOLT, RAM)
    assert not fight.play(f'attack Birch {BOTH} as "Rapid Fire" rolls 17 3')["hit"]


def test_one_attack_twice_needs_two_charges():
    fight = ring(RIFLE | {"charges": 1}, RAM)
    assert fight.refused('attack Birch with Rifle and Ram and Rifle as "Rapid Fire"') == "CHARGES"


FIRST, SECOND = attack("Heat", "ranged", "8d6"), attack("Ram", "ranged", "6d6")
TWO_LOTS = "with Heat and Ram stun 28 body 8 stun 21 body 6"


@pytest.mark.parametrize("words", [TWO_LOTS, "with Heat and Ram stun 21 body 6"])
def test_the_damage_of_one_that_fails_its_roll_does_not_go_to_the_next(words):
    assert taken(sixth(FIRST | {"activation": 11}, SECOND), f"{words} activation 12") == (21, 6)


def test_one_that_reaches_the_desolid_lands_although_the_first_passes_through():
    fight = ring(FIRST, SECOND | {"advantages": ["affects desolid"]}).given("mark Birch desolid")
    assert taken(fight, TWO_LOTS) == (21, 6)


@pytest.mark.parametrize("order", ["Heat and Ram", "Ram and Heat"])
def test_the_range_penalty_counts_unless_all_are_free_of_it(order):
    assert odds(sixth(FIRST | {"advantages": ["no range modifier"]}, SECOND), f"with {order} range 30", "ocv") == 3


def test_attacks_against_different_cvs_do_not_combine():
    assert sixth(FIRST, SECOND | {"versus": "dmcv"}).refused("attack Birch with Heat and Ram") == "COMBINED"


@pytest.mark.parametrize("then", ["", "wait\ndamage"])
@pytest.mark.parametrize(
    ("order", "calls"), [("Glare and Ram", "body 4 stun 21 body 6"), ("Gas and Glare", "stun 21 body 4")]
)
def test_the_count_of_a_flash_is_not_read_as_part_of_another_attacks_damage(order, calls, then):
    glare, gas = attack("Glare", "ranged", "4d6", power="flash"), attack("Gas", "ranged", "6d6", advantages=["nnd"])
    fight = ring(glare, gas, SECOND).given(*f"attack Birch with {order} roll 5 {then} {calls}".splitlines())
    assert value(fight, "stun") == 179
    assert "to the end of Turn 2, Segment 3" in card(fight, "Birch")


@pytest.mark.parametrize("words", [TWO_LOTS, "with Heat and Ram stun 21 body 6"])
@pytest.mark.parametrize(("limit", "manner"), [({"extra_time": "extra segment"}, ""), ({}, "as Haymaker")])
def test_nor_does_it_when_the_attack_lands_later(words, limit, manner):
    fight = sixth(FIRST | {"activation": 11}, SECOND | limit)
    fight.given(f"attack Birch {words} {manner} activation 12 roll 5").until("Ash")
    assert value(fight, "stun") == 179
