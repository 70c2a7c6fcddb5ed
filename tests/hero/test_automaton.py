from tests.hero.ring import has, ring, value


def test_it_cannot_be_stunned():
    fight = ring(birch={"con": 5, "automaton": "cannot be stunned"}).given("hurt Birch stun 30")
    assert (value(fight, "stun"), has(fight, "stunned")) == (170, False)


def test_one_that_takes_no_stun_fights_until_its_body_is_gone():
    fight = ring(birch={"automaton": "takes no stun"}).given("hurt Birch stun 300 body 49")
    assert (value(fight, "stun"), fight.show("Birch")["conditions"]) == (200, [])
    assert has(fight.given("hurt Birch body 1"), "dead")
