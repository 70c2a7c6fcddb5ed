from tests.novus.cast import swarm


def stalking():
    return swarm().given("rat*: declare nothing", "declare attack Rat 1")


def test_the_declared_target_stands_while_he_does():
    assert stalking().refused("resolve at Rat 2") == "ROUND-TARGET"


def test_once_he_has_fallen_another_must_be_named():
    fight = stalking().given("set Rat 1 hp 0")
    assert fight.refused("resolve") == "ROUND-TARGET"
    assert fight.given("resolve at Rat 2 total 12").show("Rat 2")["hp"] == -5


def test_the_same_goes_for_one_who_has_left():
    fight = stalking().given("leave Rat 1")
    assert fight.refused("resolve") == "ROUND-DECLARED"
    assert fight.play("resolve at Rat 2 total 12")["hit"]


def test_the_fallen_can_be_struck_on_purpose():
    assert stalking().given("set Rat 1 hp 0").play("resolve at Rat 1 total 12")["hit"]
    assert swarm().given("set rat* hp 0", "next", "declare attack Rat 1").play("resolve total 12")["hit"]


def test_the_plan_then_shows_whom_it_went_at():
    fight = stalking().given("set Rat 1 hp 0", "resolve at Rat 2 total 12")
    assert "Rat 2" in fight.show("Wren")["actions"][0]["action"]


def test_minions_who_are_left_without_a_target_are_told_why():
    fight = swarm(["hold-fire"]).given("set Wren hp 1", "rat*: declare attack Wren", "declare nothing", "next")
    assert (
        "Taking no part: Rat 2, Rat 3. Wren is out of the fight." in fight.play("rat*: resolve rolls 18 18 18")["story"]
    )
