import pytest

from tests.novus.cast import clash, declaring, last_entry


@pytest.mark.parametrize(("dice", "hits"), [(4, False), (5, True)])
def test_reaching_def_hits(dice, hits):
    assert clash("attack Troll").play(f"resolve roll {dice}")["hit"] == hits


def test_a_called_total_includes_the_whole_ab():
    assert clash('attack Troll with "Long Bow" range 80').play("resolve total 17")["total"] == 17


def test_a_called_total_moves_when_an_amendment_changes_the_ab():
    fight = clash("attack Troll")
    declared = last_entry(fight)
    fight.play("resolve total 17", f"amend {declared} declare attack Troll mod -3 dusk")
    assert fight.show("Troll")["hp"] == 60


def test_a_roll_and_a_total_together_are_refused():
    assert clash("attack Troll").refused("resolve roll 5 5 total 20") == "INPUT"


def test_an_attack_on_oneself_is_taken_for_a_slip():
    assert declaring().refused("declare attack Wren") == "ATTACK-ROLL"
