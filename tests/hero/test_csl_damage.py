import pytest

from tests.hero.cast import duel, level


def heroic(*levels):
    return duel(*levels, options=["heroic"])


def dice(fight, weapon):
    return fight.play(f"odds Slag with {weapon}")["damage"]


@pytest.mark.parametrize(
    ("weapon", "count", "expected"),
    [("Sabre", 2, "1½d6K"), ("Sabre", 4, "2d6K"), ("Cudgel", 4, "6d6"), ("Bow", 2, "2d6+1K"), ("Punch", 2, "4d6")],
)
def test_two_levels_add_a_damage_class(weapon, count, expected):
    assert dice(heroic(level(8, count=4)).given(f"levels damage {count}"), weapon) == expected


@pytest.mark.parametrize(("weapon", "expected"), [("Foil", "2d6K"), ("Cudgel", "8d6"), ("Punch", "6d6")])
def test_they_at_most_double_the_attack(weapon, expected):
    assert dice(heroic(level(8, count=12)).given("levels damage 12"), weapon) == expected


def test_they_add_nothing_to_an_attack_that_they_do_not_cover():
    assert dice(heroic(level(3, ["Swords"])).given("levels damage 2"), "Cudgel") == "4d6"


def test_levels_from_several_purchases_pool():
    fight = heroic(level(3, ["Swords"]), level(8, name="Ace")).given("levels Skill damage 1, Ace damage 1")
    assert (dice(fight, "Sabre"), dice(fight, "Cudgel")) == ("1½d6K", "4d6")


@pytest.mark.parametrize(("count", "expected"), [(3, "1d6+1K"), (8, "2d6K")])
def test_a_level_that_adds_nothing_is_allowed_and_the_log_says_so(count, expected):
    fight = heroic(level(3, ["Foil"], count=8))
    assert "add nothing" in fight.play(f"levels damage {count}")["story"]
    assert dice(fight, "Foil") == expected


def test_the_added_dice_are_rolled():
    fight = heroic(level(8, count=4)).given("levels damage 4")
    assert fight.play("attack Slag with Cudgel roll 9 dice 6 5 4 3 2 1")["rolled"] == {"stun": 21, "body": 6}


def test_they_never_add_to_a_mental_attack():
    assert dice(heroic(level(8, count=4)).given("levels damage 4"), "Dread") == "4d6"
