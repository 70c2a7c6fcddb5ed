import pytest

from tests.hero.cast import attack
from tests.hero.ring import BOLT, odds, power, ring, sixth, taken, told, value

KIT = {"framework": "Kit"}


def drain(affects, **keys):
    return power("6d6", power="drain", affects=affects, **keys)


def points(fight):
    return {each["on"]: each["value"] for each in fight.show("Birch")["effects"]}


def test_each_trait_that_it_names_takes_the_whole_roll():
    assert points(ring(drain("str, dex")).given("attack Birch roll 3 total 9")) == {"str": -9, "dex": -3}


def test_one_that_works_on_any_must_be_aimed():
    fight = ring(drain("any"))
    assert fight.refused("attack Birch roll 3") == "ADJ-TRAIT"
    assert points(fight.given("attack Birch on DEX roll 3 total 9")) == {"dex": -3}


def test_any_other_cannot_be_aimed_elsewhere():
    assert ring(drain("str")).refused("attack Birch on dex") == "ADJ-TRAIT"


def test_a_drained_attack_loses_dice_until_the_points_return():
    fight = ring(drain("Bolt"), birch={"attacks": [BOLT]}).given("attack Birch roll 3 total 10")
    dice = [odds(fight.until("Ash", turn=turn), "with Bolt", "damage", who="Birch", target="Ash") for turn in (2, 3)]
    assert dice == ["7d6", "8d6"]


def test_a_drained_defence_loses_half_as_much():
    ward = {"name": "Ward", "pd": 20, "active_points": 20}
    fight = ring(drain("Ward"), attack("Ram", "ranged", "8d6"), birch={"defenses": [ward]})
    assert taken(fight.given("attack Birch roll 3 total 20"), 'with Ram stun 28 body 8 allow "at once"') == (18, 0)


def test_a_drained_growth_shrinks():
    giant = {"name": "Giant", "power": "growth", "levels": 6, "on": True}
    fight = ring(drain("growth"), birch={"powers": [giant]}).given("attack Birch roll 3 total 15")
    assert value(fight, "str") == 10 + 15
    assert value(fight.given("lift Birch Drain"), "str") == 10 + 30


def test_a_drained_way_of_moving_is_shorter():
    fight = ring(drain("running"), birch={"movement": [{"name": "Running", "distance": 10}]})
    assert fight.given("attack Birch roll 3 total 8", "next").refused("move full 7") == "MOVE-LIMIT"
    assert fight.play("move full 6")


def test_a_unified_power_is_drained_as_one():  # X-UNIFIED-1
    birch = {
        "frameworks": [{"name": "Kit", "kind": "unified"}],
        "attacks": [BOLT | KIT],
        "defenses": [{"name": "Ward", "rpd": 10, "active_points": 30} | KIT],
        "movement": [{"name": "Wings", "mode": "flight", "distance": 30, "active_points": 30} | KIT],
    }
    fight = sixth(drain("Bolt"), birch=birch).given("attack Birch roll 3 total 20")
    assert points(fight) == {"Ward": -10, "Bolt": -20, "Wings": -20}


def test_the_log_says_when_he_has_no_such_power():
    assert "Birch has no Flames, so nothing changes" in told(ring(drain("Flames")), "attack Birch roll 3")


def test_a_slower_return_runs_from_the_hit():
    fight = ring(drain("str", fade="minute")).given("attack Birch roll 3 total 8")
    assert [value(fight.until("Ash", turn=turn), "str") for turn in (6, 7, 11, 12)] == [2, 7, 7, 10]


def test_an_aid_may_be_bought_a_higher_limit():
    fight = ring(power("1d6", power="aid", affects="str", most=10))
    assert value(fight.given(*['attack Birch total 6 allow "at once"'] * 2), "str") == 20


@pytest.mark.parametrize(
    ("keys", "lost"),
    [
        ({}, 0),
        ({"advantages": ["armor piercing"]}, 12 - 7),
        ({"advantages": ["penetrating"]}, 4),
        ({"advantages": ["avld"], "against": "flash_defense"}, 12 - 2),
        ({"advantages": ["nnd"], "against": "gas mask"}, 12),
        ({"advantages": ["nnd"], "against": "flash_defense"}, 0),
    ],
)
def test_advantages_change_the_defence_that_it_meets(keys, lost):
    sap = power("3d6", power="drain", affects="str", **keys)
    fight = ring(sap, birch={"str": 30, "power_defense": 14, "flash_defense": 2}).given(
        "attack Birch roll 3 dice 6 4 2"
    )
    assert value(fight, "str") == 30 - lost
