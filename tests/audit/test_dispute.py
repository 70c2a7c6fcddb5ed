import pytest

from tests.audit.cast import started
from tests.table import Fight, character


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


@pytest.mark.parametrize("named", [3, 4], ids=["by the entry that it contests", "by its own"])
def test_a_dispute_can_be_withdrawn(named):
    fight = disputed().given(f"withdraw {named}")
    assert (open_disputes(fight), fight.play("why 3")["status"]) == (0, "stands")
    assert fight.refused(f"withdraw {named}") == "DISPUTE"


def test_withdrawing_one_dispute_leaves_another_of_the_same_entry():
    fight = disputed().given('dispute 3 "and too far"', "withdraw 4")
    assert [each.raised for each in fight.history.fight.disputes] == [5]


def test_undo_says_which_dispute_it_passed_over_and_how_to_take_that_back():
    assert (
        disputed()
        .play("undo")["story"]
        .endswith("the dispute in entry 4. To take that back instead, `redo` and `withdraw 4`.")
    )


@pytest.mark.parametrize("change", ["3 move", '3 move allow "why not"', "3 insert note before"])
def test_an_amendment_that_leaves_the_entry_as_it_was_closes_nothing(change):
    assert open_disputes(disputed().given(f"amend {change}")) == 1


@pytest.mark.parametrize(("change", "left"), [("levels ocv 3", 1), ("levels dcv 4", 0)])
def test_amending_an_earlier_entry_closes_a_dispute_only_if_the_outcome_changes(change, left):
    fight = started("levels ocv 4", 'attack "Guard 1" with Spark roll 16', 'dispute 4 "out of range"')
    assert open_disputes(fight.given(f"amend 3 {change}")) == left


def test_amending_the_damage_closes_a_dispute_of_its_attack():
    fight = started("attack Anvil roll 9 wait", "damage stun 30 body 8", 'dispute 3 "too much"')
    assert fight.play("amend 4 damage stun 20 body 8")["closes"] == [3]


def test_it_closes_when_the_same_damage_goes_to_someone_else():
    sword = [{"name": "Sword", "ab": 10, "base_damage": 8, "size": "medium"}]
    fight = Fight("novus", character("Orc", weapons=sword), character("Ana", hp=50), character("Bo", hp=50))
    fight.given("Orc: initiative 9 9", "Ana, Bo: initiative 2 2", "start", "Bo, Ana: declare nothing", "attack Ana")
    assert fight.given("resolve roll 5 5", 'dispute 7 "not me"').play("amend 6 attack Bo")["closes"] == [7]
