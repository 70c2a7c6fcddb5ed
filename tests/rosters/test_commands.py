"""`check`, and what `new` and `do` make of files."""

import json

import pytest
from click.testing import CliRunner

from phasekeeper.cli import main
from tests.rosters.samples import CSV, TOML, hdc, level, power, saved, sheets


@pytest.fixture
def run(tmp_path):
    def invoke(*arguments, stdin=None):
        return CliRunner().invoke(main, [*map(str, arguments)], stdin, env={"PHASEKEEPER_DB": str(tmp_path / "db")})

    return invoke


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_check_prints_a_sheet_with_the_cost_of_levels_and_a_group_once(run, tmp_path):
    text = run("check", saved(tmp_path, "a.toml", TOML)).stdout
    assert "OCV 6  DCV 6" in text
    assert "2 × 3 = 6 points" in text
    assert text.count("Dockhand") == 1


def test_check_gives_one_object_for_each_combatant(run, tmp_path):
    zoe, *others = objects(run("check", saved(tmp_path, "a.csv", CSV), "--json"))
    assert (zoe["name"], zoe["rules"], zoe["characteristics"]["dex"], zoe["notes"]) == ("Zoë D'Arc", "hero5", 18, [])
    assert [(each["name"], each["damage"], each["end"]) for each in zoe["attacks"]] == [
        ("Sabre", "1½d6K", 0),
        ("Flare", "8d6", 4),
    ]
    assert [(each["name"], each["count"], each["cost"]) for each in zoe["levels"]] == [("Fencing", 2, 3)]
    assert [each["name"] for each in others] == ["Dockhand 1", "Dockhand 2"]


def test_check_refuses_an_illegal_purchase_under_its_rule(run, tmp_path):
    result = run("check", saved(tmp_path, "a.toml", TOML.replace('["Blades"] }', '"hth" }')), "--json")
    assert (result.exit_code, objects(result)[0]["rule"]) == (1, "CSL-3PT")


def test_any_source_is_written_as_toml_that_reads_the_same_and_nothing_is_overwritten(run, tmp_path):
    sources = [saved(tmp_path, "a.csv", CSV), hdc(tmp_path, powers=[power("RKA", 2)], skills=[level("STRIKE")])]
    assert run("check", *sources, "--toml", out := tmp_path / "out.toml").exit_code == 0
    assert sheets(out) == sheets(*sources)
    assert run("check", *sources, "--toml", "-").stdout == out.read_text(encoding="utf-8")
    assert "exists already" in run("check", sources[0], "--toml", out).stderr


def test_writing_toml_tells_what_was_skipped_and_puts_the_name_first(run, tmp_path):
    path = saved(tmp_path, "a.csv", "name,Player,attack,attack kind,attack damage\nWren,Sam,Gale,ranged,8d6\n")
    result = run("check", path, "--toml", "-")
    assert '[[combatant]]\nname = "Wren"' in result.stdout
    assert "`Player` is not a roster key, and was skipped" in result.stderr


def test_no_toml_is_written_that_would_be_too_large_to_read(run, tmp_path):
    notes = f'"{("x" * 400 + chr(10)) * 10}"'
    halves = [
        saved(tmp_path, f"{half}.csv", "name,notes\n" + "".join(f"{half}{n},{notes}\n" for n in range(250)))
        for half in "AB"
    ]
    assert "at most 2 MB" in run("check", *halves, "--toml", tmp_path / "out.toml").stderr
    assert not (tmp_path / "out.toml").exists()


def test_move_cards_and_a_novus_spreadsheet_tell_their_game_and_show_what_moves_cost(run, tmp_path):
    cards = saved(tmp_path, "cards.txt", "Wheeling Strike (4)\r\nAB: -2 DEF: +1 AP: BMA + 1 Rng: --\r\n", "utf-16")
    table = "name\ttraining\tskill\tskill ranks\tskill moves\nReeve\t1\tBlades\t6\tWheeling Strike\n"
    assert "Wheeling Strike (4 points)" in run("check", cards, saved(tmp_path, "reeve.txt", table, "utf-16")).stdout
    assert "bad.txt, line 2" in run("check", saved(tmp_path, "bad.txt", "Lunge (2)\nAB: x DEF: 0 AP: 3")).stderr


def test_check_shows_how_a_card_was_understood(run, tmp_path):
    cards = saved(tmp_path, "cards.txt", "Lob (3)\nAB: –1 DEF: -- AP: 3 Rng: +20\nEffects: Over\nthe wall.")
    assert run("check", cards).stdout.splitlines() == [
        "Lob (ranged, 3 points)",
        "  AB -1  DEF +0  AP 3  Rng +20",
        "  Over the wall.",
        "  Its effect is not set up (F5 or `card` does that). For now: A plain attack.",
    ]
    reeve = saved(tmp_path, "a.csv", "name,hp\nReeve,30\n")
    assert "Lob (ranged, 3 points)" in run("check", cards, reeve).stdout
    assert [each["name"] for each in objects(run("check", cards, reeve, "--json"))] == ["Reeve"]


