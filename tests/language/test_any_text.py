"""Whatever is typed or read, there is a result or a message, and never a traceback."""

import csv
import io
import re
import tempfile
from pathlib import Path
from random import Random

import msgspec
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from phasekeeper.domain.games import RULESETS
from phasekeeper.domain.hero.model.damage import Damage
from phasekeeper.domain.rulebook import RULES, BadInput, Refusal
from phasekeeper.language.interpreter import complete, verbs_of
from phasekeeper.rosters.formats import ENDINGS
from phasekeeper.session import Store
from phasekeeper.text import printable
from tests.invariants import babble
from tests.invariants.casts import CASTS
from tests.table import Fight, character

each_game = pytest.mark.parametrize("rules", RULESETS)
quickly = settings(max_examples=30, deadline=None, derandomize=True, database=None)
any_text = st.text(st.characters(), max_size=40)  # lone surrogates too, which is what bad bytes in an argument become
whims = st.integers(0, 2**32).map(Random)


def under_way(rules):
    return Fight(rules, CASTS[rules]).given("start")


def answered(fight, line):
    assert 0 <= complete(fight.history, line).start <= len(line)
    before, reply = fight.history.fight, fight.session.send(line)
    assert reply.lines
    if reply.ok:
        msgspec.json.encode(reply.data)
        assert all(each == printable(each) for each in reply.lines)
    else:
        assert reply.refusal.rule in RULES
        assert fight.history.fight == before


@each_game
@quickly
@given(texts=st.lists(any_text, max_size=8), random=whims)
def test_any_text_as_a_command_or_after_a_verb(rules, texts, random):
    fight = under_way(rules)
    for text in texts:
        verb = random.choice(verbs_of(rules)).name
        for line in (text, f"{verb} {text}", f'{verb} "{text}"', f'next allow "{text}"'):
            answered(fight, line)


@each_game
@quickly
@given(random=whims)
def test_a_command_that_is_nearly_right_or_cut_short(rules, random):
    fight = under_way(rules)
    for verb in random.sample(verbs_of(rules), 4):
        line = babble.command(fight.history, random, verb=verb.name)
        answered(fight, babble.garbled(line, random))
        answered(fight, line[: random.randrange(len(line))])


@settings(quickly, max_examples=200)
@given(
    text=any_text | st.lists(st.sampled_from([*"01259½+-/ .,Kk", "d6", "d6", "1/2", "pip"]), max_size=6).map("".join)
)
@example(text="9" * 5000 + "d6")
def test_any_text_as_damage_dice(text):
    try:
        damage = Damage.parse(text)
    except BadInput:
        return
    assert damage.total((1,) * damage.thrown) >= 0
    assert not damage.thrown or Damage.parse(str(damage)) == damage


CARD = "Wheeling Cut (4)\nAB: -2   DEF: +1   AP: BMA + 1   Rng: --\nEffects: It goes round,\nand round.\n\n"


@settings(quickly, max_examples=100)
@given(
    start=st.integers(0, len(CARD)), length=st.integers(0, 12), text=st.text(max_size=6) | st.sampled_from(CARD.split())
)
def test_a_move_card_with_any_text_in_any_place(start, length, text):
    opened("novus", ".txt", (CARD[:start] + text + CARD[start + length :] + CARD.replace("Cut", "Cat")).encode())


def opened(rules, ending, content):
    """A fight from this roster must be refused with a message, or else be one that can be played."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"roster{ending}")
        path.write_bytes(content)
        try:
            session = Store(":memory:").create("test", rules, [path], seed=1)
        except Refusal:
            return
    for line in ("start", "show", *(f'show "{name}"' for name in list(session.state.combatants)[:6]), "next", "why 1"):
        assert session.send(line).lines


@each_game
@quickly
@given(ending=st.sampled_from(ENDINGS), content=st.binary(max_size=60) | st.text(max_size=60).map(str.encode))
def test_any_bytes_as_a_roster_of_any_format(rules, ending, content):
    opened(rules, ending, content)


ODD_VALUES = [
    "0",
    "-1",
    "9999",
    "-9999",
    "1" + "0" * 30,
    "1.5",
    "nan",
    "true",
    '""',
    '"*"',
    '"½"',
    "[]",
    "[[]]",
    "{}",
    "[{}]",
    "1979-05-27",
]


@each_game
@quickly
@given(random=whims)
def test_a_roster_with_one_thing_wrong(rules, random):
    text = CASTS[rules]
    found = random.choice(list(re.finditer(r'(?<== )("[^"]*"|[\w-]+|\[[^][]*\])', text)))
    if random.random() < 0.8:
        text = text[: found.start()] + random.choice(ODD_VALUES) + text[found.end() :]
    else:
        text = text[: found.start()] + text[found.start() + random.randint(1, 30) :]
    opened(rules, ".toml", text.encode())


@each_game
@quickly
@given(name=st.text(max_size=12))
def test_any_name_is_refused_or_can_be_typed(rules, name):
    try:
        fight = Fight(rules, character(name))
    except BadInput:
        return
    [stored] = fight.session.state.combatants
    [offered] = complete(fight.history, "hide ").candidates
    assert fight.play(f"show {offered}")["name"] == fight.play(f"{offered}: show")["name"] == stored


@each_game
@quickly
@given(
    headings=st.lists(
        st.sampled_from(["str", "dex", "count", "side", "attacks", "levels", "weapons", "skills", ""])
        | st.text(max_size=5),
        max_size=4,
    ),
    rows=st.lists(
        st.lists(st.sampled_from(["Moth", "12", "Gale 8d6", *ODD_VALUES]) | st.text(max_size=8), max_size=6), max_size=3
    ),
    delimiter=st.sampled_from(",;\t"),
)
def test_any_table_as_a_spreadsheet(rules, headings, rows, delimiter):
    sheet = io.StringIO()
    csv.writer(sheet, delimiter=delimiter).writerows([["name", *headings], *rows])
    opened(rules, ".csv", sheet.getvalue().encode())
