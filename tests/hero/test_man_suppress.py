from tests.hero.ring import power, ring, told, value

GUN = power("2d6", autofire=5, charges=30)


def test_whoever_enters_is_attacked_out_of_turn_and_a_segment_is_paid_for_once():
    fight = ring(GUN).given("suppress hexes 2", "next")
    assert "needed 10" in told(fight, 'Ash: attack Birch as "Suppression Fire" hexes 2 roll 18')
    assert value(fight, "charges", "Ash") == {"Power": 25}


def test_a_later_segment_is_paid_for_again():
    fight = ring(GUN, birch={"spd": 6}).given("suppress").until("Birch", segment=2)
    assert value(fight.given('Ash: attack Birch as "Suppression Fire" roll 18'), "charges", "Ash") == {"Power": 20}


def test_it_needs_autofire():
    assert ring().refused("suppress") == "MAN-SUPPRESS"


def test_the_last_charges_still_cover_the_segment_that_they_paid_for():
    fight = ring(power("2d6K", autofire=3, charges=3)).given("suppress hexes 1")
    assert fight.play("Ash: attack Birch as Suppression Fire roll 5")["hit"]
