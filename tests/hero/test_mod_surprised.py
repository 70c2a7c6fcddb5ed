from tests.hero.cast import stops
from tests.hero.ring import dcv, has, odds, power, ring, taken


def test_surprise_or_a_blow_from_behind_halves_dcv():
    assert (dcv(ring().given("mark Birch surprised"), "Birch"), odds(ring(), "behind", "dcv")) == (2, 2)


def test_out_of_combat_stun_is_doubled_before_defences():
    assert taken(ring(birch={"ed": 5}).given("mark Birch unaware"), "stun 20 body 8") == (35, 3)


def test_he_cannot_abort():
    assert ring().given("mark Birch surprised").refused("Birch: abort dodge") == "MOD-SURPRISED"


def test_an_ambush_costs_the_opening_phase_and_ends_with_the_next():
    fight = ring(start=False).given("mark Birch unaware", "start")
    assert stops(fight, 3) == [(12, "Cedar"), (3, "Ash"), (4, "Birch")]
    assert not has(fight, "unaware")


def test_every_hit_of_a_burst_on_someone_unaware_is_doubled():
    fight = ring(power("4d6", autofire=3)).given("mark Birch unaware")
    assert fight.play(f"attack Birch roll 3 {'stun 10 body 4 ' * 3}")["taken"]["stun"] == 60
