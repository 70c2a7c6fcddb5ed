from tests.hero.ring import power, sixth, value


def test_someone_with_damage_negation_takes_the_first_of_the_same_dice():
    fight = sixth(power("4d6", advantages=["area"], advantage_value="0"), birch={"physical_negation": 2})
    fight.play("attack Birch, Cedar roll 3 dice 1 2 6 6")
    assert (value(fight, "stun"), value(fight, "stun", "Cedar")) == (197, 185)
