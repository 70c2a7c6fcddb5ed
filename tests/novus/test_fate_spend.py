import pytest

from tests.novus.cast import clash, hit, wren


def test_a_point_adds_a_die():
    fight = clash("attack Troll", hero=wren(fate=2))
    assert fight.play("resolve roll 2 2 fatedice 10 3")["total"] == 27
    assert fight.show("Wren")["fate"] == 0


@pytest.mark.parametrize(("has", "dice"), [(1, 2), (9, 4)])
def test_more_than_he_has_or_more_than_three_is_refused(has, dice):
    assert clash("attack Troll", hero=wren(fate=has)).refused(f"resolve fate {dice}") == "FATE-SPEND"


def test_two_points_buy_one_boon_point_and_no_second():
    fight = hit(0, hero=wren(fate=4)).given("fate boon", "boon Knock")
    assert fight.show("Wren")["fate"] == 2
    assert fight.refused("fate boon") == "FATE-SPEND"


def test_a_point_cancels_a_snag_point():
    fight = clash("attack Troll", hero=wren(fate=1)).given("resolve total 5", "fate snag")
    assert fight.refused("snag Fumble") == "SNAG-POINTS"
