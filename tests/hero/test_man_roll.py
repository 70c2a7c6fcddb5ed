import pytest

from tests.hero.ring import ring, value


def punched(**keys):
    return ring(birch={"pd": 2}, **keys).given("attack Birch with Punch roll 9 wait")


@pytest.mark.parametrize(("roll", "damage"), [(6, {"stun": 9, "body": 2}), (7, {"stun": 18, "body": 4})])
def test_after_the_hit_a_roll_as_for_a_block_halves_what_passes_defences(roll, damage):
    fight = punched().given(f'Birch: abort as "Roll With A Punch" roll {roll}')
    assert fight.play("damage stun 20 body 6")["taken"] == damage


def test_it_takes_a_die_off_the_knockback():
    fight = punched(options=["knockback"]).given('Birch: abort as "Roll With A Punch" roll 3')
    assert fight.refused("damage stun 20 body 6 knockback 7") == "INPUT"


def test_it_may_go_in_late():
    fight = ring().given("attack Birch with Punch roll 9 stun 20 body 6")
    assert value(fight.given('late Birch: abort as "Roll With A Punch" roll 3'), "stun") == 190


def test_a_late_one_does_not_help_the_attack_that_it_answers():
    fight = ring().given("attack Birch with Punch roll 15")
    assert "needed 14: miss" in fight.play("late Birch: abort as Roll With A Punch")["story"]
