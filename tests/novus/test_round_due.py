from tests.novus.cast import clash, last_entry, next_round, troll


def test_next_is_refused_until_the_attack_is_rolled_or_given_up():
    fight = clash("attack Troll as Cut")
    assert fight.refused("next") == "ROUND-DUE"
    assert fight.play("forgo", "next")["acting"] == "Troll"
    assert fight.show("Wren")["def"] == 19


def test_the_gm_may_pass_on_regardless():
    assert clash("attack Troll").play('next allow "asleep"')["acting"] == "Troll"


def test_an_attack_that_an_amendment_makes_due_is_rolled_by_the_engine():
    fight = clash("nothing")
    declared = last_entry(fight)
    next_round(fight).play(f"amend {declared} declare attack Troll mod +60 certain")
    assert fight.show("Troll")["hp"] < 60
    assert fight.play("show")["round"] == 2


def test_someone_whom_an_amendment_keeps_standing_declares_nothing():
    fight = clash("attack Troll", foe=troll(hp=5))
    blow = fight.play("resolve total 15")["entry"]
    fight.play("next", "declare attack Troll with Dagger", "resolve total 12", "next")
    assert fight.play(f"whatif {blow} resolve total 14")["stopped"] is None
