from tests.hero.ring import ring


def figures(fight):
    shown = fight.show("Ash")
    return shown["ocv"]["Punch"], shown["ocv"]["Bolt"], shown["dcv"]["hth"], shown["dcv"]["ranged"]


def test_someone_blinded_is_halved_and_cannot_aim():
    assert figures(ring().given("mark Ash blind")) == (4, 0, 4, 4)


def test_another_sense_helps_until_his_next_phase():
    fight = ring().given("mark Ash blinded", "mark Ash sensing")
    assert figures(fight) == (4, 4, 6, 7)
    assert figures(fight.until("Ash")) == (4, 0, 4, 4)
