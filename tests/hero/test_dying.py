import pytest

from tests.hero.cast import blow, conditions, duel, vitals
from tests.hero.ring import has, ring, value


@pytest.mark.parametrize(("body", "expected"), [(3, set()), (4, {"dying"})])
def test_he_is_dying_from_zero_body(body, expected):
    assert conditions(duel(body=4).given("next", blow(5, body))) == expected


def test_he_loses_one_body_at_the_end_of_each_segment_12():
    fight = duel().given("set Wren body 0", "next", "next")
    assert vitals(fight)[1] == -1
    assert vitals(fight.until("Slag", turn=2, segment=12))[1] == -1
    assert vitals(fight.given("next"))[1] == -2


def test_he_can_act_while_he_has_stun():
    assert duel().play("set Wren body -3", "attack Slag roll 9")["hit"]


def test_the_gm_may_stop_the_loss_until_he_is_wounded_again():
    fight = duel().given("set Wren body -3", "unmark Wren dying").until("Slag", turn=3)
    assert vitals(fight)[1] == -3
    assert conditions(fight.given(blow(5, 1))) == {"dying"}


def test_healing_above_zero_ends_it():
    assert conditions(duel().given("set Wren body -3", "set Wren body 1")) == set()


def test_someone_marked_dying_goes_on_bleeding():
    fight = ring().given("mark Birch dying").until("Ash")
    assert (value(fight, "body"), has(fight, "dying")) == (49, True)


def test_healing_someone_who_is_stable_does_not_start_it_again():
    assert not has(ring().given("set Birch body -5", "unmark Birch dying", "set Birch body -2"), "dying")
