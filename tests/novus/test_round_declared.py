from tests.novus.cast import clash, hit, last_entry, swarm


def test_there_is_nothing_to_resolve_without_a_declared_attack():
    fight = clash("dodge")
    assert (fight.refused("resolve"), fight.refused("forgo")) == ("ROUND-DECLARED", "ROUND-DECLARED")


def test_an_attack_is_resolved_once():
    assert hit().refused("resolve") == "ROUND-DECLARED"


def test_a_roll_that_an_amendment_makes_needless_is_passed_over():
    fight = clash("attack Troll", "attack Wren")
    declared = last_entry(fight)
    fight.play("resolve total 25", "boon Strong", "next", "resolve total 20", f"amend {declared} declare dodge")
    assert (fight.show("Troll")["hp"], fight.show("Wren")["hp"]) == (60, 50)


def test_an_amendment_that_changes_who_strikes_first_stops_at_the_first_blow():
    fight = clash("attack Troll", "attack Wren")
    blow = fight.play("resolve total 25")["entry"]
    assert fight.play("whatif 3 initiative 10 10")["stopped"] == blow


def test_a_whole_volley_that_has_become_needless_is_passed_over():
    fight = swarm()
    declared = fight.play("rat*: declare attack Wren")["entry"]
    fight.play("declare nothing", "next", "rat*: resolve rolls 15 15 15", f"amend {declared} rat*: declare dodge")
    assert fight.show("Wren")["hp"] == 50
