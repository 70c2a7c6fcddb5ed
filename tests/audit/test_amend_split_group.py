"""An amendment that moves one of a group in the order of play does not lose what he did with the rest."""

import pytest

from tests.table import Fight, character


@pytest.fixture
def volley():
    """Entry 3 is Ana's attack, and 6 that of the Orcs."""
    bolt = [{"name": "Bolt", "kind": "ranged", "damage": "8d6"}]
    ana = character("Ana", dex=20, spd=4, con=40, stun=200, attacks=bolt)
    orcs = character("Orc", count=3, dex=12, spd=4, con=15, stun=40, attacks=bolt)
    fight = Fight("hero5", ana, orcs, character("Imp", dex=15, spd=4))
    return fight.given("start", "attack Orc2 roll 17", "next", "next", "Orc*: attack Ana rolls 17 4 17")


@pytest.mark.parametrize("dex", [18, 5])
def test_a_member_who_no_longer_acts_with_the_rest_stops_it(volley, dex):
    assert volley.play(f"whatif 3 insert set Orc2 dex {dex}")["stopped"] == 6
    assert volley.refused(f"amend 3 insert set Orc2 dex {dex}") == "AMEND-STOPPED"


@pytest.mark.parametrize("stun", [25, 48])
def test_one_who_is_now_stunned_or_knocked_out_is_left_out(volley, stun):
    volley.play(f"amend 3 attack Orc2 roll 3 stun {stun} body 4")
    assert volley.show("Ana")["stun"] == 200


def test_in_novus():
    axe = [{"name": "Axe", "ab": 9, "base_damage": 5, "size": "medium"}]
    stats = {"hp": 200, "weapons": axe, "def": 14}
    fight = Fight("novus", character("Ana", **stats), character("Orc", count=3, **stats))
    fight.given("Ana: initiative total 10", "Orc*: initiative total 5", "start", "Orc*: attack Ana", "declare nothing")
    fight.until("Orc 1")
    fight.given("Orc*: resolve", "next group")
    assert fight.refused("amend 5 insert set Orc2 initiative 15") == "AMEND-STOPPED"
