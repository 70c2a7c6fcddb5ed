import pytest

from phasekeeper.domain.hero.health.rest import carried
from phasekeeper.domain.step import Instruction, Step, decide
from tests.hero.cast import attack
from tests.hero.ring import power, ring, value


def test_a_miss_uses_one_and_no_end():
    fight = ring(power("8d6", charges=2)).given("attack Birch roll 18")
    assert (value(fight, "charges", "Ash"), value(fight, "end", "Ash")) == ({"Power": 1}, 100)


def test_an_empty_weapon_needs_a_full_phase_to_reload():
    fight = ring(power("8d6", charges=1)).given("attack Birch").until("Ash")
    assert fight.refused("attack Birch") == "CHARGES"
    fight.play("reload Power")
    assert (value(fight, "charges", "Ash"), value(fight, "half_phases", "Ash")) == ({"Power": 1}, 0)


def test_attacks_may_share_them():
    shared = {"charges": 4, "pool": "Gun"}
    fight = ring(power("8d6", **shared), attack("Slug", "ranged", "2d6K", **shared)).given("attack Birch")
    assert value(fight, "charges", "Ash") == {"Power": 3, "Slug": 3}


def test_the_odds_say_how_many_are_left():
    assert ring(power("8d6", charges=2)).session.send("odds Birch").lines[0].endswith("8d6 · 2 Charges left")


FLARE = {"name": "Flare", "ed": 10, "charges": 1}


def test_switching_on_uses_one_and_no_end():
    fight = ring(powers=[{"name": "Mist", "power": "desolidification", "charges": 3}]).given("switch Mist")
    assert (value(fight, "charges", "Ash"), value(fight, "end", "Ash")) == ({"Mist": 2}, 100)


def test_a_failed_roll_uses_one_too():
    fight = ring(powers=[{"name": "Mist", "power": "desolidification", "charges": 3, "activation": 8}])
    fight.given("switch Mist activation 15")
    assert (value(fight, "charges", "Ash"), value(fight, "powers", "Ash")) == ({"Mist": 2}, {"Mist": False})


def test_a_defence_with_none_left_stays_off_until_it_is_reloaded():
    fight = ring(defenses=[FLARE]).given("switch Flare").until("Birch").until("Ash")
    assert fight.refused("switch Flare") == "CHARGES"
    fight.given("reload Flare").until("Birch").until("Ash").given("switch Flare")
    assert value(fight, "defenses", "Ash") == {"Flare": True}


def test_a_defence_may_share_them_with_an_attack():
    shared = {"charges": 4, "pool": "Wand"}
    fight = ring(power("8d6", **shared), defenses=[FLARE | shared]).given("switch Flare", "attack Birch")
    assert value(fight, "charges", "Ash") == {"Power": 2, "Flare": 2}


@pytest.mark.parametrize(
    ("keys", "after"), [({}, (0, 1)), ({"recovers": "short rest"}, (1, 1)), ({"recovers": "never"}, (0, 0))]
)
def test_a_rest_restores_them_as_they_were_bought(keys, after):
    fight = ring(defenses=[FLARE | keys]).given("switch Flare")
    assert tuple(value(fight.given(x), "charges", "Ash")["Flare"] for x in ("rest Ash", "rest Ash full")) == after


def test_those_of_a_defence_are_carried_to_the_next_fight():
    keys = {"defenses": [FLARE | {"charges": 3}]}
    state = ring(**keys).given("switch Flare").session.state
    step = Step(9, Instruction(tuple(carried(state, "Ash"))))
    assert decide(ring(**keys, start=False).session.state, step, "seed").state["Ash"].charges_used == {"Flare": 1}
