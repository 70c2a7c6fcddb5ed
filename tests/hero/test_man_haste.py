from tests.hero.ring import dcv, odds, ring, value


def test_a_hipshot_goes_one_dex_early_for_one_ocv():
    fight = ring(birch={"dex": 21}, start=False).given("Birch: early hipshot")
    assert fight.play("start")["acting"] == "Birch"
    assert odds(fight, "", "ocv", who="Birch", target="Ash") == 6


def test_a_hurry_overtakes_someone_who_is_up_and_has_done_nothing():
    fight = ring(birch={"dex": 18})
    assert fight.play("Birch: early hurry roll 4")["acting"] == "Birch"
    assert dcv(fight.given("attack Ash roll 18"), "Birch") == 4
    assert fight.play("next")["acting"] == "Ash"
    assert value(fight, "half_phases", "Ash") == 2


def test_it_is_declared_once():
    assert ring().given("Birch: early hurry").refused("Birch: early hurry") == "MAN-HASTE"
