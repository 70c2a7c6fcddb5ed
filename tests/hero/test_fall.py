import pytest

from tests.hero.ring import has, ring, sixth, value


@pytest.mark.parametrize(
    ("metres", "dice"),
    [(3, 1), (10, 5), (20, 10), (30, 10), (31, 15), (50, 15), (100, 20), (150, 25), (200, 30)],
)
def test_the_dice_go_by_the_depth(metres, dice):  # X-FALL-1, X-FALL-2
    fight = sixth()
    assert (fight.play(f"fall Birch {metres}")["damage"], has(fight, "prone")) == (f"{dice}d6", True)


def test_5th_edition_counts_in_inches():
    assert [ring().play(f"fall Birch {inches}")["damage"] for inches in (10, 16)] == ["10d6", "15d6"]


def test_pd_counts_against_it():
    assert sixth(birch={"pd": 4}).play("fall Birch 10 stun 18 body 5")["taken"] == {"stun": 14, "body": 1}


@pytest.mark.parametrize(("roll", "stun", "prone"), [(12, 182, True), (11, 191, True), (6, 191, True), (5, 200, False)])
def test_breakfall_halves_it_or_if_made_by_half_cancels_it(roll, stun, prone):
    fight = sixth(birch={"breakfall": 14}).given(f"fall Birch 10 roll {roll} stun 18 body 5")
    assert (value(fight, "stun"), has(fight, "prone")) == (stun, prone)


def test_someone_knocked_out_has_no_breakfall():
    fight = sixth(birch={"breakfall": 14}).given("mark Birch unconscious", "fall Birch 10 roll 3 stun 18 body 5")
    assert value(fight, "stun") == 182


def test_knocked_off_a_roof_of_10_m_he_takes_5d6_and_nothing_for_the_ground():
    fight = sixth(options=["knockback"]).given("attack Birch roll 3 stun 28 body 10 knockback 4")
    assert fight.play("fall Birch 10")["damage"] == "5d6"
    assert fight.refused("impact Birch") == "KB-IMPACT"
