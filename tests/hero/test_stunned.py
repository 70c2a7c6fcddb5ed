import pytest

from tests.hero.cast import blow, conditions, dcvs, duel, level, stops, vitals


def stunned():
    return duel(level(8)).given("next", blow(21))


@pytest.mark.parametrize(("stun", "expected"), [(20, set()), (21, {"stunned"})])
def test_it_takes_more_stun_than_con_after_defences(stun, expected):
    assert conditions(duel().given("next", blow(stun))) == expected


def test_two_attacks_are_not_added_together():
    assert conditions(duel().given("next", blow(15), f'{blow(15)} allow "twice"')) == set()


@pytest.mark.parametrize("command", ["abort dodge", "move", "attack Slag", "recover"])
def test_he_can_do_nothing_not_even_abort(command):
    assert stunned().refused(f"Wren: {command}") == "STUNNED"


def test_recovering_takes_his_whole_next_phase_and_gives_no_stun_back():
    fight = stunned()
    assert stops(fight, 2) == [(4, "Slag"), (6, "Wren")]
    assert (conditions(fight), vitals(fight)[0]) == (set(), 14 + 7)  # only the Recovery after Segment 12


def test_that_phase_may_be_one_still_to_come_in_the_same_segment():
    assert stops(duel(dex=9).given(blow(21)), 1) == [(3, "Wren")]


def test_the_gm_may_let_him_abort():
    assert dcvs(stunned().given('Wren: abort dodge allow "on instinct"'))[0] == 5
