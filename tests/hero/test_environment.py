from tests.hero.ring import dcv, ring, told
from tests.hero.zones import SLEET

ICY = SLEET | {"changes": ["dcv -2", "running -3", "per -4", "rolls -1"]}


def test_it_changes_all_who_are_inside_until_they_leave():
    fight = ring(ICY).given("attack Ash, Birch roll 3")
    assert [dcv(fight, who) for who in ("Ash", "Birch", "Cedar")] == [5, 2, 3]
    assert dcv(fight.given("Birch: exit Sleet"), "Birch") == 4


def test_personal_immunity_spares_its_maker():
    assert dcv(ring(ICY | {"advantages": ["personal immunity"]}).given("attack Ash, Birch roll 3")) == 7


def test_it_slows_him():
    fight = ring(ICY, birch={"movement": [{"name": "Running", "distance": 6}]}).given("attack Birch roll 3", "next")
    assert fight.refused("move full 4") == "MOVE-LIMIT"


def test_it_lowers_his_rolls():
    fight = ring(ICY).given("attack Birch roll 3", "next")
    lines = ("skill PER roll 7", "skill PER roll 8", "skill DEX roll 10", "skill DEX roll 11")
    assert [fight.play(line)["success"] for line in lines] == [True, False, True, False]


def test_a_penalty_to_rolls_counts_once_on_every_characteristic_roll():
    fight = ring(ICY).given("attack Birch roll 3")
    assert "needed 10" in told(fight, "Birch: skill dex roll 9")
    assert "needed 9" in told(fight, "Birch: abort dive 1 roll 9")
