from tests.hero.ring import power, ring, taken, told, value

ARMOURED = {"pd": 10, "defenses": [{"name": "Armor", "rpd": 10}]}
HAMMER = "stun 24 body 4"


def seeker(birch=ARMOURED, **keys):
    return ring(power("4d6"), find_weakness=14, birch=birch, **keys)


def test_pd_10_and_armor_10_with_the_normal_halved_is_15():
    assert taken(seeker().given("weakness Birch roll 14"), HAMMER) == (9, 0)


def test_each_further_try_is_at_2_less_and_halves_again():
    fight = seeker().given("weakness Birch resistant roll 14")
    assert "needed 12" in told(fight, "weakness Birch resistant roll 12")
    assert taken(fight.until("Ash"), HAMMER) == (24 - 10 - 3, 0)


def test_range_and_lack_of_weakness_count_and_a_failure_ends_the_tries():
    fight = seeker({"lack_of_weakness": 5})
    assert "needed 7" in told(fight, "weakness Birch range 8 roll 8")
    assert fight.refused("weakness Birch") == "DEF-WEAKNESS"
    fight.play("weakness Cedar")


def test_it_serves_only_the_attacks_that_it_is_for():
    assert taken(seeker(find_weakness_with=["Punch"]).given("weakness Birch roll 3"), HAMMER) == (4, 0)


def test_in_an_area_it_serves_only_against_him():
    fight = ring(power("4d6", advantages=["area"]), find_weakness=14, birch=ARMOURED).given("set Cedar pd 20")
    fight.given("weakness Birch roll 3", f"attack Cedar, Birch roll 3 {HAMMER}")
    assert (value(fight, "stun"), value(fight, "stun", "Cedar")) == (191, 196)
