import pytest

from tests.hero.ring import card, has, power, ring, told, value

MIST = {"name": "Mist", "power": "desolidification", "charges": 3}
FLARE = {"name": "Flare", "ed": 10, "charges": 3, "constant": True}
JETS = {"name": "Jets", "mode": "flight", "distance": 20, "charges": 2}


def phases_on(fight, name="Mist"):
    """How many of Ash's later Phases find it still on."""
    for count in range(9):
        shown = fight.until("Ash").show("Ash")
        if not (shown["powers"] | shown["defenses"])[name]:
            return count
    return None


@pytest.mark.parametrize("rules", ["hero5", "hero6"])
@pytest.mark.parametrize(("keys", "later"), [({}, 0), ({"continuing": "extra phase"}, 1), ({"continuing": "turn"}, 3)])
def test_it_runs_out_as_his_phase_comes_and_no_other_is_used(rules, keys, later):
    fight = ring(powers=[MIST | keys], rules=rules).given("switch Mist")
    assert has(fight.until("Birch"), "desolid", "Ash")
    assert (phases_on(fight), value(fight, "charges", "Ash")) == (later, {"Mist": 2})


def test_one_used_on_an_abort_lasts_through_the_phase_that_is_given_up():
    fight = ring(defenses=[FLARE]).until("Birch").given("Ash: abort switch Flare", "next").until("Birch")
    assert (fight.session.state.segment, value(fight, "defenses", "Ash")) == (4, {"Flare": True})
    assert phases_on(fight, "Flare") == 0


def test_one_used_before_the_start_lasts_through_his_first_phase():
    fight = ring(powers=[MIST], start=False).given("Ash: switch Mist", "start")
    assert (has(fight, "desolid", "Ash"), value(fight, "charges", "Ash"), phases_on(fight)) == (True, {"Mist": 2}, 0)


@pytest.mark.parametrize(("keys", "stays"), [({"continuing": "extra phase"}, True), ({}, False)])
def test_only_a_continuing_one_outlasts_being_stunned(keys, stays):
    fight = ring(powers=[MIST | keys], defenses=[FLARE | keys], spd=2)
    fight.given("switch Mist", "switch Flare", "mark Ash stunned").until("Cedar").until("Birch")
    assert (has(fight, "desolid", "Ash"), value(fight, "defenses", "Ash")["Flare"]) == (stays, stays)


def test_switching_off_wastes_the_rest():
    fight = ring(powers=[MIST | {"continuing": "turn"}]).given("switch Mist", "switch Mist off").until("Ash")
    assert (phases_on(fight.given("switch Mist")), value(fight, "charges", "Ash")) == (3, {"Mist": 1})


def test_its_time_runs_from_when_it_comes_on():
    fight = ring(powers=[MIST | {"continuing": "turn", "extra_time": "extra phase"}]).given("switch Mist")
    assert phases_on(fight) == 4


def test_one_covers_all_his_moves_in_a_phase_at_no_end():
    fight = ring(movement=[JETS]).given("move 10 by Jets", "move 10 by Jets")
    assert (value(fight, "charges", "Ash"), value(fight, "end", "Ash")) == ({"Jets": 1}, 100)
    fight.until("Ash").given("move 10 by Jets").until("Ash")
    assert fight.refused("move 10 by Jets") == "CHARGES"


def test_a_continuing_one_covers_later_moves():
    fight = ring(movement=[JETS | {"continuing": "minute"}]).given("move 10 by Jets").until("Ash")
    assert value(fight.given("move 10 by Jets"), "charges", "Ash") == {"Jets": 1}


def test_a_continuing_one_frees_its_multipower_after_that_phase():
    slot = {"framework": "Belt", "active_points": 40}
    fight = ring(
        power("8d6", **slot),
        defenses=[FLARE | slot | {"continuing": "turn"}],
        frameworks=[{"name": "Belt", "points": 40}],
    )
    assert fight.given("switch Flare").refused("attack Birch") == "MULTIPOWER"
    assert value(fight.until("Ash").given("attack Birch"), "defenses", "Ash") == {"Flare": True}


def test_the_log_and_the_card_say_when_it_runs_out():
    fight = ring(powers=[MIST | {"continuing": "turn"}])
    assert "runs out at DEX 21 in Turn 2, Segment 12" in told(fight, "switch Mist")
    assert "2/3 Charges of 1 Turn" in card(fight)
    assert "Mist runs out at DEX 21 in Turn 2, Segment 12" in card(fight)
