import pytest

from tests.hero.cast import duel


def taken(slag):
    """9 BODY and 36 STUN, against PD 18."""
    return duel(slag=slag).play("attack Slag with Bow roll 9 dice 4 5 stundie 5")["taken"]


def test_with_no_resistant_defence_nothing_comes_off():
    assert taken("") == {"stun": 36, "body": 9}


@pytest.mark.parametrize(("resistant", "body"), [(1, 8), (6, 3), (12, 0)])
def test_resistant_defence_comes_off_the_body_and_lets_all_defence_come_off_the_stun(resistant, body):
    assert taken(f"rpd = {resistant}") == {"stun": 18, "body": body}


def test_resistant_defence_of_the_other_kind_is_no_help():
    assert taken("red = 10") == {"stun": 36, "body": 9}
