import pytest

from phasekeeper.domain.rulebook import Refusal
from phasekeeper.rosters.novus.keys import write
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
