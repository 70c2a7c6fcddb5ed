from tests.hero.ring import BOLT, dcv, odds, power, ring, sixth, value


def giant(levels):
    return {"powers": [{"name": "Giant", "power": "growth", "levels": levels, "on": True}]}


def changes(fight):
    return {each["on"]: each["value"] for each in fight.show("Birch")["effects"]}


def test_in_5th_edition_each_third_level_costs_dcv_and_doubles_reach():
    fight = ring(birch=giant(7))
    assert changes(fight) == {"str": 35, "body": 7, "stun": 7, "knockback_resistance": 7, "dcv": -4, "reach": 3}
    assert (value(fight, "body"), dcv(fight, "Birch")) == (57, 0)


def test_huge_in_6th_edition():  # X-GROWTH-2
    fight = sixth(birch=giant(3))
    gains = {"str": 45, "con": 15, "pre": 15, "pd": 9, "ed": 9, "body": 9, "stun": 18, "running": 36}
    assert changes(fight) == gains | {"knockback_resistance": 18, "reach": 7}
    assert odds(fight, "with Bolt", "ocv", "dcv") == (7 + 6, 4)


def test_his_size_is_no_help_to_a_mental_or_an_area_attack():
    fight = sixth(BOLT | {"advantages": ["area"]}, power("4d6", "mental"), birch=giant(3))
    assert [odds(fight, f"with {name}", "ocv") for name in ("Bolt", "Power")] == [7, 3]


def test_the_body_that_it_gives_is_lost_first():
    fight = ring(birch=giant(6)).given("hurt Birch stun 8 body 8", "Birch: switch Giant off")
    assert value(fight, "body") == 48
