from tests.hero.cast import level
from tests.hero.ring import ring, told


def test_each_bounce_takes_a_level_that_does_nothing_else():
    fight = ring(levels=[level(3, ["Bolt"], count=3)]).given("levels ocv 2")
    assert fight.refused("attack Birch bounce 2") == "BOUNCING"
    assert "needed 18" in told(fight, 'attack Birch bounce 1 mod +2 "off the wall" roll 9')


def test_the_levels_must_cover_it_and_it_must_be_ranged():
    fight = ring(levels=[level(3, ["Knife"])])
    assert {fight.refused(f"attack Birch with {each} bounce 1") for each in ("Bolt", "Knife")} == {"BOUNCING"}


def test_a_level_for_dcv_only_cannot_bounce_it():
    assert ring(levels=[level(5, ["dcv"])]).refused("attack Birch bounce 1") == "BOUNCING"


def test_an_overall_level_that_went_on_a_skill_roll_cannot_bounce_it():
    fight = ring(levels=[level(10, [], count=2)]).given("skill dex overall 1 roll 9")
    assert fight.refused("attack Birch bounce 2") == "BOUNCING"
    assert fight.play("attack Birch bounce 1 roll 9")["hit"]
