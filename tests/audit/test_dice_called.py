from phasekeeper.store.verification import verify_fight
from tests.audit.cast import started


def called():
    return started("levels ocv 4", 'attack "Guard 1" with Spark roll 9 stun 24 body 8', "next", options=["heroic"])


def test_a_called_total_is_used_again_while_its_dice_are_the_same():
    assert called().given('amend 4 attack "Guard 2" with Spark').show("Guard 2")["stun"] == 10


def test_a_rerun_stops_at_a_total_that_was_called_for_other_dice():
    fight = called()
    seen = fight.play("whatif 3 levels damage 4")
    assert (seen["stopped"], seen["stop"]["rule"]) == (4, "DICE-CALLED")
    assert fight.refused("amend 3 levels damage 4") == "AMEND-STOPPED"


def test_a_replacement_with_other_dice_must_give_its_own_total():
    fight = called()
    assert fight.refused('amend 4 attack "Guard 1" with Punch allow "it was a kick"') == "DICE-CALLED"
    assert fight.play('amend 4 attack "Guard 1" with Punch stun 9 body 2')["taken"]["stun"] == 5


def test_a_total_that_is_no_longer_needed_stops_nothing():
    assert called().play('whatif 4 attack "Guard 1" with Punch roll 18')["stopped"] is None


def test_allowing_the_entry_has_the_engine_roll_and_keeps_the_other_dice():
    fight = called().given('amend 3 allowing 4 "roll it for him" levels damage 4')
    found = fight.play("why 4")
    dice = {each["purpose"]: each for each in found["dice"]}
    assert (dice["attack"]["by"], dice["damage"]["new"], len(dice["damage"]["shown"].split())) == ("table", True, 10)
    assert "DICE-CALLED" in found["rules"]
    assert verify_fight(fight.store.catalogue, "test").fault is None


def test_the_table_can_then_give_the_real_total():
    fight = called().given('amend 3 allowing 4 "for now" levels damage 4')
    assert fight.play('amend 4 attack "Guard 1" with Spark stun 30 body 10')["taken"]["stun"] == 26
