from tests.hero.cast import duel


def test_a_next_that_has_come_to_pass_several_stops_is_unchanged_by_amending_it_with_itself():
    fight = duel().given("next", "next", "move", "amend 3 drop")
    assert fight.play("whatif 4 next")["stopped"] is None
