"""A roll that is made again says so."""

import pytest

from phasekeeper.store.verification import verify_fight
from tests.audit.duels import hero, novus
from tests.audit.test_leaning import ENGINE, for_players, listed
from tests.hero.ring import power, ring
from tests.table import Fight, character


def test_a_roll_that_comes_with_another_command_is_still_a_second_try():
    held = ring(power("12d6", "mental", power="mind control")).given("attack Birch roll 3 total 70").until("Birch")
    assert held.given("breakout", "undo", "move").play("why")["tries"] == 2
    swing = hero("attack Orc with Bolt as Haymaker", "next", "next", "next", "undo", "Ana: land roll 3 stun 40 body 9")
    assert swing.given("next").play("why")["tries"] == 2


def test_a_roll_after_an_undo_says_so_to_everyone_whatever_the_target():
    fight = hero("attack Orc", "undo", "attack Imp", "undo", "attack Orc roll 9")
    assert (fight.play("why 7")["tries"], listed(fight, "rerolls")) == (3, [5, 7])
    assert "Try 3" in fight.play("why 7")["story"]
    assert "Try 3" in for_players(fight, 7)


@pytest.mark.parametrize(
    ("commands", "tries"),
    [
        (["attack Orc", "amend 3 drop", "attack Orc"], 2),
        (["attack Orc roll 5 wait", "damage", "undo", "undo", "attack Orc roll 5"], 2),
        (["attack Orc roll 18", "undo", "attack Orc"], 1),
        (["attack Orc", "undo", "next", "attack Ana"], 1),
        (["attack Orc", "undo", "next", "next", "next", "attack Orc"], 1),
    ],
    ids=["dropped", "damage given apart", "the table's roll", "another maker", "another Phase"],
)
def test_a_try_is_the_engines_roll_for_the_same_action_in_the_same_phase(commands, tries):
    fight = hero(*commands)
    assert fight.play("why")["tries"] == tries


@pytest.mark.parametrize("change", ["3 attack Orc", "3 insert attack Orc"])
def test_an_amendment_is_no_way_to_roll_again_unseen(change):
    fight = hero("note x", "attack Orc", "undo", f"amend {change}")
    assert (listed(fight, "rerolls"), "Try 2" in for_players(fight, 6)) == ([6], True)


@pytest.mark.parametrize("change", ["4 drop", "4 only drop"])
def test_damage_that_is_dropped_and_so_rolled_again_is_a_second_try_with_its_dice(change):
    fight = hero("attack Orc with Bolt roll 5 wait", "damage", "next", seed=2)
    reply = fight.play(f"amend {change}")
    assert (listed(fight, "rerolls"), len(reply["new_rolls"]), "left over: damage" in reply["story"]) == ([6], 1, True)
    assert f"Orc takes {60 - fight.show('Orc')['stun']} STUN" in reply["story"]
    assert verify_fight(fight.store.catalogue, "test").fault is None


@pytest.mark.parametrize(("damage", "tries"), [("damage", 2), ("damage stun 20 body 4", 1)])
def test_damage_that_a_permission_has_rolled_is_a_try_at_the_attack(damage, tries):
    fight = hero("attack Orc with Bolt roll 5 wait", damage, "undo", 'next allow "in a hurry"')
    assert fight.play("why")["tries"] == tries


@pytest.mark.parametrize(("resolve", "rerolls"), [("resolve", [9]), ("resolve roll 2 3", [])])
def test_a_novus_attack_that_is_dropped_and_so_rolled_by_next_is_a_second_try(resolve, rerolls):
    assert listed(novus(resolve, "next", "amend 7 drop"), "rerolls") == rerolls


@pytest.mark.parametrize(
    ("game", "commands"),
    [
        (novus, ["resolve", "next", "amend 7 forgo", "amend 7 drop"]),
        (novus, ["resolve", "next", "amend 6 dropping 7 declare dodge", "amend 6 attack Ana"]),
        (novus, ["forgo", "next", "amend 7 drop", "undo", "undo", "next", "amend 7 drop"]),
        (hero, ["attack Orc with Bolt roll 5 wait", "damage", "next", "amend 4 damage stun 8 body 0", "amend 4 drop"]),
        (hero, ["attack Orc", 'attack Orc allow "again"', "amend 3 drop"]),
    ],
)
def test_a_roll_that_an_amendment_leaves_in_place_of_an_earlier_one_is_a_second_try(game, commands):
    fight = game(*commands, seed=None)
    assert listed(fight, "rerolls") == [fight.history.fight.version]


def test_an_amendment_that_is_undone_and_made_again_has_the_same_dice_and_is_no_second_try():
    assert listed(novus("forgo", "next", "amend 7 drop", "undo", "amend 7 drop"), "rerolls") == []


@pytest.mark.parametrize(("first", "second"), [("start", "Orc: initiative"), ("Orc: initiative", "start")])
def test_initiative_is_the_same_roll_whether_or_not_start_makes_it(first, second):
    assert novus().given(*["undo"] * 5, first, "undo", second).play("why")["tries"] == 2


