from tests.hero.ring import odds, power, ring, told, value


def aiding(affects, **keys):
    return ring(power("2d6", power="aid", affects=affects), **keys)


def test_it_needs_no_roll_and_no_end():
    fight = aiding("str").given("attack Birch dice 4 4")
    assert (value(fight, "str"), value(fight, "end", "Ash")) == (18, 100)


def test_it_never_passes_what_the_dice_could_roll():
    assert value(aiding("str").given("attack Birch total 12").until("Ash").given("attack Birch total 12"), "str") == 22


def test_in_sixth_edition_it_costs_end():
    assert odds(aiding("str", rules="hero6"), "", "end") == 1


def test_points_that_the_gm_has_taken_are_not_lost_again_when_it_ends():
    fight = ring(power("3d6", power="aid", affects="stun"), birch={"stun": 20}).given("attack Birch total 18")
    assert value(fight.given("adjust Birch stun -22", "lift Birch Aid"), "stun") == 16


def test_as_a_haymaker_it_still_needs_no_roll():
    fight = ring(power("2d6", power="aid", affects="str")).given("attack Birch as Haymaker roll 18 total 10")
    assert value(fight.until("Ash"), "str") == 20


def test_it_is_not_told_as_an_attack():
    assert "Ash uses Power on Birch." in told(aiding("str"), "attack Birch dice 4 4")
