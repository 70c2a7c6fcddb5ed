import pytest

from tests.hero.ring import BOLT, MIND, has, odds, power, ring, sixth, told, value
from tests.hero.zones import NOW, WALL
from tests.table import Fight, character

BARRIER = WALL | {"changes": ["pd 4", "ed 4", "body 5"]}


def sheltered(*attacks, wall=WALL, rules="hero5", behind="Birch", **keys):
    """Cedar's place is outside, with Ash."""
    return ring(wall, *attacks, rules=rules, **keys).given(f"attack {behind} with Wall roll 3").until("Ash")


def bolt(fight, dice, at="Birch"):
    return fight.play(f"attack {at} with Bolt roll 3 {dice}{NOW}").get("taken")


def stands(fight):
    return fight.show("Birch")["inside"] == ["Wall"]


def test_it_is_placed_against_dcv_3_and_a_miss_costs_the_end():  # X-WALL-1
    fight = sixth(BARRIER, ocv=9)
    assert odds(fight, "range 18", "need") == 13
    assert "lands" not in told(fight, "attack Birch range 18 roll 14")
    assert (stands(fight), value(fight, "end", "Ash")) == (False, 97)


def test_body_up_to_its_defence_does_nothing():
    fight = sheltered(BOLT)
    assert (bolt(fight, "stun 40 body 6"), stands(fight)) == (None, True)


def test_more_brings_a_force_wall_down_and_goes_on():
    fight = sheltered(BOLT, options=["knockback"])
    reply = fight.play("attack Birch with Bolt roll 3 stun 30 body 10 knockback 2")
    assert (reply["taken"], reply["knockback"], stands(fight)) == ({"stun": 24, "body": 4}, 2, False)


def test_a_barrier_must_first_lose_its_body():
    fight = sheltered(BOLT, wall=BARRIER, rules="hero6")
    assert [bolt(fight, "stun 30 body 7"), bolt(fight, "stun 30 body 9")] == [None, {"stun": 24, "body": 3}]


def test_a_force_wall_is_kept_up_and_a_barrier_stands_by_itself():
    fights = sheltered(), sheltered(wall=BARRIER, rules="hero6")
    assert [value(fight, "end", "Ash") for fight in fights] == [94, 97]
    assert [stands(fight.given("set Ash stun -9").until("Birch")) for fight in fights] == [False, True]


def test_it_works_both_ways_unless_it_is_transparent_one_way():
    def hurts(wall):
        return "taken" in sheltered(wall=wall).play(f"Birch: attack Cedar roll 3 dice 3 3{NOW}")

    assert [hurts(WALL), hurts(WALL | {"advantages": ["one way transparent"]})] == [False, True]


def test_it_does_not_part_two_on_one_side():
    assert bolt(sheltered(BOLT).given("enter Wall"), "stun 20 body 2") == {"stun": 20, "body": 2}


def test_one_area_blow_strikes_it_once():
    fight = sheltered(BOLT | {"advantages": ["area"]}, wall=BARRIER, rules="hero6", behind="Birch, Cedar")
    assert bolt(fight, "stun 30 body 7", "Birch, Cedar") is None
    assert bolt(fight, "stun 30 body 9", "Birch, Cedar") == {"stun": 2 * 24, "body": 2 * 3}


@pytest.mark.parametrize(("changes", "stun"), [([], 14), (["mental_defense 5"], 9)])
def test_a_mental_attack_passes_less_any_mental_defense(changes, stun):
    fight = sheltered(MIND, wall=WALL | {"changes": WALL["changes"] + changes})
    assert fight.play("attack Birch with Mind roll 3 stun 14")["taken"]["stun"] == stun


def test_a_flash_passes():
    assert has(sheltered(power("4d6", power="flash")).given("attack Birch with Power roll 3 body 4"), "blinded")


@pytest.mark.parametrize(("changes", "passes"), [([], True), (["hardened 1"], False)])
def test_an_indirect_attack_passes_unless_it_is_hardened(changes, passes):
    fight = sheltered(BOLT | {"advantages": ["indirect"]}, wall=WALL | {"changes": WALL["changes"] + changes})
    assert bool(bolt(fight, "stun 20 body 2")) is passes


def test_armor_piercing_halves_its_defence():
    assert bolt(sheltered(BOLT | {"advantages": ["armor piercing"]}), "stun 20 body 5") == {"stun": 17, "body": 2}


def test_an_nnd_passes_only_on_the_gms_word():
    fight, line = sheltered(power("3d6", advantages=["nnd"])), "attack Birch with Power roll 3 stun 10"
    assert "taken" not in fight.play(line)
    assert fight.given("undo").play(f'{line} allow "it is a gas"')["taken"]["stun"] == 10


@pytest.mark.parametrize("how", ["with Punch as Grab", "with Power"])
def test_it_stops_a_grab_and_an_entangle(how):
    fight = sheltered(power("4d6", power="entangle"))
    assert "Wall keeps it from Birch" in told(fight, f"attack Birch {how} roll 3")
    assert fight.show("Birch")["conditions"] == []


@pytest.mark.parametrize(("blow", "left"), [("body 7 pd", 1), ("body 8 pd", 0), ("body 10 ed", 3)])
def test_a_brick_wall_can_be_an_automaton(blow, left):  # X-OBJECT-1
    bricks = character("Bricks", body=3, pd=5, rpd=5, ed=10, red=10, spd=0, automaton="takes no stun")
    assert Fight("hero6", bricks).given(f"hurt Bricks stun 30 {blow}").show("Bricks")["body"] == left


SCREEN = {"name": "Screen", "kind": "ranged", "power": "wall", "changes": ["pd 9", "body 9"], "active_points": 30}
VENOM = power("2d6", doses=2, every="segment", limitations=["standard effect"])
RAISE = 'Birch: attack Birch with Screen roll 3 allow "now"'


@pytest.mark.parametrize(
    ("play", "stun"), [((RAISE, "attack Birch roll 3"), 200), (("attack Birch roll 3", RAISE), 188)]
)
def test_it_stops_the_hit_of_a_damage_over_time_and_not_its_doses(play, stun):
    assert value(sixth(VENOM, birch={"attacks": [SCREEN]}).given(*play).until("Ash"), "stun") == stun


def test_a_barrier_stands_when_its_maker_has_left():
    fight = sixth(birch={"attacks": [SCREEN]}).given(
        'Birch: attack Cedar with Screen roll 3 allow "now"', "leave Birch"
    )
    assert "taken" not in fight.reopen().play("attack Cedar with Rifle roll 3 body 12 stun 12")
    assert fight.until("Ash").given("attack Cedar with Rifle roll 3 body 12 stun 12").show("Cedar")["inside"]
    assert not fight.until("Ash").given("attack Cedar with Rifle roll 3 body 12 stun 12").show("Cedar")["inside"]
