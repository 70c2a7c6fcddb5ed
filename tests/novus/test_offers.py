import pytest

from tests.novus.cast import clash, hit, troll, trying, wren


def offered(fight):
    return {each["name"]: each for each in fight.play("boons")["offers"]}


def test_the_boons_that_would_do_nothing_come_last_and_say_so():
    found = offered(hit(hero=wren(str=10, will=10)))
    assert list(found)[-2:] == ["Strong Attack", "Adrenal Surge"]
    assert found["Strong Attack"]["outcome"] == "Adds no damage."


def test_a_creature_is_first_offered_something_that_works():
    fight = clash("nothing", "attack Wren").given("next", "resolve total 28")
    first = fight.play("boons")["offers"][0]
    assert (first["name"], first["outcome"]) == ("Knock Prone", "Wren's DEF 18 → 12, and standing up takes 2 AP.")


def test_a_boon_that_fells_the_foe_comes_first():
    first = hit(foe=troll(hp=18)).play("boons")["offers"][0]
    assert (first["name"], first["outcome"]) == ("Skilled Attack", "Deals 3 more, and fells Troll.")


def test_on_a_fallen_foe_only_the_boons_for_oneself_are_worth_anything():
    found = offered(hit(foe=troll(hp=5)))
    assert {name for name, each in found.items() if each["worth"]} == {
        "Defensive Posture",
        "Initiative Boost",
        "Combat Shuffle",
    }


def test_a_disarm_is_worth_more_before_the_foe_has_struck():
    assert offered(hit(his="attack Wren"))["Disarm Foe"]["worth"] > offered(hit())["Disarm Foe"]["worth"]
    claws = troll(weapons=[{"name": "Claws", "ab": 7, "base_damage": 4}])
    assert offered(hit(foe=claws))["Disarm Foe"]["outcome"] == "Troll holds nothing to drop."


def test_the_damage_that_is_promised_is_the_damage_that_is_dealt():
    fight = hit(foe=troll(ar=21))
    for name in ("Strong Attack", "Skilled Attack", "Adrenal Surge"):
        promised = offered(fight)[name]["worth"]
        assert fight.play(f"boon {name}")["damage"] == promised
        fight.play("undo")


def test_snags_are_offered_with_what_they_would_cost_him():
    found = offered(clash("attack Troll").given("resolve total -15"))
    assert next(iter(found.values()))["outcome"] == "Broadsword breaks, and Wren takes 20."
    assert found["Mishap"]["worth"] == 2.1
    assert "Backlash" not in found


def test_before_any_roll_there_is_nothing_to_offer():
    assert clash("attack Troll").refused("boons") == "BOON-HIT"


def test_a_wild_blow_is_worth_nothing_where_there_is_no_ally():
    offers = clash("attack Troll").play("resolve total -5", "boons")["offers"]
    assert [(each["outcome"], each["worth"]) for each in offers if each["name"] == "Wild Blow"] == [
        ("No ally is there.", 0)
    ]


def test_a_move_that_deals_half_halves_what_a_boon_adds_to_base_damage():
    fight = trying(halved=True).given("resolve total 35")
    assert offered(fight)["Strong Attack"]["outcome"].startswith("Deals 1 more")
    assert [fight.play(f"boon {name}")["damage"] for name in ("Strong", "Skilled")] == [1, 3]


def test_a_lightning_attack_is_weighed_with_the_weapon_that_would_make_it():
    fight = clash("attack Troll with Broadsword, attack Troll with Dagger")
    fight.given("resolve total 5", "next", "next", "resolve total 35")
    promised = offered(fight)["Lightning Attack"]["worth"]
    assert fight.play("boon Lightning", "odds")["expected"] == promised


def test_a_daze_that_would_add_nothing_says_so():
    found = offered(hit().given("set Troll dazed 2"))["Daze Foe"]
    assert (found["outcome"], found["worth"]) == ("Troll is dazed already.", 0)


def test_a_disarm_is_worth_a_whole_attack_only_if_it_takes_the_weapon_that_he_declared():
    armed = troll(weapons=[{"name": name, "ab": 9, "base_damage": 8} for name in ("Club", "Bite")])
    with_club, with_teeth = (offered(hit(his=f"attack Wren with {name}", foe=armed)) for name in ("Club", "Bite"))
    assert with_club["Disarm Foe"]["worth"] == pytest.approx(5 * with_teeth["Disarm Foe"]["worth"], abs=0.001)


def test_dazing_someone_who_is_stunned_for_as_long_is_worth_nothing():
    fight = trying(his="attack Wren", on_hit=["target stunned for 1 round"]).given("resolve total 25")
    daze = offered(fight)["Daze Foe"]
    assert (daze["outcome"], daze["worth"]) == ("Troll is stunned for all of that time.", 0)
