from tests.novus.cast import clash, swarm


def test_the_highest_resolves_first():
    assert clash("attack Troll", "attack Wren").refused("Troll: resolve") == "ROUND-RESOLVE"


def test_the_gm_may_let_someone_go_early_and_he_does_not_go_twice():
    fight = clash("nothing", "attack Wren").given('Troll: resolve total 18 allow "ambush"')
    assert fight.play("next", "next")["round"] == 2


def test_minions_resolve_in_one_command_and_one_next_passes_them_all():
    fight = swarm().given("rat*: declare attack Wren", "declare nothing", "next")
    assert fight.play("rat*: resolve rolls 15 9 17")["damage"] == 6
    assert fight.play("next")["round"] == 2


def test_a_volley_takes_one_total_for_each_who_still_stands():
    fight = swarm().given("rat*: declare attack Wren", "declare nothing", "set Rat 1 hp 0", "next")
    assert fight.refused("rat*: resolve rolls 15") == "INPUT"
    assert fight.play("rat*: resolve rolls 15 16")["damage"] == 5


def test_each_minion_of_a_volley_keeps_his_own_boon_points():
    fight = swarm().given("rat*: declare attack Wren", "declare nothing", "next", "rat*: resolve rolls 5 25 5")
    assert "Rat 2 spends" in fight.play("boon Knock")["story"]


def test_a_volley_goes_on_when_an_amendment_fells_the_minion_who_led_it():
    fight = swarm().given("rat*: declare attack Wren", "declare attack Rat 1")
    blow = fight.play("resolve total 9")["entry"]
    fight.play("next", "rat*: resolve rolls 15 15 15", f"amend {blow} resolve total 12")
    assert fight.show("Wren")["hp"] == 46
