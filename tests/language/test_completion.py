import pytest

from phasekeeper.language.interpreter import complete, verbs_of
from tests.hero.cast import duel, level
from tests.table import character


def fight():
    return duel(level(8), level(3, ["Swords"], name="Blade Work"), slag=character("Salt Golem", dex=5))


def offered(text):
    return list(complete(fight().history, text).candidates)


def test_an_empty_line_offers_every_verb_and_every_name():
    assert {verb.name for verb in verbs_of("hero5")} | {"Slag:", '"Salt Golem":'} <= set(offered(""))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("atta", ["attack"]),
        ("attack s", ["Slag", '"Salt Golem"']),
        ('attack "sa', ['"Salt Golem"']),
        ("attack Slag with g", ["Gale"]),
        ("Slag: attack Wren with ", ["Punch"]),
        ("attack Slag ran", ["range"]),
        ("levels bl", ['"Blade Work"']),
        ("levels Skill oe", ["oecv"]),
        ("levels Skill ocv 1, b", ['"Blade Work"']),
        ("mark Slag pro", ["prone"]),
        ("option spl", ["split-dcv"]),
        ("dodge all", ["allow"]),
    ],
)
def test_it_offers_what_can_come_next(text, expected):
    assert offered(text) == expected


@pytest.mark.parametrize("text", ["attack Slag roll ", "attack Nobody with ", "fly "])
def test_it_offers_nothing_where_no_word_would_do(text):
    assert offered(text) == []


def test_it_says_where_the_word_being_typed_begins():
    assert [complete(fight().history, text).start for text in ("attack ", "attack sl", 'attack "sa')] == [7, 7, 7]


def test_it_reaches_into_a_command_held_by_another():
    history = fight().given("attack Slag").history
    assert complete(history, "late Slag: abo").candidates == ["abort"]
    assert complete(history, "whatif 3 attack Slag with bo").candidates == ["Bow"]


@pytest.mark.parametrize("verb", [verb.name for verb in verbs_of("hero5")])
def test_every_verb_has_help(verb):
    [entry] = fight().play(f"help {verb}")["commands"]
    assert (entry["name"], entry["help"][-1]) == (verb, ".")
