from tests.novus.cast import clash, last_entry, next_round, novus, rats, troll, wren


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


def test_a_group_still_declares_when_an_amendment_keeps_someone_slower_standing():
    fight = novus(wren(), troll(hp=5), rats()).given("Wren: i 9 8", "Troll: i 2 2", "Rat 1: i 5 5", "start")
    blow = fight.play("next", "next group", "attack Troll", "resolve total 15")["entry"]
    fight.play("next", "next group", "rat*: attack Wren", "next", "next", "rat*: resolve rolls 15 15 15")
    found = fight.play(f"whatif {blow} resolve total 14")
    assert (found["stopped"], found["combatants"]["Wren"]["hp"]) == (None, 44)
