import pytest

from tests.hero.ring import has, ring, told, value


@pytest.mark.parametrize(
    ("total", "expected"), [(14, []), (24, []), (25, ["hesitant"]), (35, ["awed"]), (45, ["awed", "cowed"])]
)
def test_it_is_held_against_the_higher_of_pre_and_ego_and_takes_no_time(total, expected):
    fight = ring(pre=40, birch={"ego": 15}).given(f"presence Birch total {total}")
    assert (fight.show("Birch")["conditions"], value(fight, "half_phases", "Ash")) == (expected, 2)


def test_circumstances_change_the_dice():
    assert "6½d6" in told(ring(pre=23), 'presence Birch combat surprise mod +2 "roar"')


def test_bystanders_feel_it_one_step_less():
    fight = ring(pre=40).given("presence Birch near Cedar total 30")
    assert (has(fight, "awed"), has(fight, "hesitant", "Cedar")) == (True, True)


def test_matching_it_lets_him_act_first():
    assert ring().play("Cedar: presence Ash dice 5 5")["acting"] == "Cedar"


def test_the_stunned_do_not_notice():
    assert not has(ring(pre=40).given("mark Birch stunned", "presence Birch total 40"), "awed")
