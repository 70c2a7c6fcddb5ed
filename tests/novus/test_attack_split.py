import pytest

from tests.novus.cast import clash, declaring, wren

TWICE = "attack Troll split, attack Troll"


def master(**keys):
    return wren(
        skills=[{"name": "Swords", "ranks": 20, "ab": 23}], weapons=[{"name": "Rapier", "skill": "Swords"}], **keys
    )


def test_two_attacks_share_the_ab_less_two_and_cost_five():
    fight = clash(TWICE)
    assert fight.show("Wren")["committed"] == 5
    assert fight.play("resolve roll 5 5")["total"] == 14
    assert fight.play("next", "next", "resolve roll 5 5")["total"] == 14


def test_a_second_foe_costs_two_more_and_shares_round_down():
    fight = declaring(master()).given("add Imp", "Imp: declare nothing allow x")
    fight.given(f"Wren: declare {TWICE}, attack Imp")
    assert fight.play("Wren: odds")["ab"] == (23 - 4 - 2) // 3


def test_advanced_combat_training_gives_each_attack_all_of_the_rest():
    assert clash(TWICE, hero=master(talents=["Advanced Combat Training"])).play("odds")["ab"] == 21


@pytest.mark.parametrize(
    "actions",
    [
        "attack Troll split",
        f"{TWICE}, attack Troll",
        "attack Troll with Dagger split, attack Troll with Dagger",
        "attack Troll split, attack Troll with Dagger",
    ],
)
def test_it_takes_one_weapon_and_ten_of_ab_for_each_extra_attack(actions):
    assert declaring().refused(actions) == "ATTACK-SPLIT"


def test_the_refusal_of_one_weapon_twice_points_to_it():
    assert "`split`" in declaring().refusal("attack Troll, attack Troll").message


def test_the_odds_give_the_price_of_all_the_attacks():
    assert declaring().play("odds Troll split")["ap"] == 5
