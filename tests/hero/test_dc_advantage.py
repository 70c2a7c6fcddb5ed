import pytest

from tests.hero.ring import odds, power, ring, sixth


def test_str_is_thinned():
    assert odds(ring(power("2d6K", "hth", advantages=["penetrating"]), str=30), "", "damage") == "3d6+1K"


def test_a_maneuver_is_thinned_in_sixth_edition_only():
    drill = power("6d6", advantage_value="+1")
    assert (odds(ring(drill), "as Haymaker", "damage"), odds(sixth(drill), "as Haymaker", "damage")) == ("10d6", "8d6")


def test_reduced_endurance_thins_nothing():
    assert odds(ring(power("2d6K", "hth", advantages=["zero end"])), "", "damage", "end") == ("3d6+1K", 2)


@pytest.mark.parametrize(("words", "dice"), [("as Haymaker", "6½d6"), ("", "4d6")])
def test_sixth_edition_keeps_half_a_die_of_a_thinned_addition(words, dice):
    assert odds(sixth(power("4d6", advantages=["double knockback"])), words, "damage") == dice


def test_sixth_edition_pools_what_thinning_leaves_over():
    club = power("4d6", "hth", advantages=["armor piercing"])  # 3 and 2 DC at +¼ are 4 dice
    assert odds(sixth(club, str=15, martial=["Martial Strike"]), 'with Power as "Martial Strike"', "damage") == "8d6"
