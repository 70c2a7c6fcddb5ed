from tests.novus.cast import hit


def test_a_fixed_boon_is_not_bought_twice():
    assert hit(2).given("boon Strong").refused("boon Strong") == "BOON-ONCE"


def test_one_that_scales_may_be_topped_up():
    assert hit(2).given("boon Bleeder", "boon Bleeder").show("Troll")["bleeding"] == 2
