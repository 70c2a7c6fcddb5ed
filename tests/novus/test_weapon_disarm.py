import pytest

from tests.novus.cast import clash, hit, troll


@pytest.mark.parametrize(("dice", "saved"), [(10, False), (11, True)])
def test_the_move_asks_for_fifteen_plus_a_fifth_of_the_margin(dice, saved):
    reply = clash('attack Troll as "Basic Disarm"').play(f"resolve total 24 save {dice}")
    assert (reply["saved"], reply["damage"]) == (saved, 14)


@pytest.mark.parametrize(("dice", "saved"), [(15, False), (16, True)])
def test_the_boon_asks_for_fifteen_plus_the_ranks(dice, saved):
    assert hit().play(f"boon Disarm save {dice}")["saved"] == saved


def test_the_disarmed_cannot_make_the_attack_that_they_declared():
    fight = hit(his="attack Wren").given("boon Disarm save 4", "next")
    assert fight.refused("resolve") == "WEAPON-READY"
    assert fight.play("forgo", "next", "declare draw Club, attack Wren")["ok"]


def test_claws_are_not_dropped():
    foe = troll(weapons=[{"name": "Claws", "ab": 7, "base_damage": 4, "size": "small"}])
    assert "nothing to drop" in hit(foe=foe).play("boon Disarm")["story"]
