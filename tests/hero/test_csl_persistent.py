import pytest

from tests.hero.cast import SLAG, blow, dcvs, duel, hero, level, ocv, uses, wren


def standoff(**keys):
    return hero(wren(level(8), **keys), SLAG)


def test_dcv_levels_are_off_until_their_owner_says_so():
    assert dcvs(duel(level(5, "dcv"))) == (7, 7, 4)


@pytest.mark.parametrize("defense_maneuver", [0, 3])
def test_none_can_be_assigned_before_the_fight(defense_maneuver):
    assert standoff(defense_maneuver=defense_maneuver).refused("Wren: levels dcv 2") == "CSL-PERSISTENT"


def test_levels_permitted_before_the_start_leave_the_first_phase_its_change():
    fight = standoff().given('Wren: levels dcv 2 allow "a standoff"', "start")
    assert dcvs(fight) == (9, 9, 4)
    assert ocv(fight.given("levels ocv 2")) == 9


@pytest.mark.parametrize("downfall", [blow(21), "set Wren stun 0"])
def test_all_switch_off_as_a_segment_ends_with_their_owner_stunned_or_out(downfall):
    fight = duel(level(8)).given("levels ocv 1 dcv 1", "next", downfall)
    assert uses(fight) == {"ocv": 1, "dcv": 1}
    assert "CSL-PERSISTENT" in fight.rules_behind("next")
    assert uses(fight) == {}


def test_until_then_they_count_and_are_halved():
    assert dcvs(duel(level(8)).given("levels dcv 2", "next", blow(21)))[0] == 5


def test_they_do_not_come_back_by_themselves():
    assert uses(duel(level(8)).given("levels dcv 2", "next", blow(21)).until("Wren")) == {}


def test_they_stay_on_for_someone_who_recovers_within_the_segment():
    fight = duel(level(8), dex=9).until("Wren").given("levels dcv 2").until("Slag", turn=2, segment=12)
    assert uses(fight.given(blow(21)).until("Wren")) == {"dcv": 2}


def test_with_defense_maneuver_iv_they_may_go_on_dcv_before_the_fight():
    assert dcvs(standoff(defense_maneuver=4).given("Wren: levels dcv 2")) == (9, 9, 4)


def test_defense_maneuver_iv_is_no_help_with_other_uses():
    assert standoff(defense_maneuver=4).refused("Wren: levels dcv 1 ocv 1") == "CSL-PERSISTENT"


def test_with_defense_maneuver_iv_those_on_dcv_stay():
    fight = duel(level(8), defense_maneuver=4).given("levels ocv 1 dcv 1", "next", blow(21), "next")
    assert uses(fight) == {"dcv": 1}


def test_it_is_the_rule_cited_for_an_abort_with_levels_before_the_fight():
    assert hero(wren(level(8)), SLAG).refused("Wren: abort dodge levels dcv 2") == "CSL-PERSISTENT"
