from tests.hero.ring import ring, told, value


def test_each_six_is_a_point_of_luck_and_the_roll_takes_no_time():
    fight = ring(luck=4)
    assert "Ash's Luck: 4d6 gives 2 points." in told(fight, "luck dice 6 1 6 5")
    assert value(fight, "half_phases", "Ash") == 2


def test_each_one_is_a_point_of_unluck_also_outside_his_phase():
    assert "Birch's Unluck: 2d6 gives 1 point." in told(ring(birch={"unluck": 2}), "Birch: unluck dice 1 6")


def test_the_gm_may_change_the_dice():
    assert "1d6 gives 0 points" in told(ring(luck=3), 'luck mod -2 "not at cards" dice 5')


def test_with_no_dice_there_is_no_roll():
    assert "0d6 of Unluck" in ring(luck=3).refusal("unluck").message
