from itertools import product

from tests.novus.cast import WEAPONS, clash, declaring, next_round, troll


def test_every_piece_of_advice_can_be_declared_and_has_the_odds_that_it_claims():
    fight = declaring()
    for each in fight.play("advise Troll")["advice"]:
        fight.play(each["command"])
        assert fight.play("odds")["chance"] == each["chance"]
        fight.play("undo")


def test_it_leaves_out_no_legal_attack():
    fight = declaring()
    legal = set()
    for weapon, known in product([*WEAPONS, "Unarmed"], fight.play("moves")["moves"]):
        if fight.session.send(f'attack Troll with "{weapon}" as "{known["name"]}"').ok:
            legal.add((weapon, known["name"]))
            fight.play("undo")
    assert {(each["with"], each["move"]) for each in fight.play("advise Troll")["advice"]} == legal


def test_against_heavy_armour_cut_comes_first():
    assert declaring(foe=troll(ar=25)).play("advise Troll")["advice"][0]["move"] == "Cut"


def test_it_offers_only_what_fits_the_ap_that_are_left():
    fight = next_round(clash('attack Troll with Greatsword as "All Out Attack"'))
    assert max(each["ap"] for each in fight.play("Wren: advise Troll")["advice"]) == 3


def test_it_counts_the_loading_that_a_shot_needs():
    fight = next_round(clash('attack Troll with "Long Bow"').given("resolve total 9"))
    commands = [each["command"] for each in fight.play("Wren: advise Troll range 40")["advice"]]
    assert 'declare load "Long Bow", attack Troll with "Long Bow" range 40' in commands


def test_a_throw_is_told_from_a_stab():
    lines = declaring().session.send("advise Troll").lines
    assert sum(line.startswith("Dagger, thrown") for line in lines) == 1
