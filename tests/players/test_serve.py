"""`phasekeeper serve`, from a shell."""

import json
import re
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest
from click.testing import CliRunner

from phasekeeper import web
from phasekeeper.cli import main
from phasekeeper.store.seating import Seating
from phasekeeper.web.qr import qr_rows
from phasekeeper.web.server import Server
from tests.players.scene import ALLY, BRUTE, PARTY, ambush
from tests.players.table import PATIENCE


@pytest.fixture
def db(tmp_path):
    return tmp_path / "fights.db"


@pytest.fixture
def fight(store):
    return ambush(PARTY, ALLY, BRUTE, store=store).given("start")


@pytest.fixture
def serve(db, monkeypatch):
    """All that the command does before it waits for visitors."""
    monkeypatch.setattr(Server, "run_here", lambda server: None)
    return lambda *flags: CliRunner().invoke(main, ["serve", "test", "--port", "0", *flags, "--db", str(db)])


@contextmanager
def running(db, *flags):
    command = [sys.executable, "-m", "phasekeeper", "serve", "test", "--port", "0", "--db", str(db), "--json", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            yield process, json.loads(process.stdout.readline())
        finally:
            process.kill()


def test_a_seat_plays_and_ctrl_c_stops_it_quietly_with_a_page_open(db, fight):
    with running(db, "--seats") as (process, reply), httpx.Client(timeout=PATIENCE, trust_env=False) as http:
        link = reply["seats"]["Kestrel"]
        assert http.post(f"{link}send", json={"id": "a", "after": 2, "command": "dodge"}).json()["status"] == "played"
        with http.stream("GET", f"{link}events") as response:
            lines = response.iter_lines()
            assert "Dodge gives +3 DCV" in next(lines)
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=PATIENCE) == (b"", b"")
        assert process.returncode == 0


def test_by_default_it_is_for_this_machine_and_writes_nothing(fight, serve):
    reply = json.loads(serve("--json").output)
    assert (set(reply), reply["url"][:17]) == ({"ok", "fight", "url"}, "http://127.0.0.1:")
    assert not Seating(fight.history.stream).refresh()


def test_with_seats_it_prints_a_line_for_each_of_the_party(fight, serve):
    lines = [line.split() for line in serve("--seats").output.splitlines()[1:-1]]
    assert [(name, "/s/" in link) for name, link in lines] == [("Kestrel", True), ("Bram", True)]


def test_revoking_replaces_one_link_and_keeps_the_rest(fight, serve):
    def secrets(*flags):
        seats = json.loads(serve("--seats", "--json", *flags).output)["seats"]
        return {seat: link.partition("/s/")[2] for seat, link in seats.items()}

    before, after = secrets(), secrets("--revoke", "bram")
    assert [seat for seat in before if before[seat] != after[seat]] == ["Bram"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--revoke", "Bram"], "goes with --seats"),
        (["--seats", "--revoke", "Slag"], 'no seat called "Slag"'),
        (["--host", ""], "--host needs an address"),
    ],
)
def test_wrong_flags_are_refused_plainly(fight, serve, flags, message):
    result = serve(*flags)
    assert (result.exit_code, message in result.output) == (1, True)


def test_seats_need_a_party(store, serve):
    ambush(BRUTE, store=store)
    assert 'side = "party"' in serve("--seats").output


def test_a_port_in_use_is_refused_plainly(fight, serve):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = serve("--port", str(taken.getsockname()[1]))
    assert (result.exit_code, "Try another --port" in result.output) == (1, True)


def test_without_the_extra_it_says_how_to_get_it(fight, serve, monkeypatch):
    monkeypatch.setattr(web, "find_spec", lambda name: None)
    assert "pip install '.[serve]'" in serve().output


@pytest.mark.parametrize("words", [["watch"], ["serve"], ["serve", "--seats"]], ids=" ".join)
def test_no_store_is_created(db, words):
    assert CliRunner().invoke(main, [*words, "test", "--db", str(db)]).exit_code == 1
    assert not db.exists()


@pytest.mark.parametrize(("flags", "codes"), [((), 2), (("--json",), 0)])
def test_a_terminal_gets_a_qr_code_for_each_seat(fight, serve, monkeypatch, flags, codes):
    assert "█" not in serve("--seats").output
    monkeypatch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda stream: True)
    output = serve("--seats", *flags).output
    links = set(re.findall(r'http://[^\s"]+', output))
    assert sum(all(row in output for row in qr_rows(link)) for link in links) == codes
