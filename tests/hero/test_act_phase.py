import pytest

from tests.hero.cast import duel


@pytest.mark.parametrize(
    "actions",
    [
        ["move", "attack Slag"],
        ["move", "move"],
        ["move", "block"],
        ["move full"],
        ['act full "picks a lock"'],
        ["recover"],
    ],
)
def test_a_phase_holds_two_halves_or_one_whole_and_no_more(actions):
    assert duel().given(*actions).refused("move") == "ACT-PHASE"


@pytest.mark.parametrize("action", ["attack Slag", "dodge", "block"])
def test_an_attack_or_a_defence_ends_the_phase_with_a_half_unspent(action):
    assert duel().given(action).refused("move") == "ACT-PHASE"


@pytest.mark.parametrize("action", ["move full", "recover", 'act full "picks a lock"'])
def test_a_full_phase_action_cannot_follow_a_half(action):
    assert duel().given('act half "draws"').refused(action) == "ACT-PHASE"


def test_the_attacker_stays_acting_until_next():
    assert duel().play("attack Slag")["acting"] == "Wren"


def test_the_gm_may_permit_a_second_attack():
    fight = duel().given("attack Slag roll 18")
    assert fight.play('attack Slag roll 9 stun 30 body 8 allow "a gift"')["taken"]["stun"] == 18
