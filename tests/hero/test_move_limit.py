from tests.hero.ring import card, ring, sixth, told, value

WAYS = [{"name": "Running", "distance": 12}, {"name": "Wings", "mode": "flight", "distance": 25}]


def test_a_half_move_is_half_of_his_running_unless_another_way_is_named():
    fight = sixth(movement=WAYS)
    assert (
        fight.refused("move 7") == fight.refused("move 14 by flight") == fight.refused("move full 13") == "MOVE-LIMIT"
    )
    assert "13 m by Wings" in told(fight, "move 13 by Wings")


def test_noncombat_speed_doubles_it():
    sixth(movement=WAYS).play("mark Ash noncombat", "move full 24")


def test_it_is_on_the_card():
    assert "Running 12 m, half 6 m · Wings (flight) 25 m, half 13 m" in card(sixth(movement=WAYS))


def test_a_sheet_with_no_movement_is_not_checked():
    sixth().play("move 500")


def test_gliding_is_free_and_a_way_may_have_its_own_price():
    ways = [{"name": "Gliding", "distance": 20}, {"name": "Flight", "distance": 20, "end": 8}]
    assert value(ring(movement=ways).given("move 10 by gliding", "move 10 by flight"), "end", "Ash") == 96


def test_with_running_12_m_he_dives_5_m_on_a_dex_roll_of_10_and_cannot_dive_18():
    fight = sixth(movement=WAYS[:1], dex=20)
    assert fight.refused("dive 18") == "MOVE-LIMIT"
    assert "needed 10: clear" in told(fight, "dive 5 roll 10")


def test_a_velocity_beyond_his_movement_is_pointed_out():
    assert "faster than Ash's own 25 m" in told(sixth(movement=WAYS), 'attack Birch as "Move By" velocity 30')


def test_teleportation_gives_no_velocity():
    ways = [{"name": "Running", "distance": 6}, {"name": "Teleportation", "distance": 40}]
    assert "faster than Ash's own 6" in told(ring(movement=ways), "attack Birch with Punch as Move By velocity 30")
