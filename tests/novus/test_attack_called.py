import pytest

from tests.novus.cast import clash, duel, next_round, odds, troll


@pytest.mark.parametrize(("part", "ab"), [("arm", 6), ("leg", 6), ("head", 2)])
def test_aiming_has_its_penalty(part, ab):
    assert odds(duel(), f"Troll at {part}")["ab"] == ab


def test_only_the_armour_on_that_part_counts():
    fight = clash("attack Troll at head", foe=troll(armor=["Plate", "Pot Helm"]))
    assert fight.play("resolve total 15")["damage"] == 7


def test_a_hit_on_the_arm_hinders_attacks():
    assert odds(clash("attack Troll at arm").given("resolve total 15"), "Wren", "Troll")["ab"] == 7


@pytest.mark.parametrize(("part", "action"), [("arm", "attack Wren"), ("leg", "run")])
def test_damage_beyond_con_leaves_a_limb_useless(part, action):
    assert next_round(clash(f"attack Troll at {part}").given("resolve total 15")).play(f"declare {action}")["ok"]
    fight = next_round(clash(f"attack Troll at {part}").given("resolve total 16"))
    assert fight.refused(f"declare {action}") == "ATTACK-CALLED"


@pytest.mark.parametrize(("total", "boons"), [(15, 1), (16, 2)])
def test_head_damage_above_twice_con_bonus_plus_five_earns_two_points(total, boons):
    assert clash("attack Troll at head").play(f"resolve total {total}")["boons"] == boons


def test_those_points_buy_only_what_clouds_the_mind():
    fight = clash("attack Troll at head").given("resolve total 15")
    assert fight.refused("boon Knock") == "BOON-POINTS"
    assert fight.given("boon Daze").show("Troll")["conditions"] == ["dazed"]


def test_an_arm_made_useless_cannot_make_the_attack_that_it_declared():
    fight = clash("attack Troll with Broadsword at arm", "attack Wren with Club").given("resolve total 24", "next")
    assert fight.refused("resolve roll 8 8") == "ATTACK-CALLED"


def test_a_leg_made_useless_ends_a_declared_run():
    fight = clash("attack Troll with Broadsword at leg", "run 5").given("resolve total 24")
    assert "Troll runs" not in fight.play("next")["story"]
