"""A store written by the first release. If one of these fails, mend the code: users have files like it."""

import json
import shutil
from pathlib import Path

import pytest

from phasekeeper.session import Store
from phasekeeper.store.verification import verify_fight
from tests.golden.make import readings, stored_fields
from tests.golden.replies import reply_keys

HERE = Path(__file__).parent
FIGHTS = json.loads((HERE / "format-1.fights.json").read_text(encoding="utf-8"))
FIELDS = json.loads((HERE / "format-1.fields.json").read_text(encoding="utf-8"))


@pytest.fixture
def store(tmp_path):
    with Store(shutil.copy(HERE / "format-1.sqlite", tmp_path)) as opened:
        yield opened


def part_of(found, pinned):
    """What was found, less the keys that have been added since."""
    if isinstance(found, dict) and isinstance(pinned, dict):
        return {key: part_of(value, pinned[key]) for key, value in found.items() if key in pinned}
    return found


def test_every_fight_reads_as_it_did(store):
    assert part_of(readings(store), FIGHTS) == FIGHTS


@pytest.mark.parametrize(
    ("name", "question", "key", "value"),
    [
        ("Rooftop", "show Basalt at 4", "stun", 52),  # 30 less ED 12
        ("Rooftop", "show Basalt at 5", "stun", 70),  # undone
        ("Rooftop", "show Basalt at 6", "stun", 52),  # redone
        ("Rooftop", "show Wren at 9", "stun", 30),  # missed
        ("Rooftop", "why 8", "status", "amended"),
        ("Rooftop", "show", "disputes", 1),
        ("Rooftop again", "show Basalt", "stun", 41),
        ("Other rooftop", "show Basalt", "stun", 52),
        ("Other rooftop", "show Wren", "stun", 7),
        ("Causeway", "why 7", "status", "struck"),
        ("Causeway", "show Brack", "hp", 17),
    ],
)
def test_the_figures_are_those_of_the_script(store, name, question, key, value):
    assert store.open(name).send(question).data[key] == value


@pytest.mark.parametrize("name", FIGHTS)
def test_each_fight_verifies_explains_itself_and_can_be_played_on(store, name):
    session = store.open(name)
    assert verify_fight(store.catalogue, name, FIGHTS[name]["show"]["head"]).fault is None
    assert session.history.rebuild().fight == session.history.fight, "raise SNAPSHOT_VERSION"
    assert all(session.send(f"why {entry}").ok for entry in range(1, FIGHTS[name]["entries"] + 1))
    assert all(session.send(command).ok for command in ("undo", "redo", 'note "years later"'))


def test_every_kind_and_field_of_format_1_is_still_read_and_new_fields_have_defaults():
    now = stored_fields()
    assert part_of(now, FIELDS) == FIELDS
    added = [(kind, field, need) for kind in FIELDS for field, need in now[kind].items() if field not in FIELDS[kind]]
    assert [(kind, field) for kind, field, need in added if need == "required"] == []


def test_no_reply_has_lost_a_key(tmp_path):
    released, now = json.loads((HERE / "format-1.replies.json").read_text(encoding="utf-8")), reply_keys(tmp_path)
    assert {ask: lost for ask, keys in released.items() if (lost := set(keys) - set(now[ask]))} == {}
