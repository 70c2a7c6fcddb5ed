from tests.novus.cast import declaring, duel


def test_a_move_bought_for_one_skill_is_refused_with_another():
    assert declaring().refused("declare attack Troll with Dagger as Cut") == "MOVE-SKILL"


def test_buying_it_for_that_skill_too_allows_it():
    fight = declaring().given("learn Cut for Knives", "declare attack Troll with Dagger as Cut")
    assert fight.show("Wren")["def"] == 19


def test_a_creatures_attack_has_no_advanced_moves():
    assert duel().refused('declare attack Wren as "All Out Attack"') == "MOVE-SKILL"


def test_it_is_the_rule_cited_when_the_weapon_is_of_the_wrong_kind_too():
    assert declaring().refused("declare attack Troll with Broadsword as Brace") == "MOVE-SKILL"
