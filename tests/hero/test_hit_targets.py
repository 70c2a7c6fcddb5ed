import pytest

from tests.hero.cast import character, duel, vitals


def outnumbered():
    return duel(slag=character("Thug", count=2, dex=5))


@pytest.mark.parametrize("targets", ["Slag, Thug 1", "Thug*"])
def test_a_strike_has_one_target(targets):
    assert outnumbered().refused(f"attack {targets} with Gale") == "HIT-TARGETS"


def test_with_the_gms_permission_each_target_gets_a_roll_of_its_own():
    fight = outnumbered().given('attack Thug* with Gale roll 18 roll 9 stun 12 body 0 allow "a wide gust"')
    assert (vitals(fight, "Thug 1")[0], vitals(fight, "Thug 2")[0]) == (20, 10)
