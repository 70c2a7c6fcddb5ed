import asyncio
import json
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest
from aiohttp import WSServerHandshakeError
from aiohttp.test_utils import TestClient, TestServer
from click.testing import CliRunner

from phasekeeper.cli import main, players
from phasekeeper.session import Store
from phasekeeper.tui.players import server
from tests.players.browser import CHROMIUM, browsing
from tests.players.scene import SECRETS, ambush


@pytest.fixture
def db(tmp_path):
    return tmp_path / "the gm's fights.db"


@pytest.fixture
def fight(db):
    with Store(db) as store:
        yield ambush(store=store).given("start", "next")


def run(db, *words):
    return CliRunner().invoke(main, [*words, "--db", str(db)])


@contextmanager
def serving(db):
    command = [sys.executable, "-m", "phasekeeper", "serve", "test", "--port", "0", "--db", str(db), "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield json.loads(process.stdout.readline())["url"]
        finally:
            process.terminate()


@pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium")
async def test_a_browser_follows_the_fight_and_is_sent_no_secret(db, fight, tmp_path):
    with serving(db) as url:
        assert url.startswith("http://127.0.0.1:")
        async with asyncio.timeout(120), browsing(url, tmp_path / "profile") as tab:
            await tab.until("Kestrel is up")
            fight.play("attack Slag with Gale roll 9 dice 4 4 4 4 4 4 4 4", 'note "xyzzy"')
            await tab.until("Kestrel attacks Slag")
            await tab.press("q", 81)
            await tab.press("Enter", 13)
            await tab.until("Why · entry 4")
            assert await tab.value("document.title") == "test · Phasekeeper"
            assert await tab.value("document.body.innerText.trim()") == ""  # no notice covers the screen
    assert not [secret for secret in (*SECRETS, db.name) if secret.encode() in tab.received]
    assert not [request for request in tab.requests if not request.startswith((url, "data:"))]
    assert tab.complaints == []
    assert not fight.history.refresh()


async def test_the_page_escapes_the_fights_name_and_loads_nothing_from_elsewhere():
    async with TestClient(TestServer(server.site("<b>&", private=True))) as client:
        response = await client.get("/")
        page = await response.text()
    assert "<title>&lt;b&gt;&amp; · Phasekeeper</title>" in page
    assert "//" not in page
    assert response.headers["Content-Security-Policy"].startswith("default-src 'self';")


@pytest.mark.parametrize(("private", "status"), [(True, 403), (False, 200)])
async def test_on_loopback_it_answers_only_to_this_machines_names(private, status):
    async with TestClient(TestServer(server.site("test", private=private))) as client:
        assert (await client.get("/", headers={"Host": "table.example"})).status == status
        assert (await client.get("/", headers={"Host": "localhost:8000"})).status == 200


async def test_another_sites_page_cannot_open_the_screen():
    async with TestClient(TestServer(server.site("test", private=False))) as client:
        with pytest.raises(WSServerHandshakeError, match="403"):
            await client.ws_connect("/ws", origin="http://elsewhere.example")


async def test_a_full_house_turns_the_next_viewer_away(monkeypatch):
    monkeypatch.setattr(server, "MOST_VIEWERS", 0)
    async with TestClient(TestServer(server.site("test", private=True))) as client:
        assert (await client.get("/ws")).status == 503


def test_the_store_reaches_the_viewers_in_their_environment_and_not_on_a_command_line(monkeypatch):
    monkeypatch.setattr(server.os, "environ", environment := {})
    monkeypatch.setattr(server.web, "run_app", lambda *site, **options: None)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server.run(listener, "Bank job", location := "postgresql://gm:hunter2@127.0.0.1/fights")
    assert set(environment.values()) == {"Bank job", location}
    assert server.viewer_command().endswith(" -P -m phasekeeper.tui.players")


def test_without_the_extra_it_says_how_to_get_it(db, fight, monkeypatch):
    monkeypatch.setattr(players, "find_spec", lambda name: None)
    result = run(db, "serve", "test")
    assert (result.exit_code, "pip install '.[serve]'" in result.output) == (1, True)


def test_a_port_in_use_is_refused_plainly(db, fight):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run(db, "serve", "test", "--port", str(taken.getsockname()[1]))
    assert (result.exit_code, "Try another --port" in result.output) == (1, True)


def test_an_empty_host_does_not_mean_every_address(db, fight, monkeypatch):
    monkeypatch.setattr(players.socket, "create_server", lambda *address, **options: pytest.fail("it listened"))
    assert "--host needs an address" in run(db, "serve", "test", "--host", "").output


@pytest.mark.parametrize("command", ["watch", "serve"])
def test_neither_command_creates_a_store(db, command):
    assert run(db, command, "test").exit_code == 1
    assert not db.exists()
