from tests.hero.ring import odds, ring


def test_a_martial_maneuver_must_be_learnt():
    assert ring().refused('attack Birch as "Nerve Strike"') == "MAN-FITS"
    assert ring().refused('dodge as "Martial Dodge"') == "MAN-FITS"


def test_a_hth_maneuver_takes_no_ranged_attack():
    assert ring().refused("attack Birch with Bolt as Sweep") == "MAN-FITS"


def test_two_blows_cannot_be_made_as_one():
    assert ring().refused("attack Birch as Grab as Disarm") == "MAN-FITS"


def test_velocity_is_not_silently_dropped():
    assert ring().refused("attack Birch with Punch velocity 10") == "MAN-FITS"


def test_the_gm_may_allow_an_unlearnt_maneuver():
    assert ring().play('attack Birch as "Martial Strike" roll 5 allow "a fluke"')["damage"] == "6d6"


def test_without_with_the_attack_is_one_that_suits_the_maneuver():
    assert odds(ring(), "as Sweep", "damage") == "2d6K"