def test_initiative_that_is_rolled_twice_is_a_second_try():
    fight = novus().given(*["undo"] * 5, "Orc: initiative", "Orc: initiative")
    assert fight.play("why")["tries"] == 2


@pytest.mark.parametrize(
    ("commands", "tries"),
    [
        ((ENGINE, "amend 3 move", ENGINE), 2),
        ((ENGINE, "amend 3 drop", ENGINE, "amend 5 move", ENGINE), 3),
        ((ENGINE, "undo", "note x", f"amend 5 insert {ENGINE}", "undo", ENGINE), 3),
        ((ENGINE, "amend 3 drop", "undo", "undo", "redo", "undo", ENGINE), 2),
    ],
)
def test_every_roll_that_was_given_up_counts_once(commands, tries):
    fight = hero(*commands)
    assert fight.play("why")["tries"] == tries


def test_a_contest_that_replaces_the_tables_is_a_second_try():
    assert listed(hero("contest Ana, Orc rolls 17 4", "contest Ana, Orc"), "rerolls") == [4]


def test_a_contest_that_is_given_again_is_a_second_try():
    assert listed(hero("contest Ana, Orc", "contest Orc, Ana", "contest Ana, Orc"), "rerolls") == [4, 5]


@pytest.mark.parametrize("between", ["Orc2: initiative", "undo"])
def test_another_member_cannot_roll_the_groups_initiative_again_unseen(between):
    fight = Fight("novus", character("Ana"), character("Orc", count=2))
    assert listed(fight.given("Orc1: initiative", between, "Orc2: initiative"), "rerolls") == [4]


def test_first_aid_that_is_given_again_is_a_second_try():
    fight = novus("resolve roll 9 9", "boon bleed", "Orc: aid Ana bonus -20", "Orc: aid Ana bonus -20")
    assert listed(fight, "rerolls") == [10]


@pytest.mark.parametrize("command", ["presence Orc", "luck mod +3"])
def test_a_roll_that_takes_no_time_is_a_second_try_when_given_again(command):
    assert listed(hero(command, command), "rerolls") == [4]


@pytest.mark.parametrize(
    ("commands", "rerolls"),
    [
        (["skill dex", "skill DEX", "skill dex"], [4, 5]),
        (["skill per", "skill Perception"], [4]),
        (["skill dex", "skill con", "Orc: skill dex", "luck mod +1", "unluck mod +1"], []),
        (["skill dex roll 17", "skill dex roll 5"], []),
        (["skill dex", "next", "next", "next", "skill dex"], []),
        (["skill dex", "undo", "redo", "skill dex"], [6]),
        (["note x", "amend 3 insert skill dex", "skill dex"], [5]),
        (["skill con", "amend 3 skill dex", "skill dex"], [5]),
        (["skill dex", 'amend 3 skill dex mod +1 "light"'], []),
        (["set Ana end 0", "move 3", "move 3", "hurt Orc 1d6", "hurt Orc 1d6"], []),
    ],
)
def test_the_same_skill_in_the_same_phase_is_a_second_try(commands, rerolls):
    assert listed(hero(*commands), "rerolls") == rerolls


def test_saves_cannot_be_rolled_for_their_novas_unseen():
    fight = novus("Orc: save con", "Orc: save will", "Orc: save con")
    assert (listed(fight, "rerolls"), fight.play("audit")["sides"]["foes"]["check"]) == ([9], 3)
    assert "Try 2" in for_players(fight, 9)


@pytest.mark.parametrize("order", [1, -1])
def test_a_breakout_roll_is_the_same_roll_whether_or_not_an_attack_brings_it(order):
    coax = {"name": "Coax", "kind": "mental", "power": "mind control", "damage": "8d6"}
    fight = Fight("hero6", character("Ana", dex=20, attacks=[coax]), character("Orc"))
    first, second = ["breakout", "attack Ana roll 17"][::order]
    assert fight.given("start", "attack Orc roll 3 total 22", "next", first, "undo", second).play("why")["tries"] == 2


def test_a_roll_that_was_undone_and_one_that_was_repeated_both_count():
    fight = novus().given(*["undo"] * 5, "start", "undo", "Orc: initiative", "Orc: initiative")
    assert fight.play("why")["tries"] == 3


@pytest.mark.parametrize("second", ["Orc: initiative", "Orc: initiative 9 9"])
def test_an_initiative_that_replaces_the_tables_is_a_second_try(second):
    assert listed(Fight("novus", character("Orc")).given("Orc: initiative 2 2", second), "rerolls") == [3]


@pytest.mark.parametrize("brings_it", ["attack Ana roll 18", "next"])
@pytest.mark.parametrize("inserted", ["breakout", "move"])
def test_a_breakout_roll_that_an_inserted_command_takes_over_is_a_second_try(brings_it, inserted):
    coax = {"name": "Coax", "kind": "mental", "power": "mind control", "damage": "12d6"}
    fight = Fight("hero6", character("Ana", dex=20, attacks=[coax]), character("Orc"))
    fight.given("start", "attack Orc roll 3 total 70", "next", brings_it, f"amend 5 insert {inserted}")
    assert listed(fight, "rerolls") == [6]