def test_a_misspelt_key_is_not_also_reported_as_the_rule_that_its_default_breaks(run, tmp_path):
    roster = saved(tmp_path, "a.csv", "name,skill,skill rnaks,skill moves\nReeve,Blades,6,Cut\n")
    problems = run("check", roster, "--rules", "novus").stderr
    assert "Did you mean ranks?" in problems
    assert "MOVE-SLOTS" not in problems


def test_an_unknown_move_hides_no_other_problem_of_its_owner(run, tmp_path):
    header = "name,skill 1,skill 1 moves,skill 2,skill 2 moves\n"
    roster = saved(tmp_path, "a.csv", header + 'Reeve,Blades,Cutt,Bows,"Brace, Double Shto"\n')
    [refusal] = objects(run("check", roster, "--rules", "novus", "--json"))
    assert refusal["rule"] == "INPUT"
    assert all(part in refusal["message"] for part in ("mean Cut?", "mean Double Shot?", "MOVE-SLOTS"))


def test_a_carried_party_keeps_the_moves_of_its_old_fight(run, tmp_path):
    cards = saved(tmp_path, "cards.txt", "Wheeling Strike (4)\nAB: -2 DEF: +1 AP: 3")
    reeve = saved(tmp_path, "a.csv", "name,hp,points,skill,skill ranks\nReeve,30,9,Blades,6\n")
    run("new", "one", cards, "--party", reeve)
    assert run("do", "one", 'Reeve: learn "Wheeling Strike" for Blades', "set Reeve hp 12").exit_code == 0
    assert run("new", "two", "--carry", "one").exit_code == 0
    shown = objects(run("do", "two", "show Reeve", "--json"))[0]
    assert (shown["hp"], shown["points"]) == (12, 5)


def test_new_needs_no_rules_if_a_file_tells_them(run, tmp_path):
    roster = saved(tmp_path, "a.toml", TOML)
    untold = run("new", "one", roster)
    assert (untold.exit_code, "hero5 or hero6" in untold.stderr) == (2, True)
    assert "option `heroic`" in run("new", "two", roster, hdc(tmp_path, "builtIn.Heroic6E.hdt")).stdout
    assert [(each["name"], each["rules"]) for each in objects(run("list", "--json"))] == [("two", "hero6")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_do_reads_a_script_however_it_was_saved(run, tmp_path, encoding):
    run("new", "one", "--rules", "hero5", saved(tmp_path, "a.toml", TOML))
    script = "# Tonight\r\n\r\n  START \r\nset “Zoë D’Arc” stun 7\r\nshow zoë\r\n".encode(encoding)
    assert objects(run("do", "one", "--json", stdin=script))[-1]["stun"] == 7


def test_the_party_is_carried_with_its_wounds_and_a_newer_file_gives_the_sheet(run, tmp_path):
    run("new", "one", saved(tmp_path, "a.toml", TOML), "--party", hdc(tmp_path))
    assert (
        run("do", "one", "set Zoë body 4", "set Marlin stun 15", "add Late side party", "mark Late dead").exit_code == 0
    )
    run("new", "two", "--carry", "one", hdc(tmp_path, bought={"stun": 10}))
    cast = objects(run("do", "two", "show", "--json"))[0]["combatants"]
    assert {name: (each["stun"], each["body"]) for name, each in cast.items()} == {
        "Zoë D'Arc": (23, 4),
        "Marlin": (25, 10),
    }


def test_a_fight_with_no_party_says_how_to_have_one(run, tmp_path):
    run("new", "one", hdc(tmp_path))
    assert "edit NAME side party" in run("new", "two", "--carry", "one").stderr


def test_a_group_that_is_carried_and_in_a_file_keeps_each_members_wounds(run, tmp_path):
    roster = saved(tmp_path, "a.csv", "name,rules,side,count\nPorter,hero5,party,3\n")
    run("new", "one", roster)
    run("do", "one", 'set "Porter 2" stun 7', 'mark "Porter 3" dead')
    assert "Died in one" in run("new", "two", "--carry", "one", roster).stdout
    cast = objects(run("do", "two", "show", "--json"))[0]["combatants"]
    assert {name: each["stun"] for name, each in cast.items()} == {"Porter 1": 20, "Porter 2": 7, "Porter 3": 20}


def test_rules_under_a_combatant_is_sent_to_the_top_of_the_file(run, tmp_path):
    roster = saved(tmp_path, "a.toml", '[[combatant]]\nname = "Ash"\nrules = "hero6"\n')
    assert "Put it at the top of the file" in run("check", roster).stderr


def test_check_names_a_mistyped_power_that_starts_switched_on(run, tmp_path):
    roster = 'rules = "hero6"\n[[combatant]]\nname = "Ash"\npowers = [{ name = "T", power = "regenration", on = true }]'
    assert "Did you mean regeneration?" in run("check", saved(tmp_path, "a.toml", roster)).stderr
