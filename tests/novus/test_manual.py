"""The examples in the Novus pages work, and the form can explain every key."""

import re
from pathlib import Path

import pytest

from phasekeeper.rosters.games import keys_of
from phasekeeper.rosters.novus.cards import scan_cards
from phasekeeper.rosters.novus.moves import move_from, move_keys
from tests.novus.cast import duel, novus, troll

DOCS = Path(__file__).parents[2] / "docs"
MOVES = (DOCS / "novus-moves.md").read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)


def test_the_rosters_load():
    rosters = [*blocks((DOCS / "novus.md").read_text(encoding="utf-8"), "toml"), blocks(MOVES, "toml")[0]]
    state = novus(*rosters).session.state
    assert (state["Barrow Guard 3"].sheet.resists, state.move("Shoulder Dip").is_set_up) == (("weapons",), True)


def test_a_result_in_words_is_the_same_as_its_table():
    rosters = (f'[[move]]\nname = "Rap"\nap = 3\n{row}\n' for row in blocks(MOVES, "toml")[1].splitlines())
    words, table = (novus(troll(), each).session.state.move("Rap") for each in rosters)
    assert words == table
    assert words.effects.results[0].tn == 18


def test_the_card_is_half_read_and_its_command_sets_it_up():
    [card], problems = scan_cards(blocks(MOVES, "text")[0])
    read = move_from(card.table)
    assert (problems, read.effects.halved, read.is_set_up) == ([], True, False)
    fight = duel().given('card "Hooking Blow" ap BMA', re.search(r"^    (card .*)", MOVES, re.MULTILINE)[1])
    assert fight.session.state.move("Hooking Blow").effects.results[0].save == "str"


@pytest.mark.parametrize("table", ["combatant", "skills", "weapons", "spells", "move"])
def test_every_key_has_a_meaning(table):
    own = keys_of("novus")
    keys = own if table == "combatant" else move_keys() if table == "move" else own[table].keys
    shared = {"name", "hp_lost", "side", "hidden", "group", "notes", "count"}
    assert [name for name, key in keys.items() if not key.meaning and name not in shared] == []
