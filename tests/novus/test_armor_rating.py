from tests.novus.cast import clash, sheet_of, troll


def test_helm_and_bracers_add_one_each():
    assert sheet_of(armor=["Reinforced Leather", "Pot Helm", "Leather Bracers"])["ar"] == 8


def test_damage_is_never_below_nothing():
    reply = clash("attack Troll", foe=troll(ar=30)).play("resolve total 16")
    assert (reply["hit"], reply["damage"]) == (True, 0)


def test_heavy_armour_hinders_skills_that_rest_on_dex():
    skills = [{"name": "Knives", "ranks": 5, "stat": "dex"}, {"name": "Clubs", "ranks": 5}]
    weapons = [{"name": "Dagger", "skill": "Knives"}, {"name": "Club", "skill": "Clubs"}]
    found = sheet_of(armor=["Plate"], skills=skills, weapons=weapons)["ab"]
    assert (found["Dagger"], found["Club"]) == (2, 5)
