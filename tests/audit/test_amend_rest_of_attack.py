"""The damage of an attack that `only` has corrected goes by the corrected attack, and never by the first."""

import pytest

from phasekeeper.store.verification import verify_fight
from tests.audit.duels import hero

SHOT = ("attack Orc with Bolt roll 5 wait", "damage stun 25 body 8", "adjust Orc stun -1")
PUNCH = "amend 3 only attack Imp with Punch roll 5 wait"


def stun(fight):
    return [fight.show(who)["stun"] for who in ("Orc", "Imp")]


def test_corrected_damage_that_no_longer_fits_its_attack_hurts_nobody():
    fight = hero(*SHOT, "amend 4 only damage stun 30 body 8", PUNCH)
    assert stun(fight) == [59, 60]
    assert stun(fight.given("undo")) == [39, 60]


@pytest.mark.parametrize("change", ["damage stun 45 body 8", "drop"])
def test_it_cannot_be_amended_in_full(change):
    fight = hero(*SHOT, "amend 3 only attack Imp with Bolt roll 5 wait")
    assert fight.refused(f"amend 4 {change}") == "AMEND-ONLY"


def test_it_takes_the_dice_and_the_target_of_the_corrected_attack():
    fight = hero(SHOT[0], "damage", SHOT[2], PUNCH)
    story = fight.play("amend 4 only damage dice 6 6")["story"]
    assert ("Now: 2d6 does 12 STUN and 4 BODY. Imp takes 2 STUN." in story, "Orc" in story) == (True, False)
    assert stun(fight) == [59, 58]
    assert verify_fight(fight.store.catalogue, "test").fault is None


@pytest.mark.parametrize(("correction", "rule"), [("amend 3 only dodge", "DMG-PENDING"), (PUNCH, "AMEND-ONLY")])
def test_dice_that_would_count_for_nothing_are_refused(correction, rule):
    assert hero(*SHOT, correction).refused("amend 4 only damage stun 10 body 2") == rule
