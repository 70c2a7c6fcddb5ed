import pytest

from phasekeeper.domain.rulebook import Refusal
from tests.hero.ring import odds, power, ring, sixth, taken


def test_the_defence_is_halved_rounding_up():
    fight = ring(power("2d6K", advantages=["armor piercing"]), birch={"pd": 9, "rpd": 5})
    assert taken(fight, "dice 4 4 stundie 3") == (11, 5)


def test_it_costs_less_in_sixth_edition():
    drill = power("8d6", advantages=["Armour-Piercing"])
    assert (odds(ring(drill), "", "end"), odds(sixth(drill), "", "end")) == (6, 5)


def test_an_unknown_advantage_is_reported():
    with pytest.raises(Refusal, match="armor piercing"):
        ring(power("4d6", advantages=["armor percing"]))
