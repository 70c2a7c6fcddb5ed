import pytest

from tests.novus.cast import duel, next_round


@pytest.mark.parametrize(("rate", "tn"), [(1, 18), (2, 21)])
def test_stopping_bleeding_needs_fifteen_plus_three_a_point(rate, tn):
    fight = duel().given(f"set Troll bleeding {rate}")
    assert not fight.play(f"Wren: aid Troll bonus 4 roll {tn - 5}")["success"]
    assert fight.given(f"Wren: aid Troll bonus 4 roll {tn - 4}").show("Troll")["conditions"] == []


def test_the_dying_may_make_themselves_stable():
    fight = duel().given("set Troll hp -3", "Troll: aid Troll total 25")
    assert next_round(fight).show("Troll")["hp"] == -3


def test_the_healthy_need_none():
    assert duel().refused("Wren: aid Troll") == "HP-AID"
