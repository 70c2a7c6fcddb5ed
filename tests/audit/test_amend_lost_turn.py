"""An amendment that takes a turn away does not move what was done in it to another."""

import pytest

from phasekeeper.store.verification import verify_fight
from tests.table import Fight, character

STUNS = "attack Ana roll 3 stun 30 body 4"


@pytest.fixture
def duel():
    """Ana is up in Segments 3 and 6, with nobody between. Entry 6 is her attack in Segment 3."""
    bolt = [{"name": "Bolt", "kind": "ranged", "damage": "8d6"}]
    ana = character("Ana", dex=20, spd=4, con=15, stun=50, attacks=bolt)
    fight = Fight("hero5", ana, character("Bo", dex=10, spd=2, con=40, stun=90, attacks=bolt))
    return fight.given("start", "next", "attack Ana roll 17", "next", "attack Bo roll 9 stun 20 body 8", "next")


def test_an_attack_in_a_lost_phase_stops_it_though_she_is_up_next(duel):
    assert duel.refused(f"amend 4 {STUNS}") == "AMEND-STOPPED"
    assert duel.given("attack Bo roll 17").play(f"whatif 4 {STUNS}")["stopped"] == 6


@pytest.mark.parametrize(("way", "stun"), [("dropping 6", 90), ("only", 72)])
def test_either_way_on_leaves_her_next_phase_whole(duel, way, stun):
    duel.play(f"amend 4 {way} {STUNS}")
    assert (duel.show("Bo")["stun"], duel.play("attack Bo roll 17")["hit"]) == (stun, False)


def test_the_last_next_passes_on_though_he_whom_it_went_to_has_fallen():
    axe = [{"name": "Axe", "ab": 9, "base_damage": 20, "size": "medium"}]
    names = {"Ana": 20, "Orc": 15, "Rat": 10, "Bat": 5}
    fight = Fight("novus", *(character(name, hp=10, weapons=axe, **{"def": 14}) for name in names))
    fight.given(*(f"{name}: initiative total {total}" for name, total in names.items()), "start")
    fight.given("attack Ana", "attack Ana", "attack Bat", "declare nothing", "next", "resolve roll 4 6", "next")
    assert fight.play("show")["acting"] == "Rat"
    assert fight.given("amend 9 attack Rat").play("show")["acting"] == "Bat"
    assert verify_fight(fight.store.catalogue, "test").fault is None
