"""Everyone keeps his own commands and dice when the targets or the order of play change."""

import pytest

from tests.audit.cast import started
from tests.audit.duels import hero, novus
from tests.table import Fight, character

SPREAD = "attack Orc, Imp as Rapid Fire"


def dice(fight, entry):
    return {each["purpose"]: each["shown"] for each in fight.play(f"why {entry}")["dice"] if not each["spare"]}


def lost(fight, *names):
    return [60 - fight.show(who)["stun"] for who in names]


def test_a_higher_dex_takes_his_attack_to_the_front_of_every_segment():
    exchange = ("attack Orc roll 9 stun 20 body 5", "next", "attack Ana roll 9 stun 25 body 5", "next", "next")
    fight = hero("note early", "next", "next", "next", *exchange, *exchange)
    reply = fight.play("amend 3 set Orc dex 21")
    assert (reply["new_rolls"], lost(fight, "Ana", "Orc")) == ([], [30, 20])
    assert "Chances to act" not in reply["story"]


def test_whoever_now_goes_first_can_stun_the_other_out_of_his_attack():
    fight = hero("note early", "next", "next", "next", "attack Orc roll 18", "next")
    fight.given("attack Ana roll 5 stun 40 body 8")
    assert fight.play("whatif 3 set Orc dex 21")["stopped"] == 7


def test_the_turn_that_play_is_still_in_changes_places_too():
    fight = novus("resolve roll 6 6", "next", "resolve roll 7 7")
    reply = fight.play("amend 2 Ana: initiative total 25")
    assert (reply["new_rolls"], reply["acting"]) == ([], "Orc")
    assert [fight.show(who)["hp"] for who in ("Ana", "Orc")] == [48, 46]


def test_someone_who_has_yet_to_act_is_not_passed_over():
    seen = novus("resolve roll 6 6", "next").play("whatif 2 Ana: initiative total 25")
    assert (seen["stopped"], "play on until Ana has acted too" in seen["stop"]["message"]) == (7, True)


def test_a_target_keeps_his_knockback_when_the_other_is_left_out_and_brought_back():
    fight = hero("attack Orc, Imp with Frag roll 7 stun 25 body 8 knockback 12 knockback 2", options=["knockback"])
    assert fight.given("amend 3 attack Imp with Frag").show("Imp")["conditions"] == ["prone"]
    fight.play("amend 3 attack Imp, Orc with Frag")
    assert [fight.show(who)["conditions"] for who in ("Orc", "Imp")] == [[], ["prone"]]


def test_the_engines_dice_stay_with_their_targets_in_any_order():
    fight = hero(f"{SPREAD} rolls 3 3")
    first = lost(fight, "Orc", "Imp")
    reply = fight.play("amend 3 attack Imp, Orc as Rapid Fire")
    assert (reply["new_rolls"], lost(fight, "Orc", "Imp")) == ([], first)
    assert first[0] != first[1]


def test_damage_that_was_given_apart_stays_with_its_target():
    fight = hero(f"{SPREAD} rolls 3 3 wait", "damage stun 20 body 5", "damage stun 28 body 5")
    assert lost(fight.given("amend 3 attack Imp"), "Orc", "Imp") == [0, 18]


@pytest.mark.parametrize("rolls", ["", "rolls 18 5"])
def test_a_member_of_a_group_keeps_his_dice_when_he_attacks_alone(rolls):
    fight = started("next", "next", f"Guard*: attack Wren with Pistol {rolls}")
    own = {purpose: shown for purpose, shown in dice(fight, 5).items() if purpose.startswith("Guard 2")}
    assert fight.play('amend 5 "Guard 2": attack Wren with Pistol')["new_rolls"] == []
    assert dice(fight, 5) == own != {}


AMONG = "Guard 1-2: attack among Wren, Anvil with Pistol"


@pytest.mark.parametrize("rolls", ["", "rolls 17 17"])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        (AMONG, "Guard 1-2: attack Wren with Pistol"),
        (AMONG, "Guard 1-2: attack among Anvil, Wren with Pistol"),
        (AMONG, '"Guard 2": attack Wren with Pistol'),
        ("Guard 1-2: attack Wren with Pistol", AMONG),
    ],
)
def test_a_member_keeps_his_attack_roll_though_he_turns_on_anothers_target(first, second, rolls):
    fight = started("next", "next", f"{first} {rolls}")
    roll = dice(fight, 5)["Guard 2: attack"]
    after = dice(fight.given(f"amend 5 {second}"), 5)
    assert [shown for purpose, shown in after.items() if purpose.startswith("Guard 2: attack")] == [roll]


@pytest.mark.parametrize("targets", ["Wren", "among Anvil, Wren"])
def test_he_keeps_the_damage_that_was_rolled_apart(targets):
    fight = started("next", "next", f"{AMONG} rolls 3 3 wait", "damage", "damage")
    assert fight.play(f"amend 5 Guard 1-2: attack {targets} with Pistol rolls 3 3 wait")["new_rolls"] == []


def test_a_what_if_that_stops_after_turns_have_changed_places_names_the_stop():
    fight = hero("note x", "next", "mark Ana stunned", "mark Imp prone", "next", "unmark Ana stunned", "stand", "next")
    assert fight.play("whatif 3 effect Imp dex +9")["stopped"] == 9


def test_a_die_of_the_clock_is_not_new_because_one_ahead_of_it_comes_or_goes():
    rain = [{"name": "Rain", "damage": "3d6", "every": "segment"}]
    golems = (
        character(name, dex=dex, stun=200, con=40, susceptibilities=rain) for name, dex in (("Ash", 20), ("Elm", 9))
    )
    fight = Fight("hero5", *golems).given("start", "note dry", "expose Ash dice 1 1 1", "expose Elm dice 1 1 1")
    first = dice(fight.given("next", "next"), 7)
    assert fight.play("amend 4 drop")["new_rolls"] == []
    assert set(dice(fight, 7).values()) < set(first.values())
