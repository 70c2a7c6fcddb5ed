import pytest

from tests.hero.ring import has, ring, value


def test_it_goes_through_each_ones_defences():
    fight = ring().given("hurt * stun 20 body 6")
    assert (value(fight, "stun", "Ash"), value(fight, "body", "Ash"), value(fight, "stun")) == (35, 9, 180)


@pytest.mark.parametrize(
    ("words", "stun", "body"),
    [
        ("stun 20 body 6 killing", 20, 6),
        ("stun 9 body 2 direct", 9, 2),
        ("stun 9 mental", 9, 0),
        ('3d6 ed "fire" dice 6 6 6', 13, 1),
        ("1d6K dice 4 stundie 3", 8, 4),
    ],
)
def test_it_may_be_of_any_kind(words, stun, body):
    assert ring().play(f"hurt Ash {words}")["taken"] == {"stun": stun, "body": body}


def test_it_stuns_as_a_blow_would():
    assert has(ring().given("hurt Ash stun 26"), "stunned", "Ash")


def test_it_needs_an_amount():
    assert ring().refused("hurt Ash") == "INPUT"


def test_direct_damage_is_not_doubled_on_the_unconscious():
    assert ring().given("mark Ash unconscious").play("hurt Ash stun 9 direct")["taken"]["stun"] == 9


@pytest.mark.parametrize(("typed", "dice"), [("2d6 killing", "2d6K"), ("1 1/2d6", "1½d6"), ('"1 1/2d6K"', "1½d6K")])
def test_its_dice_may_be_written_as_people_write_them(typed, dice):
    assert f" {dice} " in ring().play(f"hurt Birch {typed}")["story"]


def test_a_mark_with_the_same_name_is_no_defence():
    assert value(ring().given('mark Birch "poison"', 'hurt Birch stun 10 direct "poison"'), "stun") == 190
