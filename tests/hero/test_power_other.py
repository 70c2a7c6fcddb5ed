from tests.hero.ring import power, ring, told, value


def test_it_is_rolled_to_hit_and_its_dice_are_added_up():
    fight = ring(power("6d6", "mental", power="other", end=3))
    reply = fight.play("attack Birch roll 5 dice 1 2 3 4 5 6")
    assert (reply["effect"], value(fight, "stun"), value(fight, "end", "Ash")) == (21, 200, 97)


def test_it_needs_no_dice():
    fight = ring({"name": "Hex", "kind": "ranged", "power": "other", "note": "turns to stone"})
    assert "Hex takes effect on Birch (turns to stone)." in told(fight, "attack Birch roll 5")
