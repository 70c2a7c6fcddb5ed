import pytest

from tests.hero.ring import has, ring, value


def held(**birch):
    return ring(birch={"str": 20} | birch).given("attack Birch as Grab roll 5")


@pytest.mark.parametrize(("body", "grabbed", "left"), [(3, True, 0), (4, False, 0), (6, False, 2)])
def test_he_needs_more_body_and_double_keeps_his_phase(body, grabbed, left):
    fight = held().given("next", f"escape strength {body} resistance 3")
    assert (has(fight, "grabbed"), value(fight, "half_phases")) == (grabbed, left)


def test_the_casual_try_is_free_at_half_str_and_comes_once():
    fight = held()
    assert fight.refused("Birch: escape casual strength 3 3 3 3") == "INPUT"
    assert fight.play("Birch: escape casual strength 3 3 resistance 4")["success"] is False
    assert fight.refused("Birch: escape casual") == "GRAB-ESCAPE"


def test_martial_escape_and_extra_dcs_add_str():
    fight = held(martial=["Martial Escape"], extra_dc=1).given("next")
    assert fight.play('escape as "Martial Escape" strength 6 6 6 6 6 6 6 6 resistance 8')["success"]


def test_someone_free_has_nothing_to_escape():
    assert ring().refused("escape") == "INPUT"
