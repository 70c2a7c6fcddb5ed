import pytest

from tests.novus.cast import duel, next_round, swarm, troll


@pytest.mark.parametrize(
    ("hp", "conditions"),
    [(-10, ["dying"]), (-11, ["dying", "unconscious"]), (-23, ["dying", "unconscious"]), (-24, ["dead"])],
)
def test_unconsciousness_comes_below_minus_ten_and_death_by_con(hp, conditions):
    assert duel(foe=troll(con=14)).given(f"set Troll hp {hp}").show("Troll")["conditions"] == conditions


@pytest.mark.parametrize(("hp", "then"), [(0, 0), (-1, -2), (-20, -20)])
def test_the_dying_sink_as_a_round_ends(hp, then):
    assert next_round(duel().given(f"set Troll hp {hp}")).show("Troll")["hp"] == then


def test_with_the_option_a_minion_is_dead_at_nothing():
    fight = swarm(options=["minions-die"]).given("set * hp 0")
    assert (fight.show("Rat 1")["conditions"], fight.show("Wren")["conditions"]) == (["dead"], ["dying"])


@pytest.mark.parametrize(("first", "then"), [("off", "on"), ("on", "off")])
def test_healing_clears_conditions_although_the_line_of_death_has_moved(first, then):
    fight = swarm(["minions-die"] if first == "on" else []).given('set "Rat 1" hp -2', f"option minions-die {then}")
    assert fight.given('set "Rat 1" hp 5').show("Rat 1")["conditions"] == []
