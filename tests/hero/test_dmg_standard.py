from tests.hero.ring import power, ring, taken, told

TICK = power("8d6", limitations=["standard effect"])


def test_each_die_does_3_stun_and_1_body():
    assert taken(ring(TICK), "") == (24, 8)


def test_it_never_waits_and_says_that_typed_dice_are_not_used():
    assert taken(ring(TICK), "wait") == (24, 8)
    assert "are not used" in told(ring(TICK), "attack Birch roll 3 stun 40 body 9")
