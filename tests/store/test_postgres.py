"""What only a server can do wrong: refuse us, vanish, or vanish in the middle of a commit."""

import sys
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from phasekeeper.session import Store
from tests.store.relay import Relay
from tests.store.rig import duel, edit, notes, prepare, refusal_of, reopened, run


@pytest.fixture
def relay(url):
    with closing(Relay(url)) as opened:
        yield opened


@pytest.fixture
def fight(relay):
    with Store(relay.url) as store:
        yield duel(store)


def test_a_connection_that_dropped_between_commands_is_made_again(fight, relay):
    relay.cut()
    assert fight.play("next")["entry"] == 3


def test_play_is_refused_while_the_server_is_away_and_goes_on_when_it_is_back(fight, relay, url):
    relay.down = True
    relay.cut()
    refusal = fight.session.send("next").refusal
    assert refusal.rule == "STORE"
    assert "cannot be reached" in refusal.message
    assert "try again. Nothing was changed." in refusal.message
    assert urlsplit(url).password not in refusal.message
    relay.down = False
    assert fight.play("next")["entry"] == 3


@pytest.mark.parametrize("lost", ["commit", "answer"])
def test_a_drop_during_a_commit_stores_the_entry_once(fight, relay, url, lost):
    relay.lose(lost)
    assert fight.play('note "once"')["entry"] == 3
    assert fight.history.stream.database._datastore.drops == 1
    assert notes(url) == {3: 'note "once"'}
    assert reopened(url) == fight.history.fight


@pytest.mark.parametrize(("lost", "stored"), [("commit", 2), ("answer", 3)])
def test_a_command_left_in_doubt_can_be_given_again_and_is_played_once(fight, relay, url, lost, stored):
    relay.lose(lost, stay_down=True)
    refusal = fight.session.send('note "once"').refusal
    assert "before the server said whether this was stored" in refusal.message
    assert "Nothing was changed" not in refusal.message
    assert (fight.history.fight.version, reopened(url).version) == (2, stored)
    assert "cannot be reached" in fight.session.send('note "once"').refusal.message
    relay.down = False
    assert fight.play('note "once"')["entry"] == 3
    assert notes(url) == {3: 'note "once"'}
    assert fight.play('note "once"')["entry"] == 4


def test_a_fight_whose_creation_went_unanswered_is_made_once(relay):
    with Store(relay.url) as store:
        relay.lose("answer")
        duel(store)
        assert [each.name for each in store.fights()] == ["test"]


def test_a_commit_waits_for_the_disk_whatever_the_databases_default(url):
    edit(url, f"ALTER DATABASE {urlsplit(url).path[1:]} SET synchronous_commit = off")
    with Store(url) as store:
        edit(url, "ALTER TABLE {events} ADD waits text DEFAULT current_setting('synchronous_commit')")
        duel(store)
    assert edit(url, "SELECT DISTINCT waits FROM {events}") == [("on",)]


def test_other_tables_in_the_database_are_left_alone(url):
    edit(url, "CREATE TABLE stored_events AS SELECT 'theirs' AS name")
    assert prepare(url) == reopened(url)
    assert edit(url, "SELECT * FROM stored_events") == [("theirs",)]


def test_the_short_scheme_and_libpqs_own_password_variable_work(url):
    prepare(url)
    password = urlsplit(url).password
    short = url.replace("postgresql://", "postgres://").replace(f":{password}@", "@")
    assert run(short, "list", env={"PGPASSWORD": password})[0]["name"] == "test"


@pytest.mark.parametrize("form", ["{user}:sesame@{host}{path}", "{user}@{host}{path}?password=sesame"])
def test_a_wrong_password_is_explained_and_not_shown(url, form):
    parts = urlsplit(url)
    wrong = form.format(user=parts.username, host=parts.netloc.rpartition("@")[2], path=parts.path)
    (reply,) = run(f"postgresql://{wrong}", "list")
    assert "password authentication failed" in reply["message"]
    assert "sesame" not in reply["message"]


def test_a_database_that_does_not_exist_is_named(url):
    message = refusal_of(Store, f"{url}_not").message
    assert '_not" does not exist' in message
    assert urlsplit(url).password not in message


@pytest.mark.parametrize(
    "mistake",
    [
        "postgresql://gm:open@sesame@{host}/fights",
        "postgresql://gm:open/sesame@{host}/fights",
        "postgresql://gm:open?sesame@{host}/fights",
        "postgresql://gm:%sesame@{host}/fights",
        "postgresql://{host}?password=open@sesame",
        "postgresql://{host}/fights?sesame",
        "postgresql://127.0.0.1:sesame/fights",
        "postgresql:/gm:sesame@{host}/fights",
        "postgresql+psycopg://gm:sesame@{host}/fights",
        "mysql://gm:sesame@{host}/fights",
        "dbname=fights password=sesame",
        "host={host} dbname=sesame",
        "service = sesame",
    ],
)
def test_a_url_that_cannot_be_read_is_neither_shown_nor_taken_for_a_file(mistake, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("psycopg.connect", lambda **_: pytest.fail("it tried to connect"))
    refusal = refusal_of(Store, mistake.format(host="127.0.0.1"))
    assert "postgresql://" in refusal.message
    assert "sesame" not in f"{refusal.message} {refusal.__cause__}"
    assert list(tmp_path.iterdir()) == []


def test_without_the_extra_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.delitem(sys.modules, "phasekeeper.store.postgres", raising=False)
    monkeypatch.setitem(sys.modules, "psycopg", None)
    message = refusal_of(Store, "postgresql://gm:sesame@127.0.0.1/fights").message
    assert "pip install '.[postgres]'" in message
    assert "sesame" not in message
