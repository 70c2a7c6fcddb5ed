import pytest

from tests.hero.cast import duel, stops, vitals
from tests.table import character


@pytest.fixture
def joining(tmp_path):
    def command(name="Moth", **keys):
        path = tmp_path / "late comer.toml"
        path.write_text(character(name, **keys), encoding="utf-8")
        return f'join "{path}"'

    return command


def test_a_newcomer_takes_his_place_in_the_order(joining):
    assert stops(duel().given(joining(dex=15)), 3) == [(12, "Moth"), (12, "Slag"), (3, "Wren")]


def test_he_does_not_take_the_turn_from_whoever_is_acting(joining):
    assert duel().play(joining(dex=30), "move full")["acting"] == "Wren"


def test_his_sheet_is_in_the_log_so_the_file_may_go(joining, tmp_path):
    fight = duel().given(joining(count=2, stun=33))
    (tmp_path / "late comer.toml").unlink()
    assert vitals(fight.given("undo", "redo").reopen(), "Moth 2")[0] == 33


def test_a_name_that_is_taken_is_refused(joining):
    assert duel().refused(joining("SLAG")) == "INPUT"


def test_a_roster_that_is_missing_or_broken_is_refused(joining, tmp_path):
    assert "nowhere.toml" in duel().refusal(f'join "{tmp_path / "nowhere.toml"}"').message
    assert "dex" in duel().refusal(joining(dex="quick")).message


def test_an_illegal_purchase_is_refused_under_its_rule(joining):
    assert duel().refused(joining(levels=[{"name": "All", "cost": 2, "with": "hth"}])) == "CSL-2PT"


def test_someone_who_leaves_has_no_more_phases_and_is_no_target():
    fight = duel().given("leave Slag")
    assert fight.refused("attack Slag") == "INPUT"
    assert stops(fight, 2) == [(3, "Wren"), (6, "Wren")]


def test_if_he_was_acting_play_passes_on():
    assert duel().play("leave Wren")["acting"] == "Slag"


def test_he_can_still_be_seen_as_he_was_and_undo_brings_him_back():
    fight = duel().given("set Slag stun 12", "leave Slag")
    assert fight.play("show Slag at 3")["stun"] == 12
    assert vitals(fight.given("undo"), "Slag")[0] == 12


def test_play_goes_on_when_someone_joins_a_fight_that_everyone_has_left(joining):
    assert duel().play("leave *", joining(), "next")["acting"] == "Moth"


def test_leaving_and_joining_again_gives_no_second_phase_to_those_who_stayed(joining):
    fight = duel().given("next", joining(dex=5), "leave Moth", joining(dex=5))
    assert stops(fight, 2) == [(12, "Moth"), (3, "Wren")]
