import pytest

from tests.novus.cast import clash, next_round, odds


def test_walking_costs_ap_and_nothing_else():
    fight = clash("move 2, attack Troll with Dagger")
    assert (fight.show("Wren")["ap"], fight.play("odds")["ab"]) == (0, 5)


def test_each_ap_run_gives_minus_two_also_to_what_came_first():
    assert clash("attack Troll with Dagger, run 2").play("odds")["ab"] == 1


@pytest.mark.parametrize(("pace", "ab"), [(20, 8), (25, 7), (30, 6)])
def test_a_faster_pace_worsens_it(pace, ab):
    assert clash(f"run 1 pace {pace}, attack Troll").play("odds")["ab"] == ab


def test_a_whole_rounds_run_weighs_on_the_next_round_only_and_never_twice():
    fight = next_round(clash("run 5")).given("declare nothing", "declare run 1, attack Troll")
    assert fight.play("odds")["ab"] == 0
    assert odds(next_round(fight.given("forgo")), "Troll")["ab"] == 10


def test_running_2_ap_and_then_a_long_bow_at_150_feet_is_at_4_and_8_less():
    still, after_a_run = ("attack Troll with Long Bow", "run 2, attack Troll with Long Bow range 150")
    assert clash(still).play("odds")["ab"] - clash(after_a_run).play("odds")["ab"] == 4 + 8
