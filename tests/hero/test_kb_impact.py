import pytest

from phasekeeper.projections.hero.states import warnings
from tests.hero.ring import BOLT, has, ring, sixth, told, value


def thrown(**keys):
    return ring(options=["knockback"], **keys).given("attack Birch roll 5 stun 28 body 10 knockback 5")


@pytest.mark.parametrize(("words", "damage"), [("", "2d6"), ("wall", "5d6"), ("wall 3", "3d6")])
@pytest.mark.parametrize("rules", ["hero5", "hero6"])
def test_the_dice_depend_on_what_he_hits(words, damage, rules):
    assert thrown(rules=rules).play(f"impact Birch {words}")["damage"] == damage


def test_the_gm_is_reminded_and_it_is_dealt_once():
    fight = thrown()
    assert "`impact` deals 2d6" in told(fight, "show")
    assert value(fight.given("impact Birch dice 3 3"), "stun") == 166
    assert fight.refused("impact Birch") == "KB-IMPACT"


@pytest.mark.parametrize(("roll", "prone"), [(11, False), (12, True)])
def test_breakfall_avoids_the_damage_and_the_fall(roll, prone):
    fight = thrown(birch={"breakfall": 13}).given(f"impact Birch roll {roll}")
    assert (has(fight, "prone"), value(fight, "stun") < 172) == (prone, prone)


def test_it_can_be_dealt_although_his_phase_has_begun():
    fight = ring(options=["knockback"], birch={"spd": 6})
    fight.given("attack Birch with Punch as Haymaker roll 5 stun 30 body 10 knockback 2").until("Birch", segment=2)
    assert value(fight.given("impact Birch wall stun 24 body 8"), "stun") == 146


def test_breakfall_does_not_stand_up_someone_who_was_already_prone():
    fight = ring(birch={"breakfall": 14}, options=["knockback"]).given("mark Birch prone")
    fight.given("attack Birch roll 5 stun 28 body 8 knockback 4", "impact Birch roll 3")
    assert has(fight, "prone")


@pytest.mark.parametrize(("roll", "wall", "words"), [(2, 8, "flies 12 m more. 8d6"), (3, 10, "something solid. 10d6")])
def test_22_m_goes_through_a_wall_of_8_and_20_m_stops_at_one_of_10(roll, wall, words):
    fight = sixth(BOLT, options=["knockback"]).given(f"attack Birch roll 3 stun 40 body 13 knockback {roll}")
    assert words in told(fight, f"impact Birch wall {wall} after 2")


def test_knockback_too_short_for_a_die_brings_no_reminder():
    fight = sixth(BOLT, options=["knockback"]).given("attack Birch roll 3 stun 28 body 8 knockback 7")
    assert warnings(fight.session.state) == []
