"""The bundled fights: each log opens, and is what its script plays."""

import pytest

from phasekeeper.bundled import bundled_fights
from phasekeeper.session import Store
from phasekeeper.store.verification import verify_file
from tests.table import Fight

each_fight = pytest.mark.parametrize("bundled", bundled_fights(), ids=lambda bundled: bundled.log.stem)


def played(bundled):
    roster = bundled.log.with_suffix(".toml").read_text(encoding="utf-8")
    lines = [line for line in map(str.strip, bundled.script.splitlines()) if line and not line.startswith("#")]
    return Fight(bundled.rules, roster, options=bundled.options, seed=bundled.seed).given(*lines)


def _ending(fight):
    return fight.version, fight.state, fight.disputes, [number for number, _ in reversed(fight.course)]


@each_fight
def test_the_log_ends_where_its_script_does(bundled):
    imported, replayed = Store(":memory:").import_log(bundled.log), played(bundled)
    assert _ending(imported.history.fight) == _ending(replayed.history.fight), (
        f"record it again: scripts/record.py {bundled.log.stem}"
    )


@each_fight
def test_the_log_verifies(bundled):
    assert verify_file(bundled.log).fault is None


@each_fight
def test_every_entry_can_be_shown_and_explained(bundled):
    session = Store(":memory:").import_log(bundled.log)
    for entry in range(1, session.history.fight.version + 1):
        assert session.send(f"show at {entry}").ok
        assert session.send(f"why {entry}").ok


@pytest.mark.parametrize(("name", "villain"), [("harbour", "Undertow"), ("ford", "Gaudry")])
def test_the_first_fights_are_played_until_the_villain_falls(name, villain):
    [bundled] = [each for each in bundled_fights() if each.log.stem == name]
    assert "unconscious" in played(bundled).show(villain)["conditions"]
