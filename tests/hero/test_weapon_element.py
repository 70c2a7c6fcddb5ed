import pytest

from tests.hero.cast import attack
from tests.hero.ring import ring, told

WEAPONS = (attack("Knife", "hth", "1d6K", tags=["Blades"]), attack("Club", "hth", "2d6"))


@pytest.mark.parametrize(
    ("known", "words", "pointed_out"),
    [
        (["Blades"], "with Knife as Martial Strike", False),
        (["Blades"], "with Club as Martial Strike", True),
        (["Blades"], "with Club", False),
        ([], "with Club as Martial Strike", False),
    ],
)
def test_a_martial_maneuver_with_a_weapon_outside_the_art_is_pointed_out(known, words, pointed_out):
    fight = ring(*WEAPONS, martial=["Martial Strike"], martial_with=known)
    assert ("and not for" in told(fight, f"attack Birch {words} roll 5")) == pointed_out
