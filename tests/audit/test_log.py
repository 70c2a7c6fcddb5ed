"""A log is accepted only whole, in order and unaltered."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from phasekeeper.domain.replay import CHECKPOINT_EVERY
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.exports.schema import line_schema
from phasekeeper.session import Store
from phasekeeper.store import logfile
from phasekeeper.store.logfile import lines_of, read_log
from phasekeeper.store.verification import verify_file
from tests.audit.cast import event, eventful, forged, log_lines, run, saved, started

LINES = log_lines(eventful())
LAST = len(LINES)
each_line = pytest.mark.parametrize("line", range(1, LAST + 1))


def found(folder, lines):
    fault = verify_file(saved(folder, lines)).fault
    return fault and (fault.kind, fault.line)


def test_a_sound_log_verifies(tmp_path):
    verdict = verify_file(saved(tmp_path, LINES))
    assert (verdict.fault, verdict.entries, verdict.head) == (None, LAST - 1, json.loads(LINES[-1])["head"])


@each_line
def test_a_changed_line_is_caught_wherever_the_change_is(tmp_path, line):
    data = LINES[line - 1]
    digits = [at for at, byte in enumerate(data) if chr(byte).isdigit()]
    for at in {*digits[:: len(digits) // 12], data.find(b'"number":') + 9, 3, len(data) // 2}:
        if data[:at].endswith(b'"format":'):
            continue  # that is told as a newer format
        changed = data[:at] + (b"7" if data[at : at + 1] != b"7" else b"8") + data[at + 1 :]
        assert found(tmp_path, [*LINES[: line - 1], changed, *LINES[line:]]) == ("edited", line), changed


@each_line
def test_a_dropped_line_is_caught(tmp_path, line):
    expected = ("cut-off", LAST - 1) if line == LAST else ("missing", line)
    assert found(tmp_path, LINES[: line - 1] + LINES[line:]) == expected


@each_line
def test_a_line_swapped_with_any_later_one_is_caught(tmp_path, line):
    for other in range(line + 1, LAST + 1):
        lines = list(LINES)
        lines[line - 1], lines[other - 1] = lines[other - 1], lines[line - 1]
        assert found(tmp_path, lines) == ("reordered", line)


@each_line
def test_a_repeated_line_is_caught(tmp_path, line):
    assert found(tmp_path, LINES[:line] + LINES[line - 1 :])[1] == line + 1


@each_line
def test_a_log_cut_off_in_mid_line_is_caught_and_its_sound_part_can_be_read(tmp_path, line):
    reading = read_log(saved(tmp_path, [*LINES[: line - 1], LINES[line - 1][:30]]))
    assert (reading.fault.kind, reading.fault.line, reading.records) == ("cut-off", line, LINES[: line - 1])
    assert f"line {line}" in reading.fault.message


def test_a_cut_just_after_a_closing_brace_is_still_a_cut(tmp_path):
    assert found(tmp_path, [*LINES[:3], LINES[3][: LINES[3].index(b"}") + 1]]) == ("cut-off", 4)


def test_a_newer_format_is_named_even_if_it_hashes_in_another_way(tmp_path):
    fault = read_log(saved(tmp_path, [LINES[0].replace(b'"format":1', b'"format":2'), *LINES[1:]])).fault
    assert (fault.kind, "format 2" in fault.message, "Upgrade" in fault.message) == ("unreadable", True, True)


def test_a_second_entry_key_cannot_smuggle_in_what_was_not_hashed(tmp_path):
    assert found(tmp_path, [LINES[0], LINES[1].replace(b'"entry":', b'"entry":0,"entry":'), *LINES[2:]])[0] == "edited"


def test_a_damaged_log_imports_nothing_and_the_message_names_the_line(tmp_path):
    status, reply = run(tmp_path / "db", "import", saved(tmp_path, LINES[:5] + LINES[6:]))
    assert (status, reply["rule"], "line 6" in reply["message"]) == (1, "LOG", True)
    assert Store(tmp_path / "db").fights() == []


def test_the_sound_part_of_a_log_can_be_taken_in(tmp_path):
    session = Store(":memory:").take_in(read_log(saved(tmp_path, LINES[:10])), "part")
    assert session.send("show").data["head"] == json.loads(LINES[9])["hash"]


def test_export_import_export_is_byte_identical_for_a_fork_too(tmp_path):
    fight = eventful()
    fork = fight.store.fork("test", "fork", 10)
    assert fork.send("next").ok
    for history in (fight.history, fork.history):
        first = b"".join(lines_of(history))
        copy = Store(":memory:").import_log(saved(tmp_path, first.splitlines()), "another name")
        assert b"".join(lines_of(copy.history)) == first
        assert copy.history.fight == history.fight


def test_what_mail_and_editors_do_to_a_file_is_forgiven(tmp_path):
    path = tmp_path / "mailed.jsonl"
    path.write_bytes(b"\xef\xbb\xbf" + b"\r\n\r\n".join(LINES))
    assert (read_log(path).records, verify_file(path).fault) == (LINES[:-1], None)


def joining(entry):
    return event(entry["step"], "Joined")


HOSTILE = {
    "an escape in a reason": (9, lambda entry: entry.update(text="\x1b[2J")),
    "a direction override": (9, lambda entry: entry.update(by="\u202eevil")),
    "a huge text": (9, lambda entry: entry.update(text="x" * 30_000)),
    "someone with no name": (1, lambda entry: joining(entry)["sheet"].update(name=" ")),
    "an unknown game": (1, lambda entry: entry.update(rules="chess")),
    "a newer format": (1, lambda entry: entry.update(format=99)),
    "an unknown event": (3, lambda entry: entry["step"]["events"].append({"type": "os.system"})),
    "someone who is not there": (3, lambda entry: entry["step"]["events"][0].update(who="Nobody")),
    "the dawn of time": (3, lambda entry: entry.update(time="0001-01-01T00:00:00Z")),
    "another entry's play": (3, lambda entry: entry["step"].update(number=10**12)),
    "a next that goes on for ever": (5, lambda entry: entry["step"]["went"].update(time=[10**9, 1])),
    "an amendment of the future": (10, lambda entry: entry["change"].update(about=500)),
    "an amendment that follows itself": (10, lambda entry: entry.update(base=10)),
}


@pytest.mark.parametrize(("number", "change"), HOSTILE.values(), ids=HOSTILE)
def test_sound_hashes_do_not_get_a_hostile_entry_in(tmp_path, number, change):
    path = saved(tmp_path, forged(LINES, number, change))
    reading = read_log(path)
    assert (reading.fault.entry, len(reading.records)) == (number, number - 1)
    assert verify_file(path).fault.entry == number


def test_an_entry_that_proves_unsound_once_it_is_applied_leaves_no_snapshot(tmp_path):
    lines = log_lines(started(*["next"] * CHECKPOINT_EVERY))
    assert [each.version for each in read_log(saved(tmp_path, lines)).snapshots] == [CHECKPOINT_EVERY]
    reading = read_log(saved(tmp_path, forged(lines, CHECKPOINT_EVERY, HOSTILE["a next that goes on for ever"][1])))
    assert (len(reading.records), reading.snapshots) == (CHECKPOINT_EVERY - 1, [])


@pytest.mark.parametrize(
    "content", [b"", b"\n\n", b"[" * 200_000, b"\x00\xff" * 99, "{}".encode("utf-16"), b'{"count":0,"head":""}']
)
def test_a_file_that_is_no_log_is_refused(tmp_path, content):
    (path := tmp_path / "odd.jsonl").write_bytes(content)
    with pytest.raises(Refusal, match="LOG"):
        Store(":memory:").import_log(path)


def test_an_endless_line_is_not_read_to_its_end(tmp_path, monkeypatch):
    monkeypatch.setattr(logfile, "LONGEST_LINE", 20_000)
    assert found(tmp_path, [*LINES[:2], b"x" * 50_000]) == ("unreadable", 3)


@pytest.mark.parametrize("name", [".", "absent.jsonl"])
def test_what_is_not_a_file_is_bad_input(tmp_path, name):
    assert run(tmp_path / "db", "import", tmp_path / name)[1]["rule"] == "INPUT"


@settings(max_examples=60, deadline=None)
@given(at=st.integers(0, len(b"\n".join(LINES)) - 1), lost=st.integers(1, 40), put=st.binary(max_size=6))
def test_no_damage_crashes_the_reader_or_gets_into_what_it_returns(tmp_path_factory, at, lost, put):
    whole = b"\n".join(LINES)
    reading = read_log(saved(tmp_path_factory.getbasetemp(), [whole[:at] + put + whole[at + lost :]]))
    assert reading.records == LINES[: len(reading.records)]
    assert reading.fault or len(reading.records) == LAST - 1


def test_a_forged_command_that_imports_stops_a_whatif_with_a_message(tmp_path):
    lines = forged([*LINES[:14], b""], 14, lambda entry: entry["step"]["order"]["commands"][0].update(targets=[]))
    session = Store(":memory:").import_log(saved(tmp_path, lines))
    assert session.send("whatif 3 levels ocv 1").data["stopped"] == 14


def test_the_schema_names_no_module():
    assert "phasekeeper.domain" not in json.dumps(line_schema())
