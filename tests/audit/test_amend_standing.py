import pytest

from tests.audit.cast import started


def history():
    return started("move", "dodge", "undo", 'dispute 3 "too far"', "amend 3 move 5")


@pytest.mark.parametrize("verb", ["whatif", "amend"])
@pytest.mark.parametrize("entry", [1, 4, 5, 6], ids=["the opening", "a struck entry", "an undo", "a dispute"])
def test_what_is_not_standing_play_cannot_be_changed(verb, entry):
    assert history().refused(f'{verb} {entry} dodge allow "please"') == "AMEND-STANDING"


def test_naming_an_amendment_points_to_the_entry_that_it_changed():
    refusal = history().refusal("amend 7 move 10")
    assert (refusal.rule, "amends entry 3" in refusal.message) == ("AMEND-STANDING", True)


def test_an_amended_entry_keeps_its_number_and_can_be_amended_again():
    assert history().given("amend 3 move 10").show("Wren")["end"] == 38


def test_an_inserted_command_goes_by_its_amendments_number():
    fight = started("dodge", "amend 3 insert levels dcv 1", "amend 4 levels dcv 4")
    assert fight.show("Wren")["dcv"]["hth"] == 15


def test_a_redone_entry_stands_again():
    assert started("dodge", "undo", "redo").play("amend 3 move")["ok"]


def test_an_entry_that_does_not_exist_is_bad_input():
    assert history().refused("amend 99 dodge") == "INPUT"
