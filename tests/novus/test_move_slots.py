import pytest

from phasekeeper.domain.rulebook import Refusal
from tests.novus.cast import duel, novus, wren
from tests.table import character


def novice(training, ranks, **skill):
    return character("Novice", training=training, points=20, skills=[{"name": "Axes", "ranks": ranks} | skill])


@pytest.mark.parametrize(("training", "ranks"), [(0, 10), (1, 6), (2, 2)])
def test_a_second_move_needs_twice_the_ranks_of_the_first(training, ranks):
    enough, short = (novus(novice(training, n, moves=["Cut"])) for n in (ranks, ranks - 1))
    assert enough.play('Novice: learn "All Out Attack" for Axes')["ok"]
    assert short.refused('Novice: learn "All Out Attack" for Axes') == "MOVE-SLOTS"


def test_a_roster_with_too_many_is_refused():
    with pytest.raises(Refusal, match="MOVE-SLOTS"):
        novus(novice(0, 4, moves=["Cut"]))


def test_a_roster_may_carry_the_gms_permission():
    assert "MOVE-SLOTS" in novus(novice(0, 4, moves=["Cut"], allow="a prodigy")).play("why 1")["rules"]


def test_basic_moves_take_no_slot():
    assert novus(novice(0, 5, moves=["Basic Block", "cut"])).show("Novice")["moves"]["Axes"] == ["Basic Block", "Cut"]


def test_lowering_the_training_says_where_the_moves_no_longer_fit():
    assert "Swords has room for 1 of the Advanced Moves, not 2" in duel().play("set Wren training 0")["story"]


def test_so_does_putting_a_price_on_a_move():
    fight = duel(wren(skills=[{"name": "Swords", "ranks": 1, "moves": ["Cut", "Brawl"]}], weapons=[]))
    assert "room for 1" in fight.play("card Brawl cost 2")["story"]


def test_a_skill_that_is_overfull_already_does_not_stop_another_edit():
    fight = duel().given("set Wren training 0", "edit Wren fate 2")
    assert fight.session.state["Wren"].sheet.fate == 2


def test_a_basic_move_that_a_roster_lists_is_not_counted_in_the_slots():
    skills = [{"name": "Swords", "ranks": 5, "moves": ["Basic Disarm", "Cut"]}]
    fight = novus(wren(training=0, skills=skills, weapons=[{"name": "Broadsword", "skill": "Swords"}]))
    assert "Swords: Basic Disarm, Cut (1 of 1)" in fight.session.send("show Wren").lines
