from tests.novus.cast import clash, declaring, next_round, novus, troll, wren


def after(action):
    return next_round(clash(action).given("resolve total 9")).given("declare nothing")


def test_a_bow_is_loaded_again_after_each_shot():
    fight = after('attack Troll with "Long Bow"')
    assert fight.refused('declare attack Troll with "Long Bow"') == "WEAPON-READY"
    assert fight.play('declare load "Long Bow", attack Troll with "Long Bow"', "resolve total 15")["hit"]


def test_it_may_be_loaded_straight_after_the_shot():
    assert after('attack Troll with "Long Bow", load "Long Bow"').play('declare attack Troll with "Long Bow"')["ok"]


def test_a_thrown_weapon_has_left_the_hand():
    fight = after("attack Troll with Dagger range 20")
    assert fight.refused("declare attack Troll with Dagger") == "WEAPON-READY"
    assert fight.play("declare draw Dagger, attack Troll with Dagger")["ok"]


def test_a_stowed_weapon_is_drawn_first():
    fight = declaring(wren(weapons=[{"name": "Rapier", "skill": "Swords", "stowed": True}]))
    assert fight.refused("declare attack Troll") == "WEAPON-READY"


def test_the_gms_word_at_the_declaration_holds_for_the_roll():
    fight = after('attack Troll with "Long Bow"').given('declare attack Troll with "Long Bow" allow "a page loads it"')
    assert fight.play("resolve total 15")["hit"]


def test_a_sword_is_not_loaded():
    assert declaring().refused("declare load Broadsword") == "WEAPON-READY"


def test_a_full_stop_in_a_name_does_not_cut_the_refusal_short():
    fight = novus(wren().replace('"Wren"', '"Dr. Voss"'), troll())
    fight.given("Voss: initiative 3 4", "Troll: initiative 9 8", "start", "declare attack Troll with Broadsword")
    fight.given("declare attack Voss with Club", "resolve total 28", 'boon "Disarm Foe" save 2 3', "next")
    assert fight.refusal("resolve").message.startswith("Dr. Voss's Broadsword is dropped. Type `forgo`")


def test_a_bow_that_is_knocked_away_is_not_loaded():
    fight = after('attack Troll with "Long Bow"').given("undo", "attack Wren", 'declare delay 1, load "Long Bow"')
    fight.given("resolve total 28", "boon Disarm save 2")
    assert "gives up loading Long Bow" in fight.play("next")["story"]
    assert fight.session.state["Wren"].loads == {"Long Bow": 0}


def test_again_after_a_double_shot_is_the_load_and_then_the_shot():
    fight = after('attack Troll with "Long Bow" as "Double Shot"')
    assert "declares loading Long Bow with two." in fight.play("declare again")["story"]
    story = next_round(fight).play("declare nothing", "declare again")["story"]
    assert "declares an attack on Troll with Long Bow (Double Shot)." in story
