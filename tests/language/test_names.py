import pytest

from tests.hero.cast import attack, conditions, duel, hero, level, uses
from tests.table import character


def cast(*names):
    return hero(*map(character, names))


def meant(fight, typed):
    """Those whom the words name."""
    everyone = fight.play(f"mark {typed} prone", "show")["combatants"]
    return [name for name, each in everyone.items() if each["conditions"]]


@pytest.mark.parametrize("typed", ["Marrow", "marrow", "MARR", '"marrow"'])
def test_enough_of_a_name_to_tell_it_apart_will_do(typed):
    assert meant(cast("Marrow", "Marl"), typed) == ["Marrow"]


def test_an_ambiguous_name_is_refused_with_the_candidates():
    refusal = cast("Marrow", "Marl").refusal("show mar")
    assert (refusal.rule, "Marrow, Marl" in refusal.message) == ("INPUT", True)


def test_an_exact_name_wins_over_a_longer_one():
    assert meant(cast("Ashling", "Ash", "Ash Wolf"), "ash") == ["Ash"]


@pytest.mark.parametrize("typed", ['"Ash Wolf"', "Ash Wolf", '"ash w"'])
def test_a_name_may_hold_spaces(typed):
    assert meant(cast("Ash", "Ash Wolf"), typed) == ["Ash Wolf"]


@pytest.mark.parametrize("name", ["Roll", "With", "Next", "At", "Allow", "Dodge", "Late", "7"])
def test_a_name_that_is_a_keyword_works_in_quotes(name):
    fight = hero(character(name, dex=20), character("Moth")).given("start")
    assert fight.play(f'"{name}": attack Moth roll 3', "next", f'attack "{name}" roll 3')["hit"]
    assert fight.play(f'show "{name}" at 1')["stun"] == 20


@pytest.mark.parametrize("name", ["Levels", "Range", "Wait", "Block"])
def test_so_does_an_attack(name):
    fight = duel(attacks=[attack("Gale", "ranged", "8d6"), attack(name, "ranged", "3d6")])
    assert fight.play(f'odds Slag with "{name}" range 5')["damage"] == "3d6"


@pytest.mark.parametrize("name", ["OCV", "None", "Damage"])
def test_so_does_a_purchase(name):
    assert uses(duel(level(8, name=name)).given(f'levels "{name}" dcv 2'), name) == {"dcv": 2}


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Ærøskøbing", "ærø"),
        ("Straße", "STRASSE"),
        ("Οδυσσέας", "οδυσ"),
        ("Ярополк", "яро"),
        ("雷神", "雷"),
        ("سندباد", "سندباد"),
        ("Zoë", "zoe\u0308"),
        ("O'Dea", "o'dea"),
        ("Mk-2 [bold]", "mk-2"),
        ("Dr. Hex, Jr.", '"Dr. Hex, Jr."'),
        ("Unit: 9", '"unit: 9"'),
        ("🐉", "🐉"),
    ],
)
def test_a_name_may_be_in_any_script(name, typed):
    assert meant(cast("Moth", name), typed) == [name]


def minions():
    return hero(character("Diver", count=11), character("Moth"))


@pytest.mark.parametrize(("typed", "name"), [("diver 1", "Diver 1"), ('"Diver 10"', "Diver 10"), ("di3", "Diver 3")])
def test_a_minion_is_known_by_his_number(typed, name):
    assert meant(minions(), typed) == [name]


@pytest.mark.parametrize(("pattern", "count"), [("diver*", 11), ('"diver 1*"', 3), ("*", 12)])
def test_a_pattern_names_all_who_fit(pattern, count):
    assert len(meant(minions(), pattern)) == count


def test_a_pattern_that_fits_nobody_is_refused():
    assert minions().refused("mark guard* prone") == "INPUT"


def test_a_name_that_holds_a_star_is_not_a_pattern():
    assert conditions(cast("A*", "Ash").given("mark A* prone"), "Ash") == set()


@pytest.mark.parametrize(
    ("typed", "ocv"), [('"Leg Sweep"', 9), ("leg sweep", 9), ("Snapshot", 6), ("move-by", 5), ('"Hip Shot"', 6)]
)
def test_spaces_and_hyphens_within_a_name_do_not_matter(typed, ocv):
    assert duel(martial=["Leg Sweep"]).play(f"odds Slag as {typed} range 1")["ocv"] == ocv


@pytest.mark.parametrize(
    ("typed", "meaning"),
    [('"Knocked Out"', "unconscious"), ("ko", "unconscious"), ("knocked down", "prone"), ('"blind"', "blinded")],
)
def test_a_condition_is_known_by_its_everyday_names(typed, meaning):
    fight = duel().given(f"mark Slag {typed}")
    assert meaning in conditions(fight, "Slag")
    assert meaning not in conditions(fight.given(f"unmark Slag {typed}"), "Slag")
