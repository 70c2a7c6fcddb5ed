"""Who may reach the server, and how much of it they may have."""

from contextlib import ExitStack

import pytest
from msgspec.structs import replace

from phasekeeper.store.database import StoreFailure
from phasekeeper.web.guards import Allowance, Names, Rate
from phasekeeper.web.room import Room
from tests.players.scene import ambush
from tests.players.table import UNHURRIED, serving


@pytest.fixture
def fight(store):
    return ambush(store=store).given("start", "next")


@pytest.fixture
def table(fight):
    with serving(fight) as table:
        yield table


def test_without_seats_no_link_works_and_nothing_can_be_sent(fight):
    with serving(fight, seats=False) as table:
        assert table.client().http.get("").status_code == 200
        assert table.client("Kestrel").http.get("").status_code == 404
        for client in (table.client(), table.client("Kestrel")):
            assert client.http.post("send", json=client.tap("dodge")).status_code == 404


def test_a_watcher_has_no_menu_and_cannot_send(table):
    watcher = table.client()
    assert watcher.http.get("menu").status_code == 404
    assert watcher.http.post("send", json=watcher.tap("Kestrel: dodge")).status_code == 404


@pytest.mark.parametrize("secret", ["Kestrel", "x" * 22, "%00", "é"])
def test_a_wrong_link_is_told_to_ask_the_gm(table, secret):
    response = table.client().http.get(f"s/{secret}/")
    assert (response.status_code, "Ask the GM" in response.text) == (404, True)


def test_a_revoked_link_loses_its_stream_and_its_say(table):
    old = table.client("Kestrel")
    with old.events() as events:
        next(events)
        table.desk.seating.issue("Kestrel")
        assert list(events) == []
    assert old.http.post("send", json=old.tap("dodge")).status_code == 404
    assert table.client("Kestrel").send("dodge") == {"status": "played"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.example"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
        {"Host": "elsewhere.example"},
    ],
    ids=str,
)
def test_another_sites_page_can_neither_read_nor_post(table, headers):
    seat, before = table.client("Kestrel"), table.version
    assert {seat.http.get(path, headers=headers).status_code for path in ("", "events", "menu", "why")} == {403}
    assert seat.http.post("send", json=seat.tap("dodge"), headers=headers).status_code == 403
    assert table.version == before


def test_a_link_on_another_site_opens_the_page(table):
    headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert table.client("Kestrel").http.get("", headers=headers).status_code == 200


def test_a_plain_form_cannot_post(table):
    assert table.client("Kestrel").http.post("send", data={"command": "dodge"}).status_code == 415


def test_the_page_may_load_nothing_from_elsewhere_and_is_lent_to_nobody(table):
    headers = table.client().http.get("").headers
    assert headers["Content-Security-Policy"].startswith("default-src 'none';")
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert not [name for name in headers if name.startswith("access-control")]


@pytest.mark.parametrize(
    ("host", "on_loopback", "on_a_network"),
    [
        ("localhost:8000", True, True),
        ("[::1]:8000", True, True),
        ("Table.Local.:8000", True, True),
        ("192.0.2.7:8000", False, True),
        ("localhost.elsewhere.example", False, False),
        ("", False, False),
    ],
)
def test_it_answers_only_to_its_own_names(host, on_loopback, on_a_network):
    assert Names(private=True, others=["table.local"]).include(host) == on_loopback
    assert Names(private=False, others=["table.local"]).include(host) == on_a_network


@pytest.mark.parametrize(
    "body",
    [b"", b"[]", b"\xff", b"[" * 4000, b'{"id": "a", "after": 0, "command": "dodge"}', b'{"id": "a", "after": 3}'],
    ids=range(6),
)
def test_a_malformed_tap_is_told_what_a_tap_is(table, body):
    response = table.client("Kestrel").http.post("send", content=body, headers={"Content-Type": "application/json"})
    assert (response.status_code, "A tap has" in response.text) == (400, True)


def test_a_tap_cannot_name_its_own_sender(table):
    seat = table.client("Kestrel")
    assert seat.http.post("send", json=seat.tap("dodge", sender="Bram")).status_code == 400


@pytest.mark.parametrize("entry", ["-1", "x", "²", "9" * 10])
def test_an_entry_is_a_number(table, entry):
    assert table.client().http.get("why", params={"entry": entry}).status_code == 400


def test_a_body_or_an_address_past_the_limit_is_refused(table):
    seat = table.client("Kestrel")
    assert seat.http.post("send", json=seat.tap("x" * 5000)).status_code == 413
    assert seat.http.get("menu", params={"menu": "x" * 5000}).status_code == 414


def test_a_full_house_turns_a_watcher_away_but_no_player(fight):
    with serving(fight, limits=replace(UNHURRIED, watchers=2, pages_a_seat=1)) as table, ExitStack() as pages:
        for seat in (None, None, "Kestrel"):
            assert next(pages.enter_context(table.client(seat).events()))["version"] == table.version
        assert table.client().http.get("events").text == "2 pages are already open."
        assert table.client("Kestrel").http.get("events").status_code == 503


def test_too_many_requests_are_refused(fight):
    with serving(fight, limits=replace(UNHURRIED, requests=Rate(2, 0))) as table:
        assert [table.client().http.get("").status_code for _ in range(3)] == [200, 200, 429]


def test_too_many_commands_are_refused(fight):
    with serving(fight, limits=replace(UNHURRIED, commands=Rate(1, 0))) as table:
        seat = table.client("Kestrel")
        assert [seat.http.post("send", json=seat.tap("move")).status_code for _ in range(2)] == [200, 429]


def test_an_allowance_fills_again_and_is_each_askers_own(monkeypatch):
    clock = iter([0, 0, 0, 0, 1])
    monkeypatch.setattr("phasekeeper.web.guards.monotonic", lambda: next(clock))
    allowance = Allowance(Rate(at_once=2, a_second=1))
    assert [allowance.take(asker) for asker in "aaaba"] == [True, True, False, True, True]


def test_a_store_that_fails_ends_the_stream_and_is_not_named(table, monkeypatch):
    def fail(room):
        raise StoreFailure("/home/gm/fights.db is gone")

    watcher = table.client()
    with watcher.events() as events:
        next(events)
        monkeypatch.setattr(Room, "refresh", fail)
        assert list(events) == []
    response = watcher.http.get("")
    assert (response.status_code, response.text) == (503, "The fight cannot be reached just now.")
    monkeypatch.undo()
    assert watcher.http.get("").status_code == 200
