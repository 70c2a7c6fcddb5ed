"""AMEND-ONLY: later play rests on a corrected entry's first ruling, which must decide nothing new."""

import pytest

from tests.table import Fight, character


def skirmish(*commands, seed=1, **gob):
    """The goblins are to declare, in entry 5."""
    sword, pick = ([{"name": "Blade", "ab": ab, "base_damage": 6, "size": "medium"}] for ab in (8, 5))
    ana = character("Ana", side="party", hp=40, weapons=sword, **{"def": 15})
    gobs = character("Gob", count=3, **{"hp": 12, "weapons": pick, "def": 13} | gob)
    fight = Fight("novus", ana, gobs, seed=seed)
    return fight.given("Ana: initiative 9 9", "Gob*: initiative 3 3", "start", *commands)


def corrected():
    """Gob 3 was felled by a roll that should have missed, and so made no attack."""
    play = ("Gob*: attack Ana", 'attack "Gob 3"', "resolve roll 6 6", "next", "Gob*: resolve rolls 12 15", "next")
    return skirmish(*play, "amend 7 only resolve roll 2 2")


def test_an_amendment_is_refused_if_the_first_ruling_would_now_fell_someone():
    refusal = corrected().refusal('amend 6 attack "Gob 1"')
    assert (refusal.rule, "entry 7 as it was first ruled" in refusal.message) == ("AMEND-ONLY", True)


@pytest.mark.parametrize("way", [["amend 6 only {}"], ["amend 7 resolve roll 2 2", "amend 6 {}"]])
def test_either_way_that_the_refusal_names_gives_the_right_board(way):
    fight = corrected()
    fight.given(*(each.format('attack "Gob 1"') for each in way))
    assert (fight.show("Gob 1")["hp"], "Gob 1 attacks" in fight.play("why 9")["story"]) == (12, True)


def test_a_whatif_tells_a_corrected_entry_once_and_never_by_its_first_ruling():
    [pair] = [
        each for each in corrected().play('whatif 6 attack "Gob 3" mod -1 "far"')["differences"] if each["entry"] == 7
    ]
    assert ("miss" in pair["was"], "miss" in pair["would"]) == (True, True)


def test_why_marks_damage_that_was_taken_back():
    [ledger] = corrected().play('why "Gob 3" hp')["sums"]
    assert ledger["terms"][1]["label"].endswith(", as first ruled")


def test_the_member_who_falls_loses_his_chance_and_nobody_gains_one():
    play = ("Gob*: attack Ana", 'attack "Gob 1"', "resolve roll 2 2", "next", "Gob*: resolve rolls 12 5 15", "next")
    found = skirmish(*play).play("whatif 7 resolve roll 8 8")
    assert (found["gained"], found["lost"][0]) == ([], "Gob 1 in Round 1, resolving")


def test_it_is_refused_if_the_first_ruling_would_fell_someone_part_way_through_a_volley():
    play = ("Gob*: attack Ana", "declare nothing", "hurt Ana 20", "next", "Gob*: resolve rolls 12 12 12")
    fight = skirmish(*play, "amend 7 only hurt Ana 1")
    assert "harm in entry 9" in fight.refusal("amend 7 insert hurt Ana 8").message
    assert fight.given("amend 7 only insert hurt Ana 8").show("Ana")["hp"] == 40 - 8 - 1 - 3 * 8


def test_a_corrected_roll_is_not_made_once_its_declaration_is_corrected_away():
    fight = corrected().given("amend 7 only resolve roll 5 5", "amend 6 only declare nothing")
    assert fight.show("Gob 3")["hp"] == 12


def test_a_later_blow_that_is_amended_is_told_on_the_corrected_board():
    fight = skirmish('hurt "Gob 1" 11', "note x", 'hurt "Gob 1" 5', "amend 5 only drop", 'amend 7 hurt "Gob 1" 20')
    assert (fight.show("Gob 1")["conditions"], "dead" in fight.play("why 7")["story"]) == (["dying"], False)


def test_a_second_correction_leaves_the_blow_of_someone_whom_the_first_has_felled():
    volley = ("next", "Gob*: resolve rolls 12 5 5", "next group")
    play = ("Gob*: attack Ana", "declare nothing", "note x", *volley, "Gob*: attack Ana", "declare nothing", *volley)
    fight = skirmish(*play, 'amend 7 only hurt "Gob 1" 12')
    assert fight.play("amend 12 only Ana: declare move")["effects"] == []


def test_an_entry_that_a_correction_has_struck_out_cannot_be_amended():
    play = ("Gob*: attack Ana", "declare nothing", "next", "Gob*: resolve rolls 12 5 5", "next group")
    fight = skirmish(*play, "amend 5 only Gob*: declare dodge")
    assert fight.refused("amend 8 only Gob*: resolve rolls 12 12 12") == "AMEND-STANDING"
