import pytest

from phasekeeper.domain.novus.chances import chance
from tests.novus.cast import clash, next_round, trying


def test_a_move_with_no_effect_deals_base_and_scaled_damage():
    assert clash('attack Troll with "Long Bow" as "Defensive Shot"').play("resolve total 19")["damage"] == 10 + 4 - 5


def test_cut_deals_base_damage_alone_and_ignores_armour():
    assert clash("attack Troll as Cut").play("resolve total 24")["damage"] == 10


def test_all_out_attack_adds_four():
    fight = next_round(clash('attack Troll as "All Out Attack"')).given("declare nothing", "declare nothing")
    assert fight.play("resolve total 16")["damage"] == 10 + 4 + 1 - 5


@pytest.mark.parametrize(
    ("keys", "damage"),
    [
        ({}, 10 + 7 - 5),
        ({"harmless": True}, 0),
        ({"multiply": 2, "damage": 1}, 21 + 7 - 5),
        ({"multiply": 0}, 7 - 5),
        ({"halved": True}, 8 - 5),
        ({"pierce": 3}, 10 + 7 - 2),
        ({"pierce": 9}, 10 + 7),
    ],
)
def test_a_move_may_change_the_damage(keys, damage):
    reply = trying(**keys).play("resolve total 22")
    assert (reply["hit"], reply["damage"]) == (True, damage)


def test_a_harmless_hit_takes_no_boon_that_wounds():
    fight = trying(harmless=True).given("resolve total 25")
    assert {fight.refused(f"boon {name}") for name in ("Strong", "Skilled", "Bleeder")} == {"BOON-EFFECT"}
    assert fight.given("boon Knock").show("Troll")["hp"] == 60


def test_the_mean_of_halved_damage_is_that_of_every_roll():
    fight = trying(halved=True)
    mean = sum((chance(dice) - chance(dice + 1)) * max(0, (10 + dice - 5) // 2 - 5) for dice in range(5, 150))
    assert fight.play("odds")["expected"] == round(float(mean), 4)
