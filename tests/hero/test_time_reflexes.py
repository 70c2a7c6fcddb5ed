from tests.hero.cast import stops
from tests.hero.ring import dcv, ring, value


def quick_with_fists():
    return ring(birch={"reflexes": [{"bonus": 10, "with": ["Punch"]}]}).given("Birch: early reflexes")


def test_they_change_the_order_and_not_the_cv():
    fight = ring(birch={"lightning_reflexes": 10})
    assert (fight.play("show")["acting"], dcv(fight, "Birch")) == ("Birch", 4)


def test_the_narrow_kind_serves_its_action_in_the_one_phase():
    assert stops(quick_with_fists().given("attack Ash with Punch"), 2) == [(12, "Ash"), (12, "Cedar")]


def test_anything_else_must_wait_for_his_dex():
    fight = quick_with_fists()
    assert fight.refused("move") == "TIME-REFLEXES"
    assert value(fight.given("hold", "next", "next", "Birch: move"), "half_phases") == 1


def test_someone_without_them_cannot_declare_them():
    assert ring().refused("Birch: early reflexes") == "TIME-REFLEXES"
