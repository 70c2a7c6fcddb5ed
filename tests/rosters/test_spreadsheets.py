import csv
import io
import re
from pathlib import Path

import pytest

from phasekeeper.rosters.fields import as_key
from tests.rosters.samples import CSV, TOML, checked, problems, saved, sheets


def delimited(text, delimiter, **options):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, **options).writerows(csv.reader(io.StringIO(text)))
    return out.getvalue()


FORMS = {
    "semicolons": lambda text: delimited(text, ";"),
    "tabs": lambda text: delimited(text, "\t"),
    "every cell quoted": lambda text: delimited(text, ",", quoting=csv.QUOTE_ALL),
    "a sep line": lambda text: "sep=;\n" + delimited(text, ";"),
    "a title": lambda text: f"Harbour gang, by name,,\n\n{text}",
    "blank rows and remarks": lambda text: text.replace("\n", "\n,,,\n\n# remark\n"),
    "the header again": lambda text: text + text.splitlines()[0],
    "capital headings": lambda text: text.replace(text.splitlines()[0], text.splitlines()[0].upper()),
    "underscores": lambda text: text.replace("attack 1 ", "Attack1_"),
    "stray spaces": lambda text: text.replace(",", " , "),
    "curly quotes": lambda text: text.replace('"Blades, Steel"', "“Blades, Steel”").replace("'", "’"),
    "decimal commas": lambda text: delimited(text, ";").replace("1½d6", "1,5d6").replace(";15;", ";15,00;"),
    "a column of remarks": lambda text: text.replace("with\n", "with,# Player\n").replace(
        "Blades\n", "Blades,Someone\n"
    ),
    "a code fence": lambda text: f"```csv\n{text}```\n",
    "wrapped headings": lambda text: re.sub("(attack 1) (kind|damage)", r'"\1\n\2"', text),
    "a title with an odd quote": lambda text: f'"The harbour gang\n{text}',
    "short rows": lambda text: text.rstrip(",\n"),
    "spare commas": lambda text: text.replace("\n", ",,\n"),
    "dashes for nothing": lambda text: text.replace("party,,,", "party,-,-,"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_spreadsheet_gives_the_same_sheets_as_toml(tmp_path, form):
    assert sheets(saved(tmp_path, "a.csv", FORMS[form](CSV))) == sheets(saved(tmp_path, "b.toml", TOML))


def test_a_misspelt_heading_is_reported_once_at_the_header_even_if_its_column_is_empty(tmp_path):
    text = "Title\nname,strr,attack,attack kind,attack damage,attack tgas\nA,,Club,hth,3d6,\nB,,Club,hth,3d6,x\n"
    assert problems(saved(tmp_path, "a.csv", text)) == [
        "a.csv, line 2, strr: `strr` is not a key here. Did you mean str? "
        "If the column is your own, begin its heading with #.",
        "a.csv, line 2, attack tgas: `tgas` is not a key here. Did you mean tags?",
    ]


def test_a_bad_cell_is_named_by_its_line_and_heading(tmp_path):
    text = 'name,notes,Attack 2,Attack 2 kind,Attack 2 damage\nA,"two\nlines",,,\nB,,Club,hth,lots\n'
    assert problems(saved(tmp_path, "a.csv", text))[0].startswith('a.csv, line 4, Attack 2 damage: "lots" is not')


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("who,str\nA,3\n", "must have a `name` column"),
        ("name,str,STR\nA,3,4\n", "two columns are called `STR`"),
        ("name,str\nSmith, John,3\n", '"3" has no heading'),
        ('name,str\n"A,3\nB,4\n', "line 2: a cell's quotes do not pair up"),
        ("name;str\nA;1.000\n", 'not "1.000"'),
        ("name,str\nA,12-\n", 'not "12-"'),
        ("name,rules\nA,hero5\nB,hero6\n", "A fight has one game"),
        ("name,str\n,12\n", "`name` is missing"),
        ("name,side\nA,Patry\n", "Did you mean party?"),
        ("name,str\n" + "A,1\n" * 501, "at most 500 combatants"),
        ("name,Wren,Basalt\nSTR,10,20\nDEX,21,12\n", "a combatant in each column"),
        ("name,notes\nA," + "x" * 200_000, "a cell is far too long"),
    ],
    ids=[
        "header",
        "twice",
        "comma",
        "quote",
        "thousands",
        "minus",
        "games",
        "nameless",
        "side",
        "rows",
        "sideways",
        "long",
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(tmp_path, text, cause):
    assert cause in problems(saved(tmp_path, "a.csv", text))[0]


def test_curly_quotes_inside_a_quoted_cell_are_its_own(tmp_path):
    (sheet,) = sheets(saved(tmp_path, "a.csv", 'name,notes,str\nB,"calls out, “Halt”, then fires",12\n'))
    assert sheet.notes == ("calls out, 'Halt', then fires",)


@pytest.mark.parametrize(
    ("title", "cell"), [("Player", "Sam"), ("Concept", "A brick"), ("Comments", "late"), ("XP", 12), ("Age", 31)]
)
def test_a_column_of_the_gms_own_is_skipped_with_a_note(tmp_path, title, cell):
    roster = checked(saved(tmp_path, "a.csv", f"name,{title},dex\nWren,{cell},21\n")).roster
    assert roster.sheets == sheets(saved(tmp_path, "b.csv", "name,dex\nWren,21\n"))
    assert roster.notes == (f"a.csv: the column `{title}` is not a roster key, and was skipped.",)


@pytest.mark.parametrize(
    ("title", "cell"),
    [("Strength", 20), ("Speed", 4), ("Hit Points", 30), ("Max STUN", 40), ("dxe", 12), ("sied", "party"), ("ar", 3)],
)
def test_a_column_that_may_be_meant_as_a_key_is_refused(tmp_path, title, cell):
    (problem,) = problems(saved(tmp_path, "a.csv", f"name,{title}\nWren,{cell}\n"), rules="hero5")
    assert f"`{as_key(title)}` is not a key here" in problem


@pytest.mark.parametrize(
    ("title", "meant"), [("Strength", "str"), ("Dexterity", "dex"), ("Speed", "spd"), ("Damage", "attack damage")]
)
def test_the_refusal_names_the_heading_that_was_meant(tmp_path, title, meant):
    assert f"Did you mean {meant}?" in problems(saved(tmp_path, "a.csv", f"name,{title}\nWren,4\n"))[0]


def test_combatants_may_have_names_that_are_keys(tmp_path):
    path = saved(tmp_path, "a.csv", "name,str,dex\nRed,12,13\nEd,10,11\n")
    assert [sheet.name for sheet in sheets(path)] == ["Red", "Ed"]


def test_a_markdown_table_is_read(tmp_path):
    table = saved(tmp_path, "a.csv", "| name | dex |\n|:-----|----:|\n| Wren | 21 |\n")
    assert sheets(table) == sheets(saved(tmp_path, "b.csv", "name,dex\nWren,21\n"))


def test_inches_in_a_note_do_not_become_feet(tmp_path):
    (sheet,) = sheets(saved(tmp_path, "a.csv", 'name,notes\nWren,Runs 6" and flies 12” as "Agent 7"\n'))
    assert sheet.notes == ("""Runs 6" and flies 12" as 'Agent 7'""",)


def test_a_row_that_is_skipped_for_its_hash_is_pointed_out_unless_it_is_plainly_a_remark(tmp_path):
    roster = checked(saved(tmp_path, "a.csv", "name,dex\n# The fans\n#1 Fan,12\nWren,21\n")).roster
    assert [sheet.name for sheet in roster.sheets] == ["Wren"]
    assert roster.notes == ('a.csv, line 3: "#1 Fan" begins with #, so the row was skipped as a remark.',)


@pytest.mark.parametrize("half", ["50%", "50 %", "0.5", "0.50"])
def test_rolls_and_percentages_may_be_written_as_the_book_prints_them(tmp_path, half):
    header = "name,physical reduction,breakfall,attack,attack kind,attack damage,attack activation\n"
    as_printed = saved(tmp_path, "a.csv", f"{header}A,{half},12–,Gun,ranged,2d6+1,11-")
    assert sheets(as_printed) == sheets(saved(tmp_path, "b.csv", f"{header}A,50,12,Gun,ranged,2d6+1,11"))


def test_a_row_of_totals_is_pointed_out(tmp_path):
    (note,) = checked(saved(tmp_path, "a.csv", "name,str\nA,12\nB,13\nTotal,25\n")).roster.notes
    assert note == 'a.csv, line 4: "Total" was read as a combatant. If it is none, begin it with #.'


def test_a_row_that_may_be_a_footer_is_pointed_out(tmp_path):
    assert "gives only a name" in sheets(saved(tmp_path, "a.csv", "name,str\nA,12\nLast updated in May,\n"))[1].notes[0]


def test_the_examples_in_the_manual_load(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "rosters.md").read_text(encoding="utf-8")
    hero, novus = (sheets(saved(tmp_path, "a.csv", text)) for text in re.findall("```csv\n(.*?)```", page, re.DOTALL))
    assert (len(hero), hero[0].levels[0].names) == (7, ("Harpoon",))
    assert novus[0].weapons[0].skill == "Heavy Blades"
