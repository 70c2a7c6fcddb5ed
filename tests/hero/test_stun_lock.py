from tests.hero.cast import blow, conditions, duel


def battered(second_blow, options=()):
    """Stunned in Segment 4 after her DEX, and hit again in Segment 6 before it."""
    fight = duel(dex=9, options=options).given("set Slag spd 6", "set Wren pd 10").until("Slag", segment=4)
    return fight.given(blow(21)).until("Slag", segment=6).given(second_blow, "next")


def test_more_damage_before_his_dex_puts_off_his_recovery_by_a_phase():
    fight = battered(blow(1))
    assert conditions(fight) == {"stunned"}
    assert fight.until("Wren").play("show")["segment"] == 12


def test_a_blow_that_does_not_get_past_his_defences_does_not():
    assert conditions(battered(blow(0))) == set()


def test_the_option_no_stun_lock_drops_the_rule():
    assert conditions(battered(blow(1), options=["no-stun-lock"])) == set()
