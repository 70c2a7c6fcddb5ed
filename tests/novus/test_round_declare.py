from tests.novus.cast import clash, duel, next_round, swarm


def test_the_lowest_declares_first():
    fight = duel()
    assert fight.refused("Wren: declare dodge") == "ROUND-DECLARE"
    assert fight.play("declare dodge")["acting"] == "Wren"


def test_a_declaration_can_be_changed_until_the_last_is_made():
    fight = duel().given("declare dodge")
    assert fight.play("Troll: declare move")["acting"] == "Wren"
    assert (fight.show("Troll")["ap"], fight.show("Troll")["def"]) == (4, 15)
    assert fight.given("declare nothing").refused("Troll: declare dodge") == "ROUND-DECLARE"


def test_a_group_declares_in_one_command_without_its_fallen():
    fight = swarm().given("set Rat 2 hp 0")
    assert fight.play("rat*: declare attack Wren")["acting"] == "Wren"
    assert [fight.show(f"Rat {n}")["ap"] for n in (1, 2, 3)] == [2, 5, 2]


def test_next_declares_nothing():
    assert duel().play("next", "next")["step"] == "resolve"


def test_again_repeats_with_the_loading_that_has_become_needed():
    fight = next_round(clash('attack Troll with "Long Bow" range 30').given("resolve total 9")).given("next", "d again")
    assert [each["ap"] for each in fight.show("Wren")["actions"]] == [3, 2]


def test_the_gm_may_allow_an_attack_that_nobody_declared():
    fight = clash("nothing").given("next", 'Wren: attack Troll allow "an opening"')
    assert fight.play("resolve total 15")["damage"] == 5


def test_someone_who_falls_while_he_is_to_declare_holds_nobody_up():
    assert duel().given("set Troll hp -40").play("declare nothing")["acting"] == "Wren"
    assert duel().given("set Troll hp -40").play("Wren: declare dodge")["step"] == "resolve"
