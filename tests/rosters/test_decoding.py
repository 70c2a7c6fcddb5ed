import io

import pytest

from phasekeeper.domain.rulebook import BadInput
from phasekeeper.rosters.decoding import decode, stream_lines
from tests.rosters.samples import CSV, TOML, problems, saved, sheets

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


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_script_may_arrive_a_byte_at_a_time(encoding):
    data = "start\r\n\r\nnote “Zoë”\r\nnext".encode(encoding)
    stream = Trickle(*(data[at : at + 1] for at in range(len(data))))
    assert list(stream_lines(stream)) == ["start", "", "note “Zoë”", "next"]


@pytest.mark.parametrize("first", [b"n\n", b"n\r", "n\n".encode("utf-16")])
def test_a_line_is_given_without_waiting_for_more(first):
    stream = Trickle(first, b"not yet")
    assert next(stream_lines(stream)) == "n"
    assert stream.chunks == [b"not yet"]


@pytest.mark.parametrize("name", ["Иван", "武蔵", "أمير", "🐉 Drake"])
def test_names_may_be_in_any_script(tmp_path, name):
    assert sheets(saved(tmp_path, "a.csv", f"name,str\n{name},12\n", "utf-16"))[0].name == name


def test_another_code_page_is_refused_and_not_read_as_nonsense():
    with pytest.raises(BadInput, match=r"line 2.*Save it as UTF-8"):
        decode("name\nИван\n".encode("cp1251"), "a.csv")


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
    ]
    causes = ["cannot be read", "Save its sheet as CSV", "picture.toml", "holds no combatant", "at most 2 MB"]
    assert [cause in text for cause, text in zip(causes, problems(*paths), strict=True)] == [True] * 5
