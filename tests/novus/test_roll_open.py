import pytest

from tests.novus.cast import clash


@pytest.mark.parametrize(
    ("faces", "dice"),
    [
        ("7 6", 13),
        ("10 4 6", 20),
        ("4 10 10 1", 25),
        ("1 9 3", 7),
        ("1 9 1 1 10", -2),
        ("10 10 3 10 2", 35),
        ("1 1 2 1 4", -5),
        ("13", 13),
    ],
)
def test_tens_explode_and_ones_implode_and_a_chain_keeps_its_direction(faces, dice):
    assert clash("attack Troll").play(f"resolve roll {faces}")["total"] == dice + 10


@pytest.mark.parametrize("faces", ["10 4", "1 4", "10 4 10", "7 6 5", "1 10 3", "11 4", "0 4"])
def test_faces_that_are_not_one_whole_roll_are_refused(faces):
    assert clash("attack Troll").refused(f"resolve roll {faces}") == "INPUT"


def test_dice_that_are_left_out_are_rolled_and_shown():
    fight = clash("attack Troll")
    [throw] = fight.play(f"why {fight.play('resolve')['entry']}")["dice"]
    assert throw["by"] == "engine"
