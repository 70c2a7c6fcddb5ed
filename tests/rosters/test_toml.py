import re

import pytest

from tests.rosters.samples import TOML, checked, problems, saved, sheets

FORMS = {
    "curly quotes": lambda text: re.sub('"([^"]*)"', r"“\1”", text).replace("'", "’"),
    "curly single quotes": lambda text: re.sub('"([^"]*)"', r"‘\1’", text),
    "capital keys": lambda text: re.sub(r"\w+(?= =|\]\])|true", lambda key: key[0].upper(), text),
    "capital values": lambda text: text.replace('"hth"', '"HTH"').replace('"party"', '"Party"').replace("d6", "D6"),
    "stray spaces": lambda text: text.replace(" = ", "\u00a0 =\t").replace('"Sabre"', '" Sabre  "'),
    "1 1/2d6": lambda text: text.replace("1½d6", "1 1/2d6"),
    "1.5d6": lambda text: text.replace("1½d6", "1.5d6"),
    "numbers as text": lambda text: text.replace("= 15", '= "15"').replace("= 18", "= 18.0"),
    "a hyphen in a key": lambda text: text.replace("str_min", "str-min"),
    "decomposed accents": lambda text: text.replace("ë", "e\u0308"),
}


@pytest.mark.parametrize("form", FORMS)
def test_what_editors_and_typists_do_changes_nothing(tmp_path, form):
    assert sheets(saved(tmp_path, "a.toml", FORMS[form](TOML))) == sheets(saved(tmp_path, "b.toml", TOML))


def test_every_problem_comes_at_once_with_its_line_and_the_nearest_key(tmp_path):
    text = TOML.replace("dex", "dexx").replace("defense", "defence").replace("count = 2\nh", 'count = "six"\nh')
    assert sorted(problems(saved(tmp_path, "a.toml", text))) == [
        'a.toml, line 14: `count` must be a whole number from 1 to 500, not "six".',
        "a.toml, line 5: `dexx` is not a key here. Did you mean dex?",
        "a.toml, line 8: `defence` is not a key here. Did you mean defense?",
    ]


def test_lines_are_right_under_headings_and_after_long_strings(tmp_path):
    text = (
        '[[combatant]]\nname = "A"\nnotes = ["""x\n[y]"""]\n[[combatant]]\nname = "B"\n'
        '[[combatant.attacks]]\nname = "C"\nkind = "hth"\ndamage = "1d6"\n'
        '[[combatant.attacks]]\nname = "D"  # kind = 1\nkind = "melee"\n'
    )
    assert [each.split(":")[0] for each in problems(saved(tmp_path, "a.toml", text))] == [
        "a.toml, line 11",
        "a.toml, line 13",
    ]


def test_a_line_that_is_not_toml_does_not_hide_the_problems_after_it(tmp_path):
    title, unquoted, misspelt = problems(saved(tmp_path, "a.toml", "My villains\n[[combatant]]\nname = Bob\nstrr = 3"))
    assert "line 1" in title
    assert "begin a title or a remark with #" in title
    assert "line 3" in unquoted
    assert "text in quotes" in unquoted
    assert "line 4" in misspelt


def test_broken_rules_are_reported_with_the_rest_and_once_for_a_group(tmp_path):
    text = TOML.replace("dex", "dexx") + 'levels = [{ name = "Wide", cost = 2, with = "hth" }]'
    misspelt, breach = problems(saved(tmp_path, "a.toml", text))
    assert "dexx" in misspelt
    assert breach.startswith("a.toml, line 12:")
    assert breach.endswith("(CSL-2PT)")


def test_a_wrong_value_is_not_also_reported_as_a_broken_rule(tmp_path):
    assert len(problems(saved(tmp_path, "a.toml", TOML.replace("cost = 3", 'cost = "3x"')))) == 1


def test_a_file_may_name_its_game_or_show_it_by_its_keys(tmp_path):
    assert checked(saved(tmp_path, "a.toml", f'rules = "hero6"\n{TOML}')).roster.rules == "hero6"
    assert checked(saved(tmp_path, "b.toml", f"{TOML}omcv = 5")).roster.rules == "hero6"


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("a = " + "[" * 5000, "at most 32 deep"),
        ("a" + ".a" * 5000 + " = 1", "at most 32 deep"),
        (f'[[combatant]]\nname = "{"x" * 61}"', "at most 60 characters"),
        ('[[combatant]]\nname = "A"\ncount = 501', "from 1 to 500"),
        ('[[combatant]]\nname = "A"\ncount = 300\n[[combatant]]\nname = "B"\ncount = 300', "at most 500"),
        ('[[combatant]]\nname = "A"\nattacks = [{ name = "B", kind = "hth", damage = "999d6" }]', "at most 200 dice"),
        ('[[combatant]]\nname = "A"\nstr = 0x' + "f" * 5000, "to 9999"),
    ],
    ids=["brackets", "dots", "name", "count", "combatants", "dice", "number"],
)
def test_a_refusal_states_the_limit(tmp_path, text, limit):
    assert limit in problems(saved(tmp_path, "a.toml", text))[0]
