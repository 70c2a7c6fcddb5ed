from tests.hero.ring import power, ring, value


def covered():
    return ring().given("attack Birch as Cover roll 12", "next")


def test_the_damage_comes_when_he_chooses():
    fight = covered()
    assert value(fight, "stun") == 200
    assert fight.reopen().play("Ash: land stun 20 body 8")["taken"]["stun"] == 20
    assert fight.refused("Ash: land") == "INPUT"


def test_it_is_at_minus_two():
    assert ring().play("attack Birch as Cover roll 13")["hit"] is False


def test_it_ends_when_he_is_stunned():
    assert value(covered().given("mark Ash stunned"), "covering", "Ash") is None


def test_it_holds_back_one_shot():
    fight = ring(power("4d6", autofire=3))
    assert fight.refused("attack Birch as Cover shots 3") == "MAN-COVER"
    assert "shots hit" not in fight.play("attack Birch as Cover roll 3")["story"]
