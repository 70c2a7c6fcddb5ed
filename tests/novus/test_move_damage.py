from tests.novus.cast import clash, next_round


def test_a_move_with_no_effect_deals_base_and_scaled_damage():
    assert clash('attack Troll with "Long Bow" as "Defensive Shot"').play("resolve total 19")["damage"] == 10 + 4 - 5


def test_cut_deals_base_damage_alone_and_ignores_armour():
    assert clash("attack Troll as Cut").play("resolve total 24")["damage"] == 10


def test_all_out_attack_adds_four():
    fight = next_round(clash('attack Troll as "All Out Attack"')).given("declare nothing", "declare nothing")
    assert fight.play("resolve total 16")["damage"] == 10 + 4 + 1 - 5
