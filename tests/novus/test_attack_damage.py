from tests.novus.cast import clash, troll, wren


def test_base_damage_is_dr_plus_the_skills_stat():
    hero = wren(dex=16, weapons=[{"name": "Short Sword", "skill": "Knives"}])
    assert clash("attack Troll", hero=hero, foe=troll(ar=0)).play("resolve total 15")["damage"] == 8


def test_each_point_over_def_adds_one():
    fight = clash("attack Troll")
    assert fight.play("resolve total 22")["damage"] == 12
    assert fight.show("Troll")["hp"] == 48


def test_a_creatures_printed_damage_is_taken_as_it_is():
    fight = clash("nothing", "attack Wren", foe=troll(str=22)).given("next")
    assert fight.play("resolve total 18")["damage"] == 4


def test_a_brawler_deals_the_str_bonus():
    assert clash("attack Troll with Unarmed", foe=troll(ar=0)).play("resolve total 15")["damage"] == 2
