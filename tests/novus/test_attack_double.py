from tests.novus.cast import clash, next_round, swarm, troll


def test_one_roll_is_set_against_each_target():
    fight = swarm().given("rat*: declare nothing", 'declare attack Rat 1 and Rat 2 as "Double Shot"')
    assert fight.play("resolve total 12")["damage"] == 20
    assert [fight.show(f"Rat {n}")["hp"] for n in (1, 2, 3)] == [-5, -5, 5]


def test_it_needs_two_arrows_loaded_which_takes_four_ap():
    fight = next_round(clash('attack Troll with "Long Bow", load "Long Bow"').given("resolve total 9")).given("next")
    assert fight.refused('declare attack Troll as "Double Shot"') == "WEAPON-READY"
    assert fight.given('declare load "Long Bow" two').show("Wren")["ap"] == 1


def test_any_other_move_has_one_target():
    assert swarm().given("rat*: declare nothing").refused("declare attack Rat 1 and Rat 2") == "ATTACK-DOUBLE"


def test_the_first_arrow_does_not_leave_him_helpless_for_the_second():
    fight = clash('attack Troll with "Long Bow" as "Double Shot"', foe=troll(hp=8, ar=0, **{"def": 20}))
    assert fight.given("resolve total 20").show("Troll")["hp"] == -12
