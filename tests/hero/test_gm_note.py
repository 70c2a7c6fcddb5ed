from tests.hero.ring import card, power, ring, told

HEX = power("4d6", note="Side Effects: he glows")


def test_an_attacks_note_is_in_its_odds_on_the_card_and_in_its_entry():
    fight = ring(HEX)
    assert "GM: Side Effects: he glows" in told(fight, "odds Birch")
    assert "GM: Side Effects: he glows" in card(fight)
    assert "For the GM, on Power: Side Effects: he glows." in told(fight, "attack Birch roll 18")


def test_a_defences_note_is_told_when_a_blow_meets_it():
    fight = ring(birch={"defenses": [{"name": "Charm", "ed": 5, "note": "not in moonlight"}]})
    assert "not in moonlight" in told(fight, "attack Birch roll 3")


def test_what_is_not_played_is_on_the_card():
    assert "Left to the GM: Shape Shift; Mind Link" in card(ring(unplayed=["Shape Shift", "Mind Link"]))


def test_that_of_a_defence_is_left_out_for_a_blow_that_it_does_not_meet():
    fight = ring(birch={"defenses": [{"name": "Cloak", "ed": 5, "note": "Not when wet"}]})
    assert "wet" not in told(fight, "attack Birch with Rifle roll 3")
    assert "wet" in told(fight.until("Ash"), "attack Birch with Bolt roll 3")
