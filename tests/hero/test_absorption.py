from tests.hero.ring import BOLT, power, ring, value

SOAK = {"name": "Soak", "power": "absorption", "against": ["energy"], "affects": "str"}
AGAIN = ' allow "at once"'


def sponge(rules, levels, **keys):
    return ring(BOLT, power("8d6"), rules=rules, birch={"powers": [SOAK | {"levels": levels} | keys]})


def test_each_body_rolled_gives_a_point_after_the_damage_is_taken():
    fight = sponge("hero6", 10).given("attack Birch roll 3 stun 28 body 8")
    assert (value(fight, "str"), value(fight, "body")) == (18, 42)


def test_other_attacks_give_nothing():
    assert value(sponge("hero6", 10).given("attack Birch with Power roll 3 stun 28 body 8"), "str") == 10


def test_in_6th_edition_a_segment_gives_its_levels_and_the_ceiling_is_twice_that():
    fight, hit = sponge("hero6", 5), "Ash: attack Birch roll 3 stun 10 body 4" + AGAIN
    assert value(fight.until("Ash", segment=3).given(hit, hit), "str") == 15
    assert value(fight.until("Ash").given(hit, hit).until("Ash").given(hit), "str") == 20


def test_in_5th_edition_the_dice_are_rolled_once_for_the_segment():
    fight = sponge("hero5", 2).given("attack Birch roll 3 stun 20 body 5 absorption 7")
    assert value(fight.given("attack Birch roll 3 stun 20 body 5" + AGAIN), "str") == 17


def test_it_fades_like_an_aid():
    fight = sponge("hero6", 10).given("attack Birch roll 3 stun 28 body 8")
    assert [value(fight.until("Ash", turn=turn), "str") for turn in (2, 3)] == [13, 10]
