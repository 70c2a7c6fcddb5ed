from tests.novus.cast import clash, declaring, next_round


def test_five_may_be_committed():
    shown = clash("move, attack Troll").show("Wren")
    assert (shown["ap"], shown["committed"], [each["ap"] for each in shown["actions"]]) == (0, 5, [1, 4])


def test_an_overspent_round_is_refused_with_its_sum():
    refusal = declaring().refusal('declare act 2 "a short dodge", attack Troll')
    assert (refusal.rule, "2 + 4 = 6 AP" in refusal.message) == ("AP-ROUND", True)


def test_unused_points_are_not_kept():
    assert next_round(clash("move")).show("Wren")["ap"] == 5


def test_the_gm_may_allow_more_and_all_of_it_happens_this_round():
    fight = clash('dodge, attack Troll allow "haste"')
    assert (fight.show("Wren")["ap"], fight.show("Wren")["owed"]) == (0, 0)
    assert fight.play("resolve total 15")["hit"]


def test_ap_lists_everyone():
    found = clash('attack Troll as "All Out Attack"', "dodge").play("ap")["combatants"]
    assert [(each["ap"], each["committed"], each["owed"]) for each in found.values()] == [(0, 5, 1), (2, 3, 0)]
