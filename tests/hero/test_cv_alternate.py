from tests.hero.ring import BOLT, MIND, odds, sixth, taken


def test_a_blast_on_omcv_is_still_rolled_against_dcv_and_meets_ed():
    fight = sixth(BOLT | {"offense": "omcv"}, omcv=9, birch={"ed": 10})
    assert odds(fight, "", "ocv", "dcv") == (9, 4)
    assert taken(fight, "stun 28 body 8") == (18, 0)


def test_a_mental_attack_may_be_rolled_against_dcv_and_a_blast_against_dmcv():
    fight = sixth(MIND | {"versus": "dcv"}, BOLT | {"versus": "dmcv"}, birch={"dmcv": 8})
    assert (odds(fight, "with Mind", "dcv"), odds(fight, "with Bolt", "dcv")) == (4, 8)
