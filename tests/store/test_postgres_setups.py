"""Servers as hosts and administrators set them up: a pooler, an old encoding, schemas, and roles with few rights."""

from urllib.parse import quote, urlsplit
from uuid import uuid4

import pytest

from phasekeeper.session import Store
from phasekeeper.store.verification import verify_fight
from tests.store.rig import by_hand, duel, edit, lock, prepare, refusal_of, reopened, replies_of, run, start

SCHEMAS = "SELECT schemaname FROM pg_tables WHERE tablename = 'phasekeeper_events'"


@pytest.fixture
def role(url):
    """The name of a new role with no rights, and the URL that logs in as it. Some hosts put an @ in every name."""
    name, parts = f"GM@{uuid4().hex}", urlsplit(url)
    edit(url, f"CREATE ROLE \"{name}\" LOGIN PASSWORD 'sesame'")
    edit(url, "REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    yield f'"{name}"', parts._replace(netloc=f"{quote(name)}:sesame@{parts.netloc.rpartition('@')[2]}").geturl()
    edit(url, f'DROP OWNED BY "{name}" CASCADE')
    edit(url, f'DROP ROLE "{name}"')


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_the_databases_encoding_does_not_matter(url):
    with Store(url) as store:
        duel(store).given('note "Zoë → 武蔵"')
        store.catalogue.rename("test", "戦い")
        assert verify_fight(store.catalogue, "戦い").fault is None
    assert reopened(url, "戦い").version == 3


def test_two_tables_play_at_once_through_pgbouncer(pooled, url):
    prepare(pooled, 70)
    players = [start(pooled, "do", "test", *(f'note "{who} {n}"' for n in range(15))) for who in "ab"]
    assert sorted(reply["entry"] for each in players for reply in replies_of(each)) == list(range(71, 101))
    assert reopened(pooled) == reopened(url)


def test_a_watcher_leaves_no_setting_in_pgbouncers_shared_sessions(pooled):
    prepare(pooled)
    with Store(pooled, read_only=True) as watcher:
        assert watcher.open("test").send("next").refusal.rule == "STORE"
        for _ in range(4):
            assert edit(pooled, "SHOW default_transaction_read_only") == [("off",)]
            assert edit(pooled, "SHOW lock_timeout") == [("0",)]


def test_a_locked_table_is_given_up_on_through_pgbouncer_too(impatient, pooled, url):
    with Store(pooled) as store, by_hand(url) as execute:
        fight = duel(store)
        lock(execute, url)
        assert "is locked by another program" in fight.refusal("next").message


def test_a_role_with_a_schema_of_its_own_keeps_its_fights_there(url, role):
    name, own = role
    edit(url, f"CREATE SCHEMA AUTHORIZATION {name}")
    assert prepare(own, 70) == reopened(own)
    assert edit(url, SCHEMAS) == [(name.strip('"'),)]


def test_pgoptions_is_heard(url):
    edit(url, "CREATE SCHEMA campaign")
    assert run(url, "new", "test", "--rules", "hero5", env={"PGOPTIONS": "-c search_path=campaign"})[0]["ok"]
    assert edit(url, SCHEMAS) == [("campaign",)]


def test_fights_that_are_in_public_are_found_whatever_the_search_path(url):
    fight = prepare(url)
    edit(url, "CREATE SCHEMA campaign")
    assert reopened(f"{url}?options=-csearch_path%3Dcampaign") == fight
    assert edit(url, SCHEMAS) == [("public",)]


def test_a_search_path_that_names_no_schema_is_the_cause(url):
    assert "has no schema" in refusal_of(Store, f"{url}?options=-csearch_path%3Dnowhere").message


def test_a_role_that_may_only_read_and_add_rows_can_play(url, role):
    name, own = role
    prepare(url)
    edit(url, f"GRANT SELECT ON ALL TABLES IN SCHEMA public TO {name}")
    shown, refused = run(own, "do", "test", "show", "next")
    assert shown["acting"] == "Kestrel"
    assert "permission denied for table phasekeeper_events). Play needs SELECT and INSERT" in refused["message"]
    edit(url, f"GRANT INSERT ON ALL TABLES IN SCHEMA public TO {name}")
    edit(url, f"GRANT USAGE ON ALL SEQUENCES IN SCHEMA public TO {name}")
    assert run(own, "do", "test", "next")[0]["entry"] == 3


def test_a_role_that_may_make_no_table_is_told_which_right_it_lacks(role):
    assert "needs CREATE on a schema" in refusal_of(Store, role[1]).message


def test_a_name_with_an_at_sign_may_be_a_parameter(url, role):
    name, parts = role[0], urlsplit(url)
    edit(url, f"GRANT CREATE ON SCHEMA public TO {name}")
    own = f"postgresql://{parts.netloc.rpartition('@')[2]}{parts.path}?user={name[1:-1]}&password=sesame"
    assert prepare(own) == reopened(url)
