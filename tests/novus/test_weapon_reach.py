import pytest

from tests.novus.cast import declaring, duel, odds


@pytest.mark.parametrize(("weapon", "reach"), [("Broadsword", 5), ("Greatsword", 10)])
def test_a_melee_attack_has_its_reach(weapon, reach):
    fight = declaring()
    assert fight.refused(f"declare attack Troll with {weapon} range {reach + 1}") == "WEAPON-REACH"
    assert fight.play(f"declare attack Troll with {weapon} range {reach}")["ok"]


def test_beyond_it_a_dagger_is_thrown():
    assert [odds(duel(), f"Troll with Dagger range {feet}")["ap"] for feet in (5, 6)] == [3, 2]
