"""REST, and `set … max`."""

import pytest

from tests.hero.cast import attack
from tests.table import Fight, character

ANA = character("Ana", stun=40, body=12, end=30, attacks=[attack("Gun", "ranged", "4d6", charges=6)])


def beaten():
    fight = Fight("hero5", ANA, character("Orc", dex=5)).given("start", "attack Orc roll 18")
    return fight.given("set Ana body -2", "set Ana stun -25", "mark Ana stunned")


def test_a_short_rest_restores_stun_and_end_and_leaves_wounds():
    ana = beaten().given("rest Ana").show("Ana")
    assert {key: ana[key] for key in ("stun", "end", "body", "conditions")} == {
        "stun": 40,
        "end": 30,
        "body": -2,
        "conditions": [],
    }


def test_a_full_rest_heals_wounds_and_restores_charges():
    fight = beaten().given("rest Ana full")
    assert (fight.show("Ana")["body"], fight.session.state["Ana"].charges_used) == (12, {})


def test_the_dead_do_not_rest_and_a_group_goes_on_without_them():
    fight = beaten().given("set Orc body -10")
    assert fight.refused("rest Orc") == "REST"
    assert "dead" in fight.given("rest *").show("Orc")["conditions"]
    assert fight.show("Ana")["stun"] == 40


def test_a_minion_who_rests_can_take_his_hits_again():
    fight = Fight("hero5", character("Goon", minion=1)).given("hurt Goon stun 5 direct", "rest Goon")
    assert (fight.show("Goon")["conditions"], fight.session.state["Goon"].hits) == ([], 0)


@pytest.mark.parametrize(("how", "hp", "sp"), [("", 1, 2), ("full", 40, 9)])
def test_in_novus_a_rest_stops_dying_and_bleeding(how, hp, sp):
    fight = Fight("novus", character("Ana", sp=9)).given("set Ana hp -4", "set Ana bleeding 2", "set Ana sp 2")
    ana = fight.given(f"rest Ana {how}").session.state["Ana"]
    assert (ana.hp, ana.sp, ana.conditions) == (hp, sp, {})


@pytest.mark.parametrize(("rules", "field", "full"), [("hero5", "body", 10), ("hero6", "end", 20), ("novus", "hp", 40)])
def test_max_is_the_full_value(rules, field, full):
    fight = Fight(rules, character("Ana")).given(f"set Ana {field} 3", f"set Ana {field} max")
    assert fight.show("Ana")[field] == full


def test_a_characteristic_has_no_max():
    assert "no full value" in Fight("hero5", ANA).refusal("set Ana dex max").message
