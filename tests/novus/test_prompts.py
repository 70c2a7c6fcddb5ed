"""What the board and the line under it tell the GM."""

from phasekeeper.projections.games import view_of
from tests.novus.cast import SPELLS, clash, duel, novus, rats, troll, trying, wren


def prompt(fight):
    return view_of(fight.session.state).prompt(fight.session.state)


def board(fight):
    return view_of(fight.session.state).board(fight.session.state)


def rats_up(declared):
    fight = novus(wren(), troll(), rats())
    fight.given("Wren: initiative 2 2", "Troll: initiative 2 2", "Rat 1: initiative 9 9", "start")
    return fight.given("declare nothing", "declare nothing", f"Rat*: declare {declared}")


def test_a_group_with_one_target_is_told_one_number():
    assert prompt(rats_up("attack Wren")).startswith("Rat ×3: an attack on Wren with Bite needs 15.")


def test_a_group_that_is_shared_out_is_told_each_members_number():
    assert prompt(rats_up("attack among Wren, Troll")).startswith("Rat ×3: they need 15, 15, 12.")


def test_a_dazed_member_of_a_group_is_told_his_own_number():
    assert prompt(rats_up("attack Wren").given('mark "Rat 2" dazed')).startswith("Rat ×3: they need 15, 19, 15.")


def test_a_change_against_one_foe_names_him_on_the_board():
    fight = trying(on_hit=["target def -3 until next attack against this foe"]).given("resolve total 15")
    row = next(row for row in board(fight).rows if row.name == "Troll")
    assert (row.values[1], row.tags) == ("15", ["DEF -3 vs Wren"])


def test_someone_who_flees_is_pointed_out_before_he_declares_and_before_he_rolls():
    assert board(duel().given("mark Troll fleeing")).warnings == ["Troll is fleeing."]
    fight = clash("nothing", "attack Wren").given("mark Troll fleeing", "next")
    assert board(fight).warnings == ["Troll is fleeing, and has an attack to roll. `forgo` gives it up."]


def test_a_casters_card_has_his_spellcasting_before_he_declares():
    lines = duel(wren(spells=SPELLS, casting=9)).session.send("show Wren").lines
    assert any("Spellcasting 9" in line for line in lines)


def test_a_member_who_has_lost_his_weapon_is_told_no_number():
    fight = novus(wren(), rats(hp=30, weapons=[{"name": "Mace", "ab": 3, "base_damage": 6}]))
    fight.given("Wren: initiative 9 9", "Rat 1: initiative 2 2", "start", "Rat*: declare attack Wren")
    fight.given('declare attack "Rat 2" as "Basic Disarm"', "resolve total 12 save 2 2", "next")
    assert prompt(fight).startswith("Rat ×3: they need 15, -, 15.")
