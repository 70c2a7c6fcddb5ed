"""What each release wrote. If one of these fails, mend the code: users have files like it."""

import json
import shutil
from pathlib import Path

import pytest

from phasekeeper.seats.desk import Desk
from phasekeeper.session import Store
from phasekeeper.store.verification import verify_fight
from tests.golden.make import readings, stored_fields
from tests.golden.replies import reply_keys

HERE = Path(__file__).parent
RELEASES = sorted(path.stem for path in HERE.glob("*.sqlite"))


def pinned(release, kind):
    return json.loads((HERE / f"{release}.{kind}.json").read_text(encoding="utf-8"))


@pytest.fixture(params=RELEASES)
def release(request):
    return request.param


@pytest.fixture
def store(release, tmp_path):
    with Store(shutil.copy(HERE / f"{release}.sqlite", tmp_path)) as opened:
        yield opened


since_release_2 = pytest.mark.parametrize("release", RELEASES[1:])


def part_of(found, pinned):
    """What was found, less the keys that have been added since."""
    if isinstance(found, dict) and isinstance(pinned, dict):
        return {key: part_of(value, pinned[key]) for key, value in found.items() if key in pinned}
    return found


def test_every_fight_reads_as_it_did(release, store):
    fights = pinned(release, "fights")
    assert part_of(readings(store), fights) == fights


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


@since_release_2
@pytest.mark.parametrize(
    ("name", "question", "key", "value"),
    [
        ("Corrected", "show Wren at 7", "stun", 18),  # 20 less PD 8
        ("Corrected", "show Wren", "stun", 30),  # put right with `only`
        ("Corrected", "show", "disputes", 0),
        ("Cards", "show Brack", "def", 16),
        ("Cards", "show Brack", "hp", 36),
    ],
)
def test_the_figures_of_what_release_2_added_are_those_of_the_script(store, name, question, key, value):
    assert store.open(name).send(question).data[key] == value


@since_release_2
def test_a_fight_stays_renamed_and_archived(store):
    assert [each.name for each in store.fights(archived=True) if each.archived] == ["Signal box"]


@since_release_2
def test_a_seat_keeps_its_link_its_command_and_its_request(store):
    desk = Desk(store.open("Seated"))
    desk.seating.refresh()
    assert (list(desk.seating.secrets), desk.seating.approving) == (["Wren"], True)
    assert desk.session.history.entry(3).step.instruction.sender == "Wren"
    assert "Dodge" in desk.grant(desk.seating.requests["Wren"]).data["story"]


@since_release_2
@pytest.mark.parametrize("rules", ["hero6", "novus"])
def test_a_kept_roster_gives_the_sheet_that_it_gave(release, store, rules):
    today = store.create("Today", rules, [HERE / f"{release}.{rules}.toml"])
    assert today.state.combatants == store.open(f"Kept for {rules}").state.combatants


def test_each_fight_verifies_explains_itself_and_can_be_played_on(release, store):
    for name, fight in pinned(release, "fights").items():
        session = store.open(name)
        assert verify_fight(store.catalogue, name, fight["show"]["head"]).fault is None, name
        assert session.history.rebuild().fight == session.history.fight, "raise SNAPSHOT_VERSION"
        assert all(session.send(f"why {entry}").ok for entry in range(1, fight["entries"] + 1)), name
        assert all(session.send(command).ok for command in ('note "years later"', "undo", "redo")), name
        assert fight["entries"] == 1 or all(session.send("undo").ok for _ in range(2)), name


def test_every_kind_and_field_is_still_read_and_new_fields_have_defaults(release):
    now, then = stored_fields(), pinned(release, "fields")
    assert part_of(now, then) == then
    added = [(kind, field, need) for kind in then for field, need in now[kind].items() if field not in then[kind]]
    assert [(kind, field) for kind, field, need in added if need == "required"] == []


def test_no_reply_has_lost_a_key(release, tmp_path):
    released, now = pinned(release, "replies"), reply_keys(tmp_path)
    assert {ask: lost for ask, keys in released.items() if (lost := set(keys) - set(now[ask]))} == {}
