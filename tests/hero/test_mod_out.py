from tests.hero.cast import dcvs, duel, level, ocv


def test_someone_knocked_out_has_every_cv_at_zero_whatever_his_levels():
    fight = duel(level(8, count=3)).given("levels ocv 1 dcv 1 decv 1", "dodge", "set Wren stun 0")
    assert (dcvs(fight), ocv(fight), ocv(fight, "Dread")) == ((0, 0, 0), 0, 0)


def test_stun_against_him_is_doubled_before_defences_and_body_is_not():
    fight = duel().given("set Slag stun 0")
    assert fight.play("attack Slag with Gale roll 9 stun 30 body 13")["taken"] == {"stun": 48, "body": 1}
