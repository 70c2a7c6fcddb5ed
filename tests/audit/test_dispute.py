import pytest

from tests.audit.cast import started


def disputed():
    return started("move", 'dispute 3 by Anvil "a wall is there"')


def open_disputes(fight):
    return fight.play("show")["disputes"]


def test_play_goes_on_while_a_dispute_is_open():
    fight = disputed().given("dodge", "next")
    assert open_disputes(fight) == 1
    assert fight.play("why 4")["story"] == "Anvil disputes entry 3: a wall is there"


@pytest.mark.parametrize("ruling", ['stands 3 "it is a door"', 'concede 3 "so it is"', "amend 3 dodge", "amend 3 drop"])
def test_a_ruling_or_an_amendment_closes_every_dispute_of_that_entry_and_no_other(ruling):
    fight = disputed().given('dispute 3 "and too far"', 'dispute 2 "we were not ready"', ruling)
    assert [each.about for each in fight.history.fight.disputes] == [2]


def test_conceding_leaves_play_as_it_was():
    fight = disputed()
    before = fight.play("show")["combatants"]
    assert fight.given('concede 3 "so it is"').play("show")["combatants"] == before


def test_there_is_no_ruling_without_a_dispute():
    fight = disputed().given('stands 3 "it is a door"')
    assert fight.refused('stands 3 "I say again"') == "DISPUTE"
    assert fight.refused('concede 2 "unasked"') == "DISPUTE"


def test_a_dispute_needs_an_entry_and_an_objection():
    assert disputed().refused('dispute 99 "never happened"') == "INPUT"
    assert disputed().refused("dispute 3") == "INPUT"


def test_undo_passes_over_a_dispute_and_strikes_the_play():
    fight = disputed().given("undo")
    assert (open_disputes(fight), fight.play("why 3")["status"]) == (1, "struck")


def test_undoing_an_amendment_reopens_its_dispute_and_redo_closes_it():
    fight = disputed().given("amend 3 dodge")
    assert open_disputes(fight.given("undo")) == 1
    assert open_disputes(fight.given("redo")) == 0


@pytest.mark.parametrize(("verdict", "outcome"), [("stands", "Ruled to stand"), ("concede", "Conceded")])
def test_why_quotes_a_settled_dispute_and_its_ruling(verdict, outcome):
    fight = disputed().given("dodge", f'{verdict} 3 "I checked the map"').reopen()
    assert fight.session.send("why 3").lines[1:3] == [
        "Disputed in entry 4: a wall is there",
        f"{outcome} in entry 6: I checked the map",
    ]


def test_who_objects_may_come_after_the_objection():
    assert started("move").play('dispute 3 "a wall" by Anvil')["story"] == "Anvil disputes entry 3: a wall"
