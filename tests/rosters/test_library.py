"""Combatants that are kept between fights."""

import pytest

from phasekeeper.domain.games import RULESETS
from phasekeeper.exports import export_to
from phasekeeper.rosters.files import check_documents
from phasekeeper.rosters.library import folder, library
from phasekeeper.session import Store
from tests.table import Fight, character

VILLAIN = character("Vex", dex=23, stun=44, hidden=True, attacks=[{"name": "Lash", "kind": "hth", "damage": "3d6"}])


def put(name, text):
    folder().mkdir(exist_ok=True)
    (folder() / name).write_text(text, encoding="utf-8")


def sheets(fight):
    return {who: each.sheet for who, each in fight.session.state.combatants.items()}


@pytest.mark.parametrize("rules", RULESETS)
def test_each_game_has_a_dozen_stock_foes_who_need_no_notes(rules):
    stock = library().matching("", rules)
    assert len(stock) == 12
    for each in stock:
        checked = check_documents([each.document()], rules)
        assert (checked.roster.sheets[0].notes, checked.remarks[each.name]) == ((), [])


def test_more_of_a_stock_foe_go_on_from_the_last_number():
    fight = Fight("hero6", VILLAIN).given("bring 2 agent", "bring agent side raiders")
    assert list(sheets(fight)) == ["Vex", "Agent 1", "Agent 2", "Agent 3"]


def test_someone_who_is_saved_comes_to_a_later_fight_unhurt_and_in_view():
    first = Fight("hero5", VILLAIN).given("set Vex stun 3", "keep Vex")
    second = Fight("hero5", character("Ana")).given("bring vex")
    assert (second.show("Vex")["stun"], sheets(second)["Vex"].hidden) == (44, False)
    assert sheets(second)["Vex"].attacks == sheets(first)["Vex"].attacks
    assert Fight("hero6", character("Ana")).refused("bring vex") == "INPUT"


def test_saving_again_replaces_the_file_and_a_group_is_saved_as_one():
    fight = Fight("hero5", character("Imp", count=3)).given("keep Imp", "edit Imp* dex 17")
    assert "in place of the earlier one" in fight.play("keep Imp 2")["message"]
    assert [(each.name, each.table["dex"]) for each in library().kept if not each.is_stock] == [("Imp", 17)]


def test_a_novus_combatant_is_saved_with_the_moves_that_he_knows():
    moves = '[[move]]\nname = "Lunge"\nkind = "melee"\ncost = 2\nab = 1\nap = 4\n'
    skills = [{"name": "Blades", "ranks": 9, "moves": ["Lunge"]}]
    Fight("novus", moves + character("Ana", skills=skills)).given("keep Ana")
    assert Fight("novus", character("Bo")).given("bring Ana").session.state.move("Lunge").ab == 1


def test_any_roster_in_the_folder_counts_and_hides_a_stock_foe_of_its_name():
    put("gang.csv", "name,dex\nAgent,29\n")
    assert sheets(Fight("hero5", VILLAIN).given("bring Agent"))["Agent"]["dex"] == 29


def test_a_file_of_the_users_own_is_never_written_over():
    put("vex.toml", text := 'rules = "hero5"\n' + character("Vex"))
    assert "another name" in Fight("hero5", VILLAIN).refusal("keep Vex").message
    assert (folder() / "vex.toml").read_text(encoding="utf-8") == text


def test_a_broken_file_is_named_and_costs_nobody_else():
    put("broken.toml", "[[combatant]\n")
    assert ["broken.toml" in problem for problem in library().problems] == [True]
    assert library().matching("thug", "hero5")


def test_a_fight_is_exported_as_a_roster_that_gives_the_same_sheets(tmp_path):
    fight = Fight("hero5", VILLAIN, character("Imp", count=3), character("Orc", count=2)).given('edit "Orc 2" str 20')
    export_to(fight.history, path := tmp_path / "cast.toml")
    export_to(fight.history, path)
    assert "count = 3" in path.read_text(encoding="utf-8")
    again = Store(":memory:").create("again", None, [path]).state
    assert {who: each.sheet for who, each in again.combatants.items()} == sheets(fight)
