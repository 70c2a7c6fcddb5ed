from tests.novus.cast import clash, hit, last_entry, swarm


def test_there_is_nothing_to_resolve_without_a_declared_attack():
    fight = clash("dodge")
    assert (fight.refused("resolve"), fight.refused("forgo")) == ("ROUND-DECLARED", "ROUND-DECLARED")


def test_an_attack_is_resolved_once():
    assert hit().refused("resolve") == "ROUND-DECLARED"


def test_a_roll_that_an_amendment_leaves_undeclared_stops_it_until_it_is_dropped():
    fight = clash("attack Troll", "attack Wren")
    declared, blow = last_entry(fight), fight.play("resolve total 20")["entry"]
    fight.play("next", "resolve total 20")
    assert fight.play(f"whatif {declared} declare dodge")["stopped"] == blow
    fight.play(f"amend {declared} dropping {blow} declare dodge")
    assert (fight.show("Troll")["hp"], fight.show("Wren")["hp"]) == (60, 50)


def test_giving_up_an_attack_that_is_no_longer_declared_stops_nothing():
    fight = clash("attack Troll")
    declared = last_entry(fight)
    assert fight.given("forgo", "next").play(f"whatif {declared} declare dodge")["stopped"] is None


def test_an_amendment_that_changes_who_strikes_first_stops_at_the_first_blow():
    fight = clash("attack Troll", "attack Wren")
    blow = fight.play("resolve total 25")["entry"]
    assert fight.play("whatif 3 initiative 10 10")["stopped"] == blow


def test_a_volley_that_is_no_longer_declared_stops_an_amendment():
    fight = swarm()
    declared = fight.play("rat*: declare attack Wren")["entry"]
    volley = fight.play("declare nothing", "next", "rat*: resolve rolls 15 15 15")["entry"]
    assert fight.play(f"whatif {declared} rat*: declare dodge")["stopped"] == volley
