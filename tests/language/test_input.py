"""What cannot be understood is refused, saying where, and what may have been meant."""

import pytest

from tests.hero.cast import duel, level

MISTAKES = [
    ("atack Slag", ["atack", "Did you mean attack?"]),
    ("attack Slug", ["Slug", "column 8", "Did you mean Slag?"]),
    ("attack Slag with Gael", ["Gael", "column 18", "Did you mean Gale?"]),
    ("attack Slag wiht Gale", ["wiht", "column 13", "Did you mean with?"]),
    ("attack Slag range far", ["far", "column 19", "a number"]),
    ("attack Slag roll 19", ["19", "3 to 18"]),
    ("attack Slag roll 1 2 7", ["7", "1 to 6"]),
    ("attack Slag roll 9 dice 1 2 3", ["8 dice, not 3"]),
    ("attack", ["needs a combatant", "Wren, Slag"]),
    ("levels ocv", ["needs a number"]),
    ("levels ocv 1 ocv 1", ["twice"]),
    ("levels ocv -1", ["-1"]),
    ("Slag dodge", ["Slag: COMMAND"]),
    ("Slug: dodge", ["Did you mean Slag?"]),
    ("Wren:", ["needs a verb"]),
    ("next please", ["please", "column 6"]),
    ('act half "waves', ["column 10", "never closed"]),
    ("dodge allow", ["the reason"]),
    ("why 99", ["99", "1 to 2"]),
    ("show at 0", ["1 to 2"]),
    ("note " + "x" * 5000, ["at most"]),
]


@pytest.mark.parametrize(("command", "phrases"), MISTAKES, ids=lambda value: str(value)[:30])
def test_a_mistake_is_named_with_what_would_do(command, phrases):
    refusal = duel(level(8)).refusal(command)
    assert refusal.rule == "INPUT"
    assert [phrase for phrase in phrases if phrase not in refusal.message] == [], refusal.message


@pytest.mark.parametrize("command", ["attack Slug", "attack Slag roll 19", "attack Slag roll 9 dice 1", "fly"])
def test_the_gm_cannot_allow_it(command):
    assert duel().refused(f'{command} allow "please"') == "INPUT"


def test_someone_with_several_purchases_is_asked_which():
    assert "Skill, Ace" in duel(level(8), level(8, name="Ace")).refusal("levels ocv 2").message


@pytest.mark.parametrize(
    "command",
    [
        "ATTACK SLAG WITH GALE ROLL 9 STUN 30 BODY 8",
        "  attack   Slag\twith Gale roll 9 stun 30 body 8  ",
        "attack Slag with Gale roll 9 stun 30 body 8 # roll 18, he said",
        "wren:attack “Slag” with Gale roll 9 stun 30 body 8",
        "Wren : attack Slag body 8 stun 30 roll 2, 3, 4 with Gale",
        "a sl roll 9 dice 4,4,4,4,4,4,3,3",
    ],
)
def test_case_spacing_comments_and_the_order_of_clauses_do_not_matter(command):
    assert duel().play(command)["taken"] == {"stun": 18, "body": 0}


def test_a_hash_in_quotes_is_not_a_comment():
    assert "door #3" in duel().play('act half "opens door #3"')["story"]


def test_control_characters_never_reach_the_record():
    assert "\x1b" not in duel().play('note "\x1b[2Jgone"')["story"]
