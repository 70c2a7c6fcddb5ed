from tests.novus.cast import clash, declaring, next_round

LONG = 'attack Troll with Greatsword as "All Out Attack"'


def test_a_seven_point_attack_takes_five_now_and_two_next_round():
    fight = clash(LONG)
    assert (fight.show("Wren")["ap"], fight.show("Wren")["owed"]) == (0, 2)
    assert fight.refused("resolve") == "AP-SPAN"
    assert next_round(fight).show("Wren")["ap"] == 3
    assert fight.given("declare nothing", "declare move 3").play("resolve roll 5 5")["total"] == 22


def test_it_must_have_the_whole_round():
    assert declaring().refused(f"declare move, {LONG}") == "AP-SPAN"


def test_what_is_left_of_the_next_round_cannot_start_another():
    fight = next_round(clash(LONG)).given("declare nothing")
    assert fight.refused("declare attack Troll") == "AP-ROUND"


def test_a_heavy_crossbow_is_loaded_in_two_whole_rounds():
    fight = next_round(clash('attack Troll with "Heavy Crossbow"').given("resolve total 9"))
    next_round(fight.given("declare nothing", 'declare load "Heavy Crossbow"'))
    assert fight.show("Wren")["ap"] == 0
    assert next_round(fight).given("next").play('declare attack Troll with "Heavy Crossbow"')["ok"]


def test_it_is_lost_if_its_owner_is_struck_down():
    fight = next_round(clash(LONG).given("set Wren stunned 1", "set Wren hp 0")).given("set Wren hp 9")
    assert fight.show("Wren")["ap"] == 5


def test_a_free_action_after_it_does_not_keep_the_round_from_ending():
    assert clash('load "Heavy Crossbow", delay 1').play("next", "next")["round"] == 2


def test_the_log_says_how_much_is_paid_now_when_a_round_has_fewer_ap():
    reply = declaring().given("effect Wren ap -2 for 1 round").session.send("declare attack Troll")
    assert "It costs 4 AP: 3 now and 1 later." in " ".join(reply.lines)
