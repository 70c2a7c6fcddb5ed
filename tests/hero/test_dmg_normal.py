import pytest

from tests.hero.cast import attack, duel, vitals


def rolled(damage, dice):
    return duel(attacks=[attack("Gale", "ranged", damage)]).play(f"attack Slag roll 9 {dice}")["rolled"]


def test_stun_is_the_total_and_body_counts_ones_as_none_and_sixes_as_two():
    assert rolled("6d6", "dice 6 5 4 4 2 1") == {"stun": 22, "body": 6}
    assert rolled("3d6", "dice 6 6 6") == {"stun": 18, "body": 6}
    assert rolled("3d6", "dice 1 1 1") == {"stun": 3, "body": 0}


@pytest.mark.parametrize(("face", "stun", "body"), [(1, 1, 0), (2, 1, 0), (3, 2, 0), (4, 2, 1), (5, 3, 1), (6, 3, 1)])
def test_a_half_die_is_halved_upward_and_does_body_from_four(face, stun, body):
    assert rolled("1½d6", f"dice 1 {face}") == {"stun": 1 + stun, "body": body}


def test_the_totals_may_be_called():
    assert rolled("8d6", "stun 28 body 8") == {"stun": 28, "body": 8}


@pytest.mark.parametrize(
    "dice", ["dice 1 2 3", "dice 1 1 1 1 1 1 1 7", "stun 49 body 8", "stun 7 body 0", "stun 30 body 17"]
)
def test_what_the_dice_cannot_show_is_refused(dice):
    assert duel().refused(f"attack Slag with Gale roll 9 {dice}") == "INPUT"


def test_dice_that_are_left_out_are_rolled():
    assert 8 <= rolled("8d6", "")["stun"] <= 48


def test_damage_dice_on_a_miss_are_ignored():
    fight = duel().given("attack Slag with Gale roll 18 dice 6 6 6 6 6 6 6 6")
    assert vitals(fight, "Slag") == (50, 15, 50)
