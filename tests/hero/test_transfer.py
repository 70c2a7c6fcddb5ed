from tests.hero.ring import power, ring, value

LEECH = power("2d6", "hth", power="transfer", affects="str")
HIT = 'attack Birch roll 3 total {} allow "at once"'


def test_what_is_taken_goes_to_its_user():
    fight = ring(LEECH, birch={"power_defense": 2}).given(HIT.format(9))
    assert (value(fight, "str"), value(fight, "str", "Ash"), value(fight, "end", "Ash")) == (3, 27, 97)


def test_the_points_may_buy_another_trait():
    assert value(ring(LEECH | {"gives": "con"}).given(HIT.format(9)), "con", "Ash") == 24


def test_he_gains_no_more_than_the_dice_could_roll():
    fight = ring(LEECH, birch={"str": 30}).given(HIT.format(9), HIT.format(9))
    assert (value(fight, "str"), value(fight, "str", "Ash")) == (12, 32)


def test_both_fade():
    fight = ring(LEECH).given(HIT.format(9)).until("Ash", turn=2)
    assert (value(fight, "str"), value(fight, "str", "Ash")) == (6, 24)


def test_from_a_defence_to_a_defence_it_is_halved_once_for_each():
    fight = ring(power("3d6", "hth", power="transfer", affects="pd"), birch={"pd": 20})
    fight.given("attack Birch roll 5 total 12")
    assert (value(fight, "pd"), value(fight, "pd", "Ash")) == (14, 11)
