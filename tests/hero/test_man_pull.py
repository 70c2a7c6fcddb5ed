import pytest

from tests.hero.ring import odds, ring


def test_it_costs_one_ocv_for_each_five_classes():
    assert odds(ring(), 'as "Pulling A Punch"', "ocv") == 6


@pytest.mark.parametrize(("roll", "body"), [(12, 2), (13, 6)])
def test_body_is_halved_before_defences_unless_the_roll_is_exact(roll, body):
    reply = ring(birch={"ed": 2}).play(f'attack Birch as "Pulling A Punch" roll {roll} stun 30 body 8')
    assert reply["taken"] == {"stun": 28, "body": body}
