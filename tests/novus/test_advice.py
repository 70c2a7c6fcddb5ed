from itertools import product

import pytest

from tests.novus.cast import WEAPONS, clash, declaring, duel, move, next_round, troll, wren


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


def with_card(**keys):
    return declaring(wren(), troll(), move("Trick", kind="melee", ap="BMA", **keys))


def test_a_card_that_is_not_set_up_is_named_and_not_ranked():
    fight = with_card(ab=19, effect="Something happens.")
    reply = fight.play("advise Troll")
    assert "Trick" not in [each["move"] for each in reply["advice"]]
    assert reply["not_set_up"] == ["Trick"]
    assert fight.given("card Trick does attack").play("advise Troll")["advice"][0]["move"] == "Trick"


def test_a_harmless_move_is_worth_the_damage_that_it_sets_up():
    fight = with_card(harmless=True, on_hit=["self ab +4 until next attack"])
    plain, boosted = (fight.play(f'odds Troll mod {bonus} "x"')["expected"] for bonus in (0, 4))
    found = fight.play("odds Troll as Trick")
    assert found["expected"] == 0
    assert found["later"] == pytest.approx(found["chance"] * (boosted - plain), abs=0.001)


def test_of_two_equal_blows_the_one_that_opens_a_wound_comes_first():
    moves = [
        each["move"]
        for each in with_card(on_hit=["target bleeding +1"]).play("advise Troll")["advice"]
        if each["with"] == "Broadsword"
    ]
    assert moves.index("Trick") < moves.index("Basic Melee Attack")


def test_a_creatures_plain_attack_is_listed_once():
    advice = duel().play("advise Wren")["advice"]
    assert [each["move"] for each in advice if each["with"] == "Claws"] == ["Basic Melee Attack", "Basic Disarm"]
