import csv
import errno
import json
import os
import re

import jsonschema
import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from phasekeeper.bundled import bundled_fights
from phasekeeper.cli import main
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.exports import export_to
from phasekeeper.exports.spreadsheet import inert
from phasekeeper.session import Store
from tests.audit.cast import ANVIL, GUARDS, THREES, WREN, eventful, log_lines, run, started
from tests.table import Fight

FOR_PEOPLE = (".md", ".csv", ".html")
NAME = "=1+1 <b>[x](y)*z*|"
REASON = "<script>x</script> `a` ~~b~~ ![i](//e) http://e.test www.e.test @all &amp; ;=cmd"


def exported(fight, folder, ending, **how):
    export_to(fight.history, path := folder / f"fight{ending}", **how)
    return path.read_text(encoding="utf-8-sig")


def marked_up():
    fight = started(more=f'[[combatant]]\nname = "{NAME}"\n')
    return fight.given(f'"{NAME}": abort dodge', f'attack "{NAME}" roll 9', f'dispute 4 "{REASON}"')


def test_markdown_tells_the_story_the_disputes_and_the_standing(tmp_path):
    text = exported(eventful().given("undo"), tmp_path, ".md")
    assert "- **3** Wren sets Knack: 4 DCV. *(amended)*\n  - *At first:* Wren sets Knack: 4 OCV." in text
    assert "- **15** ~~Late" in text
    assert "## Dispute over entry 6 (closed)" in text
    assert "*Sum:* OCV 6 = 6 from DEX 18" in text
    assert "| Guard 2 | 22/30 |" in text.replace("· ", "")


def test_no_name_or_reason_becomes_markdown(tmp_path):
    tokens = MarkdownIt("js-default", {"html": True}).parse(exported(marked_up(), tmp_path, ".md"))
    inline = [child for token in tokens for child in token.children or ()]
    kinds = {child.type.removesuffix("_open").removesuffix("_close") for child in inline}
    assert kinds == {"text", "strong", "em", "code_inline"}
    assert sum(child.type == "code_inline" for child in inline) == 1
    assert any(REASON in child.content for child in inline)
    assert any(child.content == NAME for child in inline)


def test_csv_has_a_row_for_each_entry(tmp_path):
    rows = list(csv.DictReader(exported(eventful(), tmp_path, ".csv").splitlines()))
    assert [row["entry"] for row in rows] == [str(number) for number in range(1, 16)]
    assert (rows[3]["status"], rows[5]["clock"]) == ("amended", "Turn 1 · Segment 12")
    assert "Guard 2's STUN: 30 → 22" in rows[5]["effects"]


@pytest.mark.parametrize("delimiter", ",;")
def test_no_cell_becomes_a_formula(tmp_path, delimiter):
    rows = csv.reader(exported(marked_up(), tmp_path, ".csv").splitlines(), delimiter=delimiter)
    cells = [cell for row in rows for cell in row]
    assert any(cell.startswith("'=") for cell in cells)
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)


@pytest.mark.parametrize("text", ["=A1", "+1", "-1", "@SUM", "\t=A1", " ＝A1"])
def test_each_way_to_begin_a_formula_is_disarmed(text):
    assert inert(text).startswith("'")


@pytest.mark.parametrize("players", [False, True])
@pytest.mark.parametrize("ending", FOR_PEOPLE)
def test_the_seed_is_in_the_lossless_log_alone(tmp_path, ending, players):
    fight = Fight("hero5", WREN, ANVIL, seed=918273645546).given("start", "attack Anvil")
    assert "918273645546" in exported(fight, tmp_path, ".jsonl")
    assert "918273645546" not in exported(fight, tmp_path, ending, players=players)


@pytest.mark.parametrize("ending", FOR_PEOPLE)
def test_the_players_get_no_hidden_name_no_note_and_no_numbers_of_a_foe(tmp_path, ending):
    lurker = '[[combatant]]\nname = "Lurker"\ndex = 5\nhidden = true\n'
    fight = Fight("hero5", WREN, GUARDS.replace("stun = 30", "stun = 777"), lurker)
    fight.given("start", 'note "the vault is empty"', f'attack "Guard 1" roll 9 {THREES}', 'dispute 4 "his ED is 4"')
    for_gm, for_players = (
        exported(fight, tmp_path, ending, players=each).replace(fight.history.head, "") for each in (False, True)
    )
    assert "Wren attacks Guard 1" in for_players
    for secret in ("Lurker", "vault is empty", "757", "his ED is 4"):
        assert (secret in for_gm, secret in for_players) == (True, False), secret


def test_the_schema_fits_every_line_of_a_log_and_no_made_up_event():
    schema = json.loads(CliRunner().invoke(main, ["schema"]).stdout)
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    lines = [json.loads(line) for line in log_lines(eventful())]
    assert all(map(validator.is_valid, lines))
    lines[2]["entry"]["step"]["events"][0]["type"] = "Invented"
    assert not validator.is_valid(lines[2])


@pytest.mark.parametrize("bundled", bundled_fights(), ids=lambda bundled: bundled.log.stem)
def test_every_bundled_fight_exports_its_whole_story(tmp_path, bundled):
    session = Store(":memory:").import_log(bundled.log)
    assert exported(session, tmp_path, ".html").count("<details") == session.history.fight.version


@pytest.mark.parametrize(
    ("out", "flags", "words"),
    [
        ("fight.pdf", [], "End it in .jsonl"),
        ("fight.jsonl", ["--players"], "the seed"),
        ("nowhere/fight.md", [], "folder does not exist"),
        ("folder.md", [], "not a file"),
        ("x" * 300 + ".md", [], "cannot be written"),
    ],
)
def test_an_export_that_cannot_be_made_says_why_and_leaves_nothing(tmp_path, out, flags, words):
    with Store(tmp_path / "store" / "db") as store:
        started(store=store)
    (tmp_path / "folder.md").mkdir()
    status, reply = run(tmp_path / "store" / "db", "export", "test", tmp_path / out, *flags)
    assert (status, words in reply["message"]) == (1, True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["folder.md", "store"]


def test_a_full_disk_leaves_the_old_file_as_it_was(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (path := tmp_path / "fight.jsonl").write_text("last week's")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refusal, match="No space left"):
        export_to(eventful().history, path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("last week's", [path])


def test_markdown_keeps_a_line_for_each_attacker_of_a_volley(tmp_path):
    fight = Fight("hero5", WREN, GUARDS.replace("count = 2\ndex = 12", "count = 3\ndex = 30"))
    text = exported(fight.given("start", "guard*: attack Wren roll 18").given("undo"), tmp_path, ".md")
    (item,) = re.findall("<li><strong>3<.*?</li>", MarkdownIt("js-default").render(text), re.DOTALL)
    assert item.count("<br>") + 1 == item.count("<s>") == len(fight.session.reply_to(fight.history.entry(3)).lines) > 1
