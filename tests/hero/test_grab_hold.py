import pytest

from tests.hero.ring import dcv, has, ring, sixth, value


def holding():
    return ring().given("attack Birch as Grab roll 5")


def test_the_first_squeeze_needs_no_roll_no_time_and_no_more_end():
    fight = holding()
    assert fight.play("squeeze dice 3 3 3 3")["taken"]["stun"] == 12
    assert value(fight, "end", "Ash") == 98


def test_there_is_only_one_free_squeeze():
    assert holding().given("squeeze").refused("throw") == "ACT-PHASE"


def test_in_a_later_phase_it_needs_an_attack_roll():
    assert holding().until("Ash").play("squeeze roll 18")["hit"] is False


def test_a_throw_ends_the_hold_with_the_victim_prone():
    fight = holding().given("throw dice 3 3 3 3")
    assert (fight.show("Birch")["conditions"], fight.show("Ash")["conditions"]) == (["prone"], [])


def test_only_his_own_victim_can_be_squeezed():
    assert holding().until("Ash").refused("squeeze Cedar") == "GRAB-HOLD"


def test_a_squeeze_does_no_knockback_and_someone_elses_knockback_ends_the_hold():
    fight = ring(options=["knockback"]).given("attack Birch as Grab roll 5", "squeeze dice 6 6 6 6 knockback 2")
    assert value(fight, "grabbed_by") == "Ash"
    fight.until("Cedar").play("attack Birch roll 5 dice 6 6 knockback 2")
    assert value(fight, "grabbed_by") is None


def test_after_a_throw_the_grabs_own_dcv_modifier_is_left():
    assert dcv(ring().given("attack Birch as Grab roll 5", "throw")) == 5


@pytest.mark.parametrize(
    "words", ["with Knife as Squeeze", "with Punch as Squeeze at head", "as Squeeze as Sweep shots 3"]
)
def test_the_free_squeeze_is_one_plain_use_of_str(words):
    fight = ring(options=["hit-locations"]).given("attack Birch as Grab roll 5")
    assert fight.refused(f"attack Birch {words}") == "GRAB-HOLD"


def test_a_late_dodge_goes_before_the_grab_and_not_the_free_squeeze():
    fight = ring().given("attack Birch as Grab roll 12", "squeeze")
    assert "Entry 4 could no longer be played" in fight.refusal("late Birch: abort dodge").message


@pytest.mark.parametrize("moved", ["Birch", "Cedar"])
def test_a_third_partys_shove_to_either_of_the_two_ends_the_hold(moved):
    fight = sixth().given(
        'Birch: attack Cedar as Grab roll 3 allow "now"', f"attack {moved} with Punch as Shove roll 3"
    )
    assert (has(fight, "grabbing"), has(fight, "grabbed", "Cedar")) == (False, False)


def test_someone_who_is_thrown_lets_go_of_a_third():
    fight = ring().given('Birch: attack Cedar as Grab roll 3 allow "now"', "attack Birch with Punch as Grab roll 3")
    assert not has(fight.given("Ash: throw"), "grabbed", "Cedar")


def test_shoving_ones_holder_is_no_escape():
    fight = sixth().given('Birch: attack Ash as Grab roll 3 allow "now"', "attack Birch with Punch as Shove roll 3")
    assert has(fight, "grabbed", "Ash")
