import pytest

from tests.hero.ring import dcv, odds, ring


def locked(**birch):
    return ring(birch={"dex": 18} | birch).given("attack Birch as Grab roll 5")


def ocvs(fight, who, other):
    return tuple(odds(fight, "with Punch", "ocv", who=who, target=target) for target in (other, "Cedar"))


def test_the_victim_has_half_dcv_and_fights_the_grabber_at_minus_three():
    fight = locked(dex=20)
    assert (dcv(fight, "Birch"), ocvs(fight, "Birch", "Ash")) == (4, (4, 4))
    assert ocvs(fight.given("set Birch dex 30"), "Birch", "Ash") == (7, 5)


def test_the_grabber_has_half_dcv_and_half_ocv_against_others():
    assert (dcv(locked()), ocvs(locked(), "Ash", "Birch")) == (4, (7, 4))


def test_a_much_stronger_victim_is_hardly_hindered():
    fight = locked(str=40)
    assert (dcv(fight, "Birch"), ocvs(fight, "Birch", "Ash")) == (4, (6, 3))


def test_it_may_be_marked_by_hand():
    assert ocvs(ring().given("mark Ash grabbing", "mark Birch grabbed"), "Ash", "Birch") == (7, 4)


@pytest.mark.parametrize("line", ["move", "dive", 'attack Cedar as "Move By" velocity 10'])
def test_the_grabbed_cannot_leave_the_spot(line):
    assert ring().given("attack Birch as Grab roll 4", "next").refused(line) == "MOD-GRABBED"


def test_someone_far_stronger_walks_off_with_his_grabber():
    fight = ring(birch={"str": 40}).given("attack Birch as Grab roll 4", "next", "move")
    assert fight.show("Birch")["grabbed_by"] == "Ash"
