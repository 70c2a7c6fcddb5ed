"""Whatever is chosen from a card's menus, the fight and the catalogue get exactly that Move."""

from random import Random

import pytest

from phasekeeper.language.novus.rulings import card_command
from phasekeeper.rosters.novus.kept import keep, kept
from phasekeeper.rosters.novus.moves import move_from, move_table
from phasekeeper.tui.novus.pasting import read_pasted
from phasekeeper.tui.novus.setting_up import Choose, recipes, removals
from tests.novus.cast import duel


def answered(questions, random):
    answer = None
    try:
        while True:
            question = questions.send(answer)
            answer = random.choice(question.answers)[1] if isinstance(question, Choose) else random.randint(1, 4)
    except StopIteration as done:
        return done.value


def arrives(fight, move):
    fight.given(card_command(fight.session.state, move))
    keep(move)
    assert move_table(fight.session.state.move(move.name)) == move_table(move)
    assert move_table(move) in map(move_table, kept().moves)


@pytest.mark.parametrize("seed", range(6))
def test_every_way_through_the_menus_gives_a_move_that_can_be_stored(seed):
    random, fight, move = Random(seed), duel(), move_from({"name": "Trick", "ap": 3})
    for _ in range(40):
        recipe = random.choice([each for _, each in (*recipes(move), *removals(move)) if each])
        move = move_from(move_table(answered(recipe(move), random)))
        arrives(fight, move)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Knight's Due", "He shouts \"yield\", and the foe's 5' step is lost; see #3, p. 12: \\ [b]x[/b]."),
        ('The "Long" Way', "“Curly” quotes."),
        ("allow", "allow"),
        ("Écu 42", "Very long. " * 170),
    ],
    ids=["straight", "curly", "keyword", "long"],
)
def test_a_cards_own_words_arrive_as_they_were_pasted(name, text):
    [move], problems = read_pasted(f"{name} (2)\nAB: -1 DEF: +0 AP: BMA - 1\nEffects: {text}")
    assert (problems, move.text) == ([], text.strip())
    arrives(duel(), move)
