import pytest

from tests.hero.ring import power, ring

SALVE = power("4d6", "hth", power="heal", affects="simplified")


def wounded(**keys):
    return ring(SALVE, **keys).given("set Birch body 30", "set Birch stun 100")


@pytest.mark.parametrize(
    ("rules", "options", "healed"),
    [
        ("hero5", [], {"stun": 17, "body": 5}),
        ("hero6", [], {"stun": 8, "body": 2}),
        ("hero6", ["full-healing"], {"stun": 17, "body": 5}),
    ],
)
def test_the_dice_are_read_as_normal_damage(rules, options, healed):
    assert wounded(rules=rules, options=options).play("heal Birch dice 6 5 4 2")["healed"] == healed


def test_a_later_roll_is_compared_in_stun_and_in_body():
    fight = wounded().given("heal Birch stun 14 body 5")
    assert fight.play('heal Birch stun 16 body 4 allow "at once"')["healed"] == {"stun": 2, "body": 0}
