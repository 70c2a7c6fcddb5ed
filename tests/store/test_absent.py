"""Only a command that adds a fight makes a store, so a mistyped --db does not look like the loss of every fight."""

import pytest
from click.testing import CliRunner

from phasekeeper.cli import main
from phasekeeper.session import Store
from tests.store.rig import duel, edit, prepare, reopened


def invoke(location, *arguments):
    return CliRunner().invoke(main, [*map(str, arguments), "--db", str(location)])


def is_there(location):
    if str(location).startswith("postgresql://"):
        return bool(edit(location, "SELECT 1 FROM pg_tables WHERE schemaname = 'public'"))
    return location.parent.exists()


@pytest.fixture(params=["sqlite", "postgres"])
def nowhere(request, tmp_path):
    return tmp_path / "typo" / "fights.db" if request.param == "sqlite" else request.getfixturevalue("url")


@pytest.mark.parametrize(
    "command", ["do docks show", "log docks", "verify docks", "export docks a.md", "fork docks b --at 1", "watch docks"]
)
def test_any_other_command_names_the_place_and_makes_nothing(nowhere, command):
    result = invoke(nowhere, *command.split())
    assert result.exit_code == 1
    assert f"{str(nowhere).rpartition('@')[2]} does not exist yet" in result.stderr
    assert not is_there(nowhere)


def test_list_is_empty_for_a_program_and_says_why_to_a_person(nowhere):
    result = invoke(nowhere, "list", "--json")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "does not exist yet" in result.stderr
    assert not is_there(nowhere)


def test_a_fight_that_is_refused_makes_no_store_and_one_that_is_accepted_does(nowhere):
    assert invoke(nowhere, "new", "test", "absent.toml").exit_code == 1
    assert not is_there(nowhere)
    assert invoke(nowhere, "new", "test", "--rules", "hero5").exit_code == 0
    assert reopened(nowhere).version == 1


def test_a_home_screen_that_found_no_store_sees_one_that_is_made_later(nowhere):
    with Store(nowhere, create=False) as waiting:
        assert waiting.fights() == []
        prepare(nowhere)
        assert [each.name for each in waiting.fights()] == ["test"]


def test_a_file_that_an_earlier_release_made_of_a_connection_string_still_opens(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Store(tmp_path / "host=db dbname=fights") as store:
        duel(store)
    assert reopened("host=db dbname=fights").version == 2
