import pytest

from tests.rosters.samples import TOML
from tests.table import Fight


@pytest.fixture
def fight():
    return Fight("hero5", TOML).given("start")


def sheet(fight, who):
    return fight.session.state[who].sheet


def test_add_takes_the_keys_of_a_roster_and_undo_takes_it_back(fight):
    fight.play('add Bosun str 20 attack Pin kind hth damage 2d6 end 3 tags "Clubs, Gear", end 44')
    bosun = sheet(fight, "Bosun")
    assert (bosun["str"], bosun["pd"], bosun["end"]) == (20, 4, 44)
    assert (bosun.attack("Pin").end, bosun.attack("Pin").tags) == (3, ("Clubs", "Gear"))
    assert "Bosun" not in fight.given("undo").play("show")["combatants"]


def test_six_of_these_are_one_entry_and_one_group(fight):
    assert fight.play("add 6 Rat dex 14")["entry"] == 3
    assert [sheet(fight, f"Rat {number}").group for number in range(1, 7)] == ["Rat"] * 6


def test_more_of_a_group_are_unhurt_copies_whose_numbers_go_on(fight):
    fight.play("edit dockhand* str 18", 'set "Dockhand 1" stun 1', "add 2 dockhand", "add Dockhand")
    assert [(sheet(fight, f"Dockhand {n}")["str"], fight.show(f"Dockhand {n}")["stun"]) for n in (3, 4, 5)] == [
        (18, 20)
    ] * 3


def test_someone_new_can_be_like_someone_here(fight):
    twin = sheet(fight.given("add Twin like Zoë side foes"), "Twin")
    assert (twin.side, twin.attacks) == ("foes", sheet(fight, "Zoë D'Arc").attacks)


def test_edit_changes_what_it_names_and_keeps_wounds_and_assignments(fight):
    fight.play(
        "levels ocv 2", "set Zoë stun 10", 'edit Zoë stun 33 attack sabre damage 2d6K tags "Blades", drop attack Fla'
    )
    zoe = sheet(fight, "Zoë D'Arc")
    assert [(each.name, str(each.damage), each.str_min) for each in zoe.attacks] == [("Sabre", "2d6K", 10)]
    assert (fight.show("Zoë")["stun"], fight.show("Zoë")["levels"]["Fencing"]["ocv"]) == (20, 2)


def test_empty_quotes_take_a_value_away(fight):
    assert sheet(fight.given('edit Zoë attack Sabre str_min ""'), "Zoë D'Arc").attack("Sabre").str_min is None


def test_an_illegal_purchase_needs_permission(fight):
    assert fight.refused("edit Zoë level Wide cost 2 with hth") == "CSL-2PT"
    entry = fight.play('edit Zoë level Wide cost 2 with hth allow "a gift"')["entry"]
    assert "CSL-2PT" in fight.play(f"why {entry}")["rules"]


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("add Rat strr 3", "Did you mean str?"),
        ("add Rat str many", "whole number"),
        ("add Rat attack Bite damage 1d6", "Bite: `kind` is missing"),
        ('add "Zoë D\'Arc"', "already a combatant"),
        ("add 499 Rat", "at most 500"),
        ("edit Zoë", "something to change"),
        ("edit Zoë name Other", "is not a key"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(fight, command, advice):
    assert advice in fight.refusal(command).message
