import pytest

from phasekeeper.domain.novus.catalogue import MOVES
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.rosters.novus.keys import write
from phasekeeper.rosters.novus.moves import move_from, move_table
from tests.novus.cast import SPELLS, move, novus, wren
from tests.table import character

ODD_WEAPONS = [
    {"name": "Oathkeeper", "like": "Spear", "dr": 11, "skill": "Swords"},
    {"name": "Rock", "ab": 3, "base_damage": 4, "increment": 20},
    {"name": "Horn Bow", "dr": 7, "size": "small", "increment": 60, "bow": True, "skill": "Bows", "stowed": True},
    {"name": "Brick", "dr": 0, "thrown": True, "types": ["bashing"]},
]


@pytest.mark.parametrize(
    "keys",
    [
        {},
        {"resists": ["weapons"], "overcome_by": ["silver"], "weapons": [{"name": "Mace", "tags": ["silver"]}]},
        {"spells": [{"name": "Hex", "ctn": 9, "sp": 1, "on_hit": ["target ab -2 for 2 rounds unless will save 17"]}]},
        {"weapons": ODD_WEAPONS, "armor": ["Chain", "Skullcap"], "shield": "small", "talents": ["Ambidexterity"]},
        {
            "casting_ranks": 4,
            "adept": "minor",
            "casting_stat": "wis",
            "spells": [*SPELLS, {"name": "Glim", "ctn": 9, "sp": 0}],
        },
    ],
)
def test_a_sheet_that_is_written_reads_back_the_same(keys):
    sheet = novus(wren(**keys)).session.state["Wren"].sheet
    assert novus(character("Wren", side="party", **write(sheet))).session.state["Wren"].sheet == sheet


@pytest.mark.parametrize(
    ("roster", "problem"),
    [
        (wren(weapons=[{"name": "Broadswrod", "skill": "Swords"}]), "Did you mean Broadsword"),
        (wren(weapons=[{"name": "Mace", "skill": "Maces"}]), "not among `skills`"),
        (wren(armor=["Chain", "Plate"]), "one piece each"),
        (wren(skills=[{"name": "Axes", "moves": ["All Out Atack"]}], weapons=[]), "Did you mean All Out Attack"),
        (wren(training=3), "from 0 to 2"),
        (wren(spells=[{"name": "Glim"}]), "`ctn` is missing"),
        (move("Lob", ap="soon"), "AP is a number"),
    ],
)
def test_a_mistake_is_named(roster, problem):
    with pytest.raises(Refusal, match=problem):
        novus(roster)


def test_a_weapon_with_a_size_and_no_dr_is_pointed_out():
    story = novus(wren(weapons=[{"name": "Broadswrod", "size": "large"}])).play("why 1")["story"]
    assert "Broadswrod has no DR" in story


def test_fists_with_a_skill_are_the_unarmed_attack():
    assert novus(wren(weapons=[{"name": "Fists", "skill": "Knives"}])).show("Wren")["ab"] == {"Unarmed": 5}


def test_a_weapon_with_no_size_is_noted_until_it_has_one():
    fight = novus(character("Ogre", weapons=[{"name": "Large Club", "ab": 18, "base_damage": 12}]))
    [note] = fight.given("edit Ogre hp 84").session.state["Ogre"].sheet.notes
    assert "Large Club has no `size`" in note
    assert "no size, so 3 AP" in "\n".join(fight.session.send("show Ogre").lines)
    assert fight.given('edit Ogre weapon "Large Club" size large').session.state["Ogre"].sheet.notes == ()


@pytest.mark.parametrize("known", MOVES, ids=lambda each: each.name)
def test_every_built_in_move_can_be_written_in_the_keys_that_users_have(known):
    again = move_from(move_table(known) | {"name": "Copy"})
    assert move_table(again) == move_table(known) | {"name": "Copy"}
    assert again.effects.every_result == known.effects.every_result
