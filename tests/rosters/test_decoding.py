import io

import pytest

from phasekeeper.domain.rulebook import BadInput
from phasekeeper.rosters.decoding import arrivals, decode
from tests.rosters.samples import CSV, TOML, checked, problems, saved, sheets

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


class Trickle(io.BufferedIOBase):
    def __init__(self, *chunks):
        self.chunks = list(chunks)

    def read1(self, size=-1):
        return self.chunks.pop(0) if self.chunks else b""


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("name", "text"), [("a.toml", TOML), ("a.csv", CSV)], ids=["toml", "csv"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, name, text, encoding, line_end):
    clean = sheets(saved(tmp_path, "clean.toml", TOML))
    assert sheets(saved(tmp_path, name, text.replace("\n", line_end), encoding)) == clean


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["½", "×2", "£5", "Ægir", "Éé", "ÀÉÎÕÜ", "L’Ombre", "é"])
def test_the_shortest_text_is_not_taken_for_another_encoding(name, encoding):
    assert decode(f"name\n{name}\n".encode(encoding), "a.csv").text == f"name\n{name}\n"


def test_the_only_accent_may_come_at_the_end_of_a_long_file():
    assert decode(b"# remark\n" * 100_000 + "Zoë".encode("cp1252"), "a.toml").text.endswith("Zoë")


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_script_may_arrive_in_pieces(encoding):
    data = "start\r\n\r\nnote “Zoë”\r\nnote the end".encode(encoding)
    stream = Trickle(data[:3], data[3:-1], data[-1:])
    assert "".join(each.text for each in arrivals(stream)) == "start\n\nnote “Zoë”\nnote the end"


@pytest.mark.parametrize("first", [b"n\n", b"n\r", "n\n".encode("utf-16")])
def test_a_line_is_given_without_waiting_for_more(first):
    stream = Trickle(first, b"not yet")
    assert next(arrivals(stream)).text == "n\n"
    assert stream.chunks == [b"not yet"]


def test_a_program_may_send_its_first_accent_late():
    stream = Trickle(b"next\n", "note Zoë\n".encode("cp1252"), b"note \x1b[31m\n")
    assert [each.text for each in arrivals(stream)] == ["next\n", "note Zoë\n", "note \x1b[31m\n"]


@pytest.mark.parametrize("encoding", ENCODINGS[:-1])
@pytest.mark.parametrize("name", ["Иван", "武蔵", "أمير", "🐉 Drake"])
def test_names_may_be_in_any_script(tmp_path, name, encoding):
    assert sheets(saved(tmp_path, "a.csv", f"name,str\n{name},12\n", encoding))[0].name == name


def test_an_encoding_that_is_not_unicode_is_named(tmp_path):
    assert checked(saved(tmp_path, "a.csv", "name,dex\nŁukasz,14\n", "cp1250")).roster.notes == (
        "a.csv was read as Windows-1252. If any letters look wrong, save it as UTF-8.",
    )
    assert checked(saved(tmp_path, "a.csv", "name,dex\nLuke,14\n", "cp1250")).roster.notes == ()


def test_utf_16_that_was_cut_short_is_refused():
    with pytest.raises(BadInput, match="cut short"):
        decode("name".encode("utf-16")[:-1], "a.csv")


def test_files_that_are_no_rosters_are_each_named(tmp_path):
    paths = [
        tmp_path / "absent.toml",
        saved(tmp_path, "a.xlsx", b"PK"),
        saved(tmp_path, "picture.toml", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(1, 100))),
        saved(tmp_path, "empty.toml", ""),
        saved(tmp_path, "huge.toml", "#" * 2_000_001),
        saved(tmp_path, "cards.txt", "AP:\n" * 20_001),
    ]
    causes = [
        "cannot be read",
        "no whole workbook",
        "picture.toml",
        "holds no combatant",
        "at most 2 MB",
        "20,000 lines",
    ]
    assert [cause in text for cause, text in zip(causes, problems(*paths), strict=True)] == [True] * 6


@pytest.mark.parametrize(
    ("name", "content", "seems"),
    [
        ("guns.hdp", "<PREFAB/>", "a Hero Designer prefab"),
        ("guns.xml", '<?xml version="1.0"?>\n<PREFAB/>', "a Hero Designer prefab"),
        ("wren.html", "<!DOCTYPE html><html>AP: 4</html>", "a web page"),
        ("wren.json", '{\n  "name": "Wren"}', "JSON"),
        ("gang.json", '[{"name": "Wren"}]', "JSON"),
        ("imp.txt", "Imp\nHP 12, DEF 15, AR 2\nSpear AB +5, damage 6\n", "a stat block"),
        ("rat.txt", "Rat\nHP\t3\nDEF9\nAR:  0\n", "a stat block"),
        ("wren.txt", "Wren\nVal Char Cost\n15 STR 5\n18 DEX 24\n4 SPD 12\n", "a stat block"),
        ("gang.toml", r"{\rtf1\ansi [[combatant]]}", "rich text"),
        ("wren.pdf", "%PDF-1.7", "a document"),
        ("gang.xls", "", "a workbook of a kind"),
        ("docks.jsonl", "", "a fight's log"),
    ],
)
def test_a_file_of_another_kind_is_told_for_what_it_seems(tmp_path, name, content, seems):
    (problem,) = problems(saved(tmp_path, name, content))
    assert problem.startswith(f"{name} seems to be {seems}")


def test_a_faulty_card_that_speaks_of_stats_is_no_stat_block(tmp_path):
    card = "Crusher (4)\nAB: -2 DEF: +1\nEffects: Ignores 2 AR. The foe saves against Con, or loses 2 HP.\n"
    assert "Crusher has no AP" in problems(saved(tmp_path, "cards.txt", card))[0]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_the_mark_that_dos_puts_at_the_end_of_a_short_file_is_passed_over(encoding):
    assert decode("name,dex\nZoë,14\n\x1a".encode(encoding), "a.csv").text == "name,dex\nZoë,14\n"


def test_a_row_that_an_old_editor_added_to_a_file_with_a_byte_order_mark_is_read(tmp_path):
    path = saved(tmp_path, "a.csv", "name,dex\n".encode("utf-8-sig") + "René,13\n".encode("cp1252"))
    assert sheets(path)[0].name == "René"


def test_a_code_page_that_windows_1252_cannot_hold_is_the_cause():
    with pytest.raises(BadInput, match="not Unicode or Windows-1252"):
        decode("name,dex\n武蔵,13\n".encode("shift_jis"), "a.csv")


@pytest.mark.parametrize("control", ["\x01", "\x07", "\x1b", "\x1f"])
def test_a_control_character_in_a_short_line_is_still_text(control):
    assert decode(f"note a{control}b\n".encode(), "The input").text == f"note a{control}b\n"
