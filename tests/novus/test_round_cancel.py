from tests.novus.cast import clash, declaring, hit, last_entry


def test_an_attack_is_abandoned_for_a_dodge():
    fight = clash("attack Troll", "attack Wren").given("Troll: cancel dodge")
    assert not fight.play("resolve total 17")["hit"]
    assert fight.play("next", "next")["round"] == 2


def test_an_abandoned_moves_def_and_debt_end():
    shown = clash('attack Troll as "All Out Attack"').given("cancel block").show("Wren")
    assert (shown["def"], shown["ap"], shown["owed"]) == (18, 2, 0)


def test_ap_that_are_spent_cannot_pay_for_it():
    assert hit().refused("cancel dodge") == "ROUND-CANCEL"


def test_while_declaring_one_declares_again_instead():
    assert declaring().refused("Troll: cancel dodge") == "ROUND-CANCEL"


def test_a_forgotten_one_goes_in_late_with_its_roll():
    assert hit(his="attack Wren").given("late Troll: cancel block roll 9 9").show("Troll")["hp"] == 60


def test_if_it_would_undo_a_boon_the_refusal_says_what_to_type():
    fight = hit()
    blow, boon = last_entry(fight), fight.play("boon Knock")["entry"]
    message = fight.refusal("late Troll: declare dodge").message
    assert f"amend {blow} insert" in message
    assert f"dropping {boon}" in message
    shown = fight.given(f"amend {blow} dropping {boon} insert Troll: declare dodge").show("Troll")
    assert (shown["hp"], shown["conditions"]) == (48, [])


def test_a_late_declaration_of_a_dodge_is_a_cancel():
    assert hit(0).given("late Troll: declare dodge").show("Troll")["hp"] == 60
