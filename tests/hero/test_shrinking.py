import pytest

from tests.hero.ring import dcv, ring

TINY = {"powers": [{"name": "Tiny", "power": "shrinking", "levels": 2, "on": True}]}


def test_each_level_gives_2_dcv():
    assert dcv(ring(birch=TINY), "Birch") == 8


@pytest.mark.parametrize(("rules", "flies"), [("hero5", 4 + 6), ("hero6", 8 + 12)])
def test_he_flies_further_but_lands_no_harder(rules, flies):
    fight = ring(rules=rules, birch=TINY, options=["knockback"])
    assert fight.play("attack Birch roll 3 stun 28 body 8 knockback 4")["knockback"] == flies
    assert fight.play("impact Birch wall")["damage"] == "4d6"


def test_he_is_harder_to_perceive():
    assert [ring(birch=TINY).play(f"perceive Birch roll {roll}")["success"] for roll in (7, 8)] == [True, False]
