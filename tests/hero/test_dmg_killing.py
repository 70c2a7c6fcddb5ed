import pytest

from tests.hero.cast import attack, duel


def rolled(damage, dice):
    return duel(attacks=[attack("Dart", "ranged", damage)]).play(f"attack Slag roll 9 {dice}")["rolled"]


@pytest.mark.parametrize(("face", "multiplier"), [(1, 1), (2, 1), (3, 2), (4, 3), (5, 4), (6, 5)])
def test_body_is_the_total_and_stun_is_that_times_a_die_less_one(face, multiplier):
    assert rolled("3d6K", f"dice 3 4 5 stundie {face}") == {"stun": 12 * multiplier, "body": 12}


@pytest.mark.parametrize(("damage", "faces", "body"), [("1d6+1K", "4", 5), ("1½d6K", "4 5", 7), ("2d6-1K", "4 5", 8)])
def test_pips_and_half_dice_go_into_the_body(damage, faces, body):
    assert rolled(damage, f"dice {faces} stundie 3") == {"stun": 2 * body, "body": body}


def test_the_totals_may_be_called():
    assert rolled("2d6K", "stun 27 body 9") == {"stun": 27, "body": 9}


@pytest.mark.parametrize("dice", ["stun 26 body 13", "stun 60 body 9", "stun 8 body 9", "dice 3 4 stundie 7"])
def test_what_the_dice_cannot_show_is_refused(dice):
    assert duel().refused(f"attack Slag with Bow roll 9 {dice}") == "INPUT"
