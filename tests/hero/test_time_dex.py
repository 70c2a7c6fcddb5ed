from tests.hero.cast import character, duel, hero, stops


def test_the_highest_dex_goes_first_whatever_the_roster_order_or_spd():
    fight = hero(character("Six", dex=23, spd=6), character("Five", dex=24, spd=5)).given("start")
    assert stops(fight.until("Five", segment=8), 3) == [(8, "Six"), (10, "Five"), (10, "Six")]


def test_a_tie_is_rolled_afresh_in_each_segment():
    fight = hero(character("Ash", spd=12), character("Elm", spd=12)).given("start", "next")
    order = [who for _, who in stops(fight, 40)]
    assert set(zip(order[::2], order[1::2], strict=True)) == {("Ash", "Elm"), ("Elm", "Ash")}


def test_the_higher_die_wins_the_tie():
    fight = hero(character("Ash", spd=12), character("Elm", spd=12)).given("start")
    for _ in range(20):
        state = fight.session.state
        [other] = {"Ash", "Elm"} - {state.acting}
        assert state[state.acting].tiebreak > state[other].tiebreak
        fight.play("next", "next")


def test_minions_of_one_row_come_up_in_their_order():
    assert stops(hero(character("Rough", count=3)).given("start"), 3) == [
        (12, "Rough 2"),
        (12, "Rough 3"),
        (6, "Rough 1"),
    ]


def test_a_new_dex_moves_him_in_the_order():
    fight = duel(spd=3).given("next", "set Slag dex 30")
    assert stops(fight, 2) == [(4, "Slag"), (4, "Wren")]
