import pytest

from tests.hero.ring import BOLT, odds, power, ring, sixth, told, value


def test_12d6_spread_by_3_on_one_target_is_9d6_at_3_more_ocv_for_the_full_end():
    assert odds(sixth(power("12d6")), "spread 3", "damage", "ocv", "end") == ("9d6", 10, 6)


def test_widened_it_has_a_roll_for_each_target_and_no_bonus():
    fight = ring(BOLT)
    assert "needed 14: hit. Rolled 16 at Cedar, needed 15: miss. 6d6" in told(
        fight, "attack Birch, Cedar spread 2 rolls 9 16"
    )
    assert value(fight, "end", "Ash") == 96


@pytest.mark.parametrize(
    "keys", [{"limitations": ["beam"]}, {"advantages": ["area"]}, {"kind": "hth"}, {"damage": "2d6"}]
)
def test_what_cannot_be_spread(keys):
    assert ring(BOLT | keys).refused("attack Birch spread 2") == "SPREADING"


def test_in_6th_edition_advantages_make_each_die_worth_more():
    assert odds(sixth(BOLT | {"advantages": ["penetrating"]}), "spread 3", "damage", "ocv") == ("6d6", 10)
