"""The GM's side of the seats, in the live screen."""

import asyncio
from contextlib import asynccontextmanager

import httpx
import pytest

from phasekeeper.seats.desk import Desk
from phasekeeper.web.qr import qr_rows
from tests.players.scene import ALLY, BRUTE, PARTY, ambush
from tests.players.table import PATIENCE, Seated
from tests.tui.driver import playing


@pytest.fixture(autouse=True)
def any_free_port(monkeypatch):
    monkeypatch.setattr("phasekeeper.tui.players.sharing.PORTS", [0])


@pytest.fixture
def fight(store):
    return ambush(PARTY, ALLY, BRUTE, store=store).given("start")


@pytest.fixture
def desk(fight):
    """As another process has it."""
    return Desk(fight.store.open("test"))


@asynccontextmanager
async def sharing(fight):
    async with playing(fight, size=(80, 24)) as gm:
        live = gm.screen
        await gm.press("ctrl+b")
        yield gm, live.sharing


async def until(gm, words):
    async with asyncio.timeout(PATIENCE):
        while words not in gm.text:
            await gm.pilot.pause(0.02)


async def test_the_live_screen_says_that_it_is_sharing(fight):
    async with sharing(fight) as (gm, _):
        await gm.press("escape")
        await until(gm, "sharing · head")
        await gm.press("ctrl+b", "s")
        await gm.pilot.pause()
        assert gm.screen.sharing.server is None


def status_of(link):
    return httpx.get(link, timeout=PATIENCE, trust_env=False, verify=False).status_code


async def test_one_key_shows_a_link_that_works_and_the_whole_of_its_code(fight, desk):
    async with sharing(fight) as (gm, shared):
        link = shared.server.link(desk.secrets()["Kestrel"])
        assert link.startswith("http://127.0.0.1:")
        assert link in gm.text
        assert "Press n to let phones in." in gm.text
        assert all(row in gm.text for row in qr_rows(link))
        assert status_of(link) == 200
    assert shared.server is None


async def test_it_shows_whose_page_is_open(fight, desk):
    async with sharing(fight) as (gm, shared):
        events = f"{shared.server.link(desk.secrets()['Bram'])}events"
        with httpx.stream("GET", events, timeout=PATIENCE, trust_env=False, verify=False):
            await until(gm, "Bram  1 page open")
        assert "Kestrel  1" not in gm.text


async def test_revoking_gives_a_new_link_and_ends_the_old(fight, desk):
    async with sharing(fight) as (gm, shared):
        old = shared.server.link(desk.secrets()["Bram"])
        await gm.press("down", "r")
        new = shared.server.link(desk.secrets()["Bram"])
        assert (status_of(old), status_of(new)) == (404, 200)


async def test_off_any_network_it_says_so_and_stays_on_loopback(fight, monkeypatch):
    monkeypatch.setattr("phasekeeper.web.server.network_addresses", list)
    async with sharing(fight) as (gm, shared):
        await gm.press("n")
        assert "on no network" in next(iter(gm.app._notifications)).message
        assert shared.server.names.private


async def test_the_gm_sees_a_seats_command_and_can_undo_it(fight, desk):
    async with playing(fight) as gm:
        Seated(desk, "Kestrel").play("levels dcv 4")
        await until(gm, "from Kestrel")
        await gm.press("ctrl+z")
    assert fight.show("Kestrel")["dcv"]["hth"] == 7


async def test_with_approval_on_the_gm_plays_one_command_and_declines_another(fight, desk):
    async with sharing(fight) as (gm, _):
        await gm.press("a", "escape")
        for command, key in (("levels dcv 4", "enter"), ("dodge", "n")):
            assert Seated(desk, "Kestrel").send(command).status == "waiting"
            await until(gm, f"Kestrel asks to play `{command}`")
            await gm.press("ctrl+b", key)
            desk.session.history.refresh()
    assert fight.show("Kestrel")["dcv"]["hth"] == 11
    assert desk.seating.refresh()
    assert desk.seating.declined["Kestrel"].command == "dodge"


async def test_a_request_that_breaks_a_rule_shows_it_and_takes_a_reason(fight, desk):
    Seated(desk, "Bram").send("dodge", ask=True)
    async with sharing(fight) as (gm, _):
        assert "allow it" in gm.text
        await gm.press("enter", "enter")
        await until(gm, "from Bram")
    assert fight.history.entry(3).step.instruction.reason == "the GM's call"
