from tests.novus.cast import clash, declaring, trying

BOTH = "attack Troll with Broadsword, attack Troll with Dagger"


def test_two_weapons_cost_five_together():
    assert clash(BOTH).show("Wren")["committed"] == 5
    assert declaring().refused(f"declare move, {BOTH}") == "AP-ROUND"


def test_the_second_waits_for_everyones_first_and_is_in_the_off_hand():
    fight = clash(BOTH, "attack Wren with Club, attack Wren with Claws").given("resolve roll 2 2")
    assert fight.refused("resolve") == "ROUND-RESOLVE"
    assert fight.play("next", "resolve roll 2 2", "next")["acting"] == "Wren"
    assert fight.play("resolve roll 5 5")["total"] == 11
    assert fight.play("next", "resolve roll 5 5")["total"] == 17
    assert fight.play("next")["round"] == 2


def test_one_weapon_twice_needs_the_gms_word():
    assert declaring().refused("declare attack Troll with Dagger, attack Troll with Dagger") == "AP-SEVERAL"


def test_a_slower_move_does_not_fit_among_them():
    assert declaring().refused('declare attack Troll as "All Out Attack", attack Troll with Dagger') == "AP-ROUND"


def test_one_weapon_makes_two_attacks_whose_own_prices_fit():
    fight = trying("attack Troll with Dagger as Trick, attack Troll with Dagger", ap=2)
    assert [each["ap"] for each in fight.show("Wren")["actions"]] == [2, 3]
    assert fight.play("resolve roll 2 2", "next", "next", "resolve roll 5 5")["total"] == 15
