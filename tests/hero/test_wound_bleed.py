import pytest

from tests.hero.ring import has, sixth, told, value


def cut(body=12, kind="killing", **keys):
    return sixth(options=["bleeding"], **keys).given(f"hurt Birch stun {body} body {body} {kind}")


def next_turn(fight, faces=""):
    return fight.given(*[f"bleed Birch dice {faces}"] * bool(faces)).until("Ash", segment=3)


@pytest.mark.parametrize(("body", "bleeds"), [(5, False), (6, True)])
def test_normal_damage_bleeds_a_die_fewer(body, bleeds):  # X-BLEED-1
    assert has(cut(body, ""), "bleeding") is bleeds


def test_he_loses_the_dice_in_stun_and_1_body_for_any_sixes():  # X-BLEED-2
    fight = next_turn(cut(), "6 6 2")
    assert (value(fight, "stun"), value(fight, "body")) == (200 - 12 - 14, 50 - 12 - 1)


@pytest.mark.parametrize(("faces", "bleeds"), [("3 3 3", False), ("3 3 4", True)])
def test_a_low_total_stops_it_only_after_a_turn_of_rest(faces, bleeds):  # X-BLEED-2
    fight = next_turn(cut(), "1 1 1")
    assert has(fight, "bleeding")
    assert has(next_turn(fight, faces), "bleeding") is bleeds


@pytest.mark.parametrize(("action", "bleeds"), [("attack Ash roll 18", True), ("move full", True), ("move", False)])
def test_strength_or_a_full_move_is_no_rest(action, bleeds):
    fight = next_turn(cut(), "1 1 1").until("Birch").given(action)
    assert has(next_turn(fight, "1 1 1"), "bleeding") is bleeds


@pytest.mark.parametrize(("roll", "bleeds"), [(12, False), (13, True)])
def test_paramedics_stops_it_in_a_full_phase(roll, bleeds):
    fight = cut(skills=[{"name": "Paramedics", "roll": 12}]).given(f"bandage Birch roll {roll}")
    assert (has(fight, "bleeding"), value(fight, "half_phases", "Ash")) == (bleeds, 0)


def test_exertion_may_open_it_again_less_what_paramedics_was_made_by():
    fight = cut(skills=[{"name": "Paramedics", "roll": 12}]).given("bandage Birch roll 10", "next", "move full", "next")
    assert "against 10." in told(fight, "next")


def test_it_ends_when_he_is_healed():
    assert not has(next_turn(cut().given("set Birch body 50")), "bleeding")


def test_it_is_an_option():
    assert not has(sixth().given("hurt Birch stun 12 body 12 killing"), "bleeding")
