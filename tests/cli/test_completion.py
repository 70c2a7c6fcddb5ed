import pytest
from click.shell_completion import ShellComplete

from phasekeeper.cli import main
from phasekeeper.session import Store


def completions(*words):
    found = ShellComplete(main, {}, "phasekeeper", "_COMPLETE").get_completions(list(words[:-1]), words[-1])
    return [each.value if each.type == "plain" else each.type for each in found]


@pytest.fixture
def db(tmp_path):
    with Store(tmp_path / "fights.db") as store:
        store.create("Vault", "hero5")
    return str(tmp_path / "fights.db")


def test_subcommands_and_fights_complete(db):
    assert completions("repl") == ["replay"]
    assert completions("play", "--db", db, "va") == ["Vault"]


def test_what_is_no_fight_may_be_a_file(db):
    assert completions("verify", "--db", db, "./") == ["file"]


def test_completing_creates_no_store(tmp_path):
    assert completions("play", "--db", str(tmp_path / "none.db"), "") == []
    assert not (tmp_path / "none.db").exists()
