import pytest

from tests.novus.cast import declaring, duel, wren

UNRANKED = {"skills": [{"name": "Clubs", "ranks": 0}], "weapons": [{"name": "Mace", "skill": "Clubs"}]}


@pytest.mark.parametrize(
    "action", ["attack Troll with Mace", "block with Mace", 'attack Troll with Mace as "Basic Disarm"']
)
def test_basic_moves_need_a_rank(action):
    assert declaring(wren(**UNRANKED)).refused(f"declare {action}") == "MOVE-BASIC"


@pytest.mark.parametrize("action", ["dodge", "attack Troll with Unarmed"])
def test_dodging_and_brawling_need_none(action):
    assert declaring(wren(**UNRANKED)).given(f"declare {action}").show("Wren")["ap"] == 2


def test_a_creature_with_its_own_ab_needs_none():
    assert duel().play("declare attack Wren with Claws")["acting"] == "Wren"


def test_a_basic_move_is_not_bought():
    assert duel().refused('Wren: learn "Basic Disarm" for Knives') == "MOVE-BASIC"


def test_the_gm_may_allow_it_and_the_attack_is_then_made():
    fight = declaring(wren(**UNRANKED)).given('declare attack Troll with Mace allow "desperate"')
    assert fight.play("resolve roll 7 7")["total"] == 16
