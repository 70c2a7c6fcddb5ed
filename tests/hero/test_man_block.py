import pytest

from tests.hero.cast import attack, character, dcvs, duel, hero, stops, wren
from tests.hero.ring import ring, told


def blocking(count=1, **keys):
    """Wren's OCV is 7 and each Rough's 3, so her first Block needs 15."""
    rough = character(
        "Rough", count=count, spd=4, attacks=[attack("Sling", "ranged", "2d6"), attack("Glare", "mental", "1d6")]
    )
    return hero(wren(**keys), rough).given("start", "block", "next")


def punch(fight, block):
    """Whether a Punch that cannot miss gets through."""
    return fight.play(f"attack Wren with Punch block {block} roll 3")["hit"]


@pytest.mark.parametrize(("block", "hit"), [(15, False), (16, True)])
def test_it_is_a_roll_of_ocv_against_the_attackers_ocv(block, hit):
    assert punch(blocking(), block) is hit


def test_after_a_failed_block_the_attack_must_still_hit():
    assert not blocking().play("attack Wren with Punch block 16 roll 8")["hit"]


@pytest.mark.parametrize("weapon", ["Sling", "Glare"])
def test_it_stops_only_hth_attacks(weapon):
    assert blocking().play(f"attack Wren with {weapon} roll 3")["hit"]


def test_each_further_block_is_two_harder():
    fight = blocking(count=3)
    assert not punch(fight, 15)
    assert not punch(fight.given("next"), 13)
    assert punch(fight.given("next"), 12)


def test_one_failure_ends_the_blocking():
    fight = blocking(count=2)
    assert punch(fight, 16)
    assert punch(fight.given("next"), 4)


def test_it_leaves_dcv_as_it_was():
    assert dcvs(blocking()) == (7, 7, 4)


def test_someone_stunned_blocks_nothing():
    assert punch(blocking().given("mark Wren stunned"), 4)


def test_a_blocker_goes_first_if_both_have_their_next_phase_in_one_segment():
    fight = duel(spd=3).given("next", "block").until("Wren", segment=4).given("attack Slag with Punch block 3")
    assert stops(fight, 2) == [(4, "Slag"), (8, "Wren")]
    fight = duel(spd=3).given("Slag: abort block", "attack Slag with Punch block 3")
    assert stops(fight, 4) == [(4, "Slag"), (4, "Wren"), (8, "Wren"), (8, "Slag")]


def test_a_failed_block_leaves_the_order_alone():
    fight = duel(spd=3).given("Slag: abort block", "attack Slag with Punch block 18 roll 18")
    assert stops(fight, 2) == [(4, "Wren"), (4, "Slag")]


def test_a_block_roll_for_someone_who_is_not_blocking_is_pointed_out():
    assert "The Block roll is not used" in ring().play("attack Birch with Punch block 3 roll 9")["story"]


def test_someone_who_blocks_two_goes_before_both():
    fight = ring(spd=2, birch={"spd": 2}).given("hold", "next", "hold", "next", "block")
    fight.given("Ash: attack Cedar with Punch block 3", "Birch: attack Cedar with Punch block 3")
    assert stops(fight, 3) == [(6, "Cedar"), (6, "Ash"), (6, "Birch")]


def test_a_grabber_blocks_a_third_party_at_half_ocv():
    fight = ring().given("attack Birch as Grab roll 5").until("Ash").given("block")
    assert "needed 12" in fight.play('Cedar: attack Ash with Punch block 9 allow "now"')["story"]


def test_the_log_names_a_martial_block_and_its_dcv():
    assert "Block (Martial Block, +2 DCV)." in told(ring(martial=["Martial Block"]), "block as Martial Block")
