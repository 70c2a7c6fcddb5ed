import pytest

from tests.hero.ring import power, ring, sixth, told

BOMB = power("4d6", advantages=["area", "no range modifier"])


@pytest.mark.parametrize(("distance", "off"), [(20, 4), (6, 3)])
def test_missed_by_4_it_lands_4_inches_off_but_no_more_than_half_the_range(distance, off):
    reply = ring(BOMB, dex=13, birch={"dex": 9}).play(f"attack Birch range {distance} roll 16 scatter 4")
    assert reply["strayed"] == {"distance": off, "direction": 4}


def test_6th_edition_counts_2_m_for_each_point():
    assert "It lands 4 m beyond." in told(sixth(BOMB), "attack Birch range 40 roll 17 scatter 1")
