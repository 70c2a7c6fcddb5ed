import pytest

from tests.hero.ring import card, power, ring, value


def succoring(rules="hero5", **keys):
    return ring(power("4d6", power="succor", affects="str", **keys), rules=rules).given("attack Birch total 14")


@pytest.mark.parametrize("rules", ["hero5", "hero6"])
def test_nothing_fades_while_it_is_paid_for(rules):
    fight = succoring(rules).until("Ash")
    assert (value(fight, "str"), value(fight, "end", "Ash")) == (24, 96)


@pytest.mark.parametrize("line", ["Ash: release Power", "Ash: dismiss Power", "leave Ash", "mark Birch desolid"])
def test_all_is_gone_when_he_stops(line):
    assert value(succoring().given(line), "str") == 10


def test_all_uses_together_give_no_more_than_the_dice_could_roll():
    fight = succoring().until("Ash").given("attack Birch total 20")
    assert value(fight, "str") == 34
    assert "Keeping Power 2 up" in card(fight)


@pytest.mark.parametrize(("advantages", "strength"), [([], 10), (["zero end", "persistent"], 24)])
def test_only_a_persistent_one_outlasts_his_being_stunned(advantages, strength):
    assert (
        value(succoring(advantages=advantages).given("mark Ash stunned").until("Birch", segment=4), "str") == strength
    )


def test_he_stops_paying_when_its_target_leaves():
    assert value(succoring().given("leave Birch").until("Ash"), "end", "Ash") == 98


def test_one_on_himself_stays_when_he_turns_desolid():
    fight = ring(power("4d6", power="succor", affects="str")).given("attack Ash total 14", "mark Ash desolid")
    assert value(fight, "str", "Ash") == 34
