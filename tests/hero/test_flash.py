import pytest

from tests.hero.ring import dcv, has, power, ring


def flashed(words, damage="4d6", **keys):
    return ring(power(damage, power="flash"), **keys).given(f"attack Birch roll 5 {words}")


def test_sight_is_out_for_its_body_less_flash_defense_in_segments():
    fight = flashed("dice 6 6 3 3", birch={"flash_defense": 2})
    assert (has(fight.until("Ash"), "blinded"), has(fight.until("Birch"), "blinded")) == (True, False)


def test_enough_defence_stops_it():
    assert not has(flashed("body 4", birch={"flash_defense": 4}), "blinded")


@pytest.mark.parametrize(("rules", "blinded"), [("hero5", False), ("hero6", True)])
def test_a_half_die_counts_only_on_a_six_in_fifth_edition(rules, blinded):
    assert has(flashed("dice 5", "½d6", rules=rules), "blinded") == blinded


def test_another_sense_is_only_noted():
    fight = ring(power("4d6", power="flash", affects="hearing")).given("attack Birch roll 5 body 4")
    assert (fight.show("Birch")["conditions"], dcv(fight, "Birch")) == (["without hearing"], 4)


def test_one_that_only_is_made_good_ends_when_it_would_have():
    fight = ring(power("4d6", power="flash")).given("attack Birch roll 18", "next")
    assert has(fight.given("amend 3 only attack Birch roll 5 total 4"), "blinded")
    assert not has(fight.until("Ash", segment=6), "blinded")
