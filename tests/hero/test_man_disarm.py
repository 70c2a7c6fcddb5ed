import pytest

from tests.hero.ring import has, odds, ring


def test_it_is_at_minus_two_and_does_no_damage():
    assert odds(ring(), "as Disarm", "ocv", "damage") == (5, None)


@pytest.mark.parametrize(("body", "disarmed"), [(3, True), (2, False)])
def test_the_attacker_needs_more_body_than_the_holder(body, disarmed):
    assert has(ring().given(f"attack Birch as Disarm roll 5 strength {body} resistance 2"), "disarmed") == disarmed


def test_more_body_than_the_dice_can_roll_is_refused():
    assert ring().refused("attack Birch as Disarm roll 5 strength 9") == "INPUT"
