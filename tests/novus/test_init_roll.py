import pytest

from tests.novus.cast import duel, next_round, novus, troll, wren


@pytest.mark.parametrize(("words", "point"), [("7 4", 14), ("11", 14), ("total 9", 9)])
def test_it_is_the_dice_plus_spd_and_wis(words, point):
    assert novus(wren(wis=16)).given(f"Wren: initiative {words}").show("Wren")["initiative"] == point


def test_start_rolls_for_those_who_gave_none_and_it_lasts():
    fight = novus(wren(), troll()).given("start")
    rolled = fight.show("Troll")["initiative"]
    assert 2 <= rolled <= 20
    assert next_round(fight).show("Troll")["initiative"] == rolled


def test_it_is_not_rolled_again_but_the_gm_may_set_it():
    fight = duel()
    assert fight.refused("Troll: initiative 9 9") == "INIT-ROLL"
    assert fight.play("set Troll initiative 30", "next", "next")["acting"] == "Troll"
