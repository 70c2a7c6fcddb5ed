import pytest

from tests.hero.cast import duel, level, uses


def test_the_uses_may_add_up_to_the_count():
    assert uses(duel(level(8, count=4)).given("levels ocv 1 dcv 2 decv 1")) == {"ocv": 1, "dcv": 2, "decv": 1}


def test_levels_may_be_left_unassigned():
    assert uses(duel(level(8, count=4)).given("levels dcv 1")) == {"dcv": 1}


@pytest.mark.parametrize("split", ["ocv 5", "ocv 3 dcv 2", "ocv 4 oecv 4"])
def test_the_uses_may_not_add_up_to_more(split):
    assert duel(level(8, count=4)).refused(f"levels {split}") == "CSL-COUNT"


def test_one_purchase_cannot_borrow_from_another():
    assert duel(level(8), level(8, name="Ace")).refused("levels Skill ocv 3, Ace dcv 1") == "CSL-COUNT"


def test_naming_a_purchase_twice_does_not_double_it():
    assert duel(level(8), level(8, name="Ace")).refused("levels Ace ocv 2, Ace dcv 2") == "CSL-COUNT"


def test_it_holds_on_an_abort():
    assert duel(level(8)).until("Slag", segment=4).refused("Wren: abort dodge levels dcv 3") == "CSL-COUNT"


def test_it_holds_for_overall_levels_on_a_skill():
    assert duel(level(10)).refused("skill Acrobatics 11 overall 3") == "CSL-COUNT"


def test_not_even_the_gm_can_lift_it():
    assert duel(level(8)).refused('levels ocv 3 allow "just this once"') == "CSL-COUNT"


def test_it_still_holds_when_the_gm_lifts_an_earlier_rule():
    assert duel(level(8)).given("levels ocv 2").refused('levels dcv 3 allow "misheard"') == "CSL-COUNT"
