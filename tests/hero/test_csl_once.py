from tests.hero.cast import ALL_COMBAT, KESTREL, SLAG, hero


def assigned_once():
    return hero(KESTREL + ALL_COMBAT, SLAG).given("start", "levels ocv 4")


def test_a_second_change_in_one_phase_is_refused():
    assert assigned_once().refused("levels dcv 4") == "CSL-ONCE"


def test_the_next_phase_allows_another_change():
    fight = assigned_once().until("Kestrel", segment=3).given("levels dcv 4")
    assert fight.show("Kestrel")["dcv"]["hth"] == 11


def test_a_refused_command_is_not_a_change():
    fight = hero(KESTREL + ALL_COMBAT, SLAG).given("start")
    assert fight.refused("levels ocv 5") == "CSL-COUNT"
    assert fight.play("levels ocv 4")["entry"] == 3


def test_the_gm_may_permit_a_second_change_and_the_log_says_so():
    fight = assigned_once()
    entry = fight.play('levels dcv 4 allow "misheard"')["entry"]
    assert "CSL-ONCE" in fight.play(f"why {entry}")["rules"]
    assert fight.show("Kestrel")["levels"]["Ace"]["dcv"] == 4
