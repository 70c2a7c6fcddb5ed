import pytest

from phasekeeper.domain.rulebook import Refusal
from tests.hero.ring import dcv, odds, ring, sixth
from tests.table import Fight, character


def test_nothing_follows_from_the_primaries():
    shown = Fight("hero6", character("Ash", str=40, dex=30, con=30, ego=30)).show("Ash")
    assert (shown["stun"], shown["end"], shown["ocv"]["Punch"], set(shown["dcv"].values())) == (20, 20, 3, {3})
    assert [shown["characteristics"][key] for key in ("pd", "ed", "spd", "rec")] == [2, 2, 2, 4]


def test_mental_combat_has_its_own_values():
    assert odds(sixth(omcv=6, birch={"dmcv": 5}), "with Mind", "ocv", "dcv") == (6, 5)


def test_a_bought_cv_can_be_set():
    assert dcv(sixth().given("set Ash dcv 9")) == 9


def test_fifth_edition_has_no_such_keys():
    with pytest.raises(Refusal, match="ocv"):
        ring(ocv=8)
