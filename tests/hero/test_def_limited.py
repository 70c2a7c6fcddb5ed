import pytest

from tests.hero.ring import BOLT, has, power, ring, taken

FLAME = BOLT | {"name": "Flame", "tags": ["Fire"]}
HIT = "stun 28 body 8"
LUCK = {"name": "Combat Luck", "rpd": 6, "red": 6, "conscious": True}


@pytest.mark.parametrize(("limit", "against_fire", "against_others"), [("only", 18, 28), ("except", 28, 18)])
def test_it_counts_wholly_or_not_at_all(limit, against_fire, against_others):
    def stun(name):
        fight = ring(BOLT, FLAME, birch={"defenses": [{"name": "Asbestos", "ed": 10, limit: ["FIRE"]}]})
        return taken(fight, f"with {name} {HIT}")[0]

    assert (stun("Flame"), stun("Bolt")) == (against_fire, against_others)


def test_limited_power_defense_counts_only_against_such_a_drain():
    charm = {"name": "Charm", "power_defense": 9, "only": ["Magic"]}
    fight = ring(power("3d6", power="drain", affects="str"), birch={"defenses": [charm]})
    fight.given("attack Birch sfx Magic roll 3 total 9", 'attack Birch roll 3 total 4 allow "at once"')
    assert fight.show("Birch")["characteristics"]["str"] == 6


def test_flash_defense_may_guard_one_sense():
    goggles = {"name": "Goggles", "flash_defense": 9, "only": ["sight"]}
    fight = ring(power("4d6", power="flash", affects="sight, hearing"), birch={"defenses": [goggles]})
    fight.given("attack Birch roll 3 body 4")
    assert (has(fight, "blinded"), has(fight, "without hearing")) == (False, True)


@pytest.mark.parametrize(("state", "body"), [("prone", 2), ("surprised", 2), ("unconscious", 8), ("unaware", 8)])
def test_combat_luck_needs_him_awake_to_the_blow(state, body):
    assert taken(ring(birch={"defenses": [LUCK]}).given(f"mark Birch {state}"), HIT)[1] == body


def test_combat_luck_is_no_help_against_his_own_move_through():
    reply = ring(defenses=[LUCK], pd=0).play('attack Birch with Punch as "Move Through" roll 3 stun 16 body 4')
    assert reply["recoil"]["body"] > 0
