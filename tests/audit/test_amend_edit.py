"""AMEND-EDIT: a later `edit` does not put back what an amendment changed."""

import pytest

from phasekeeper.store.verification import verify_fight
from tests.audit.duels import hero, novus

BLOW = "attack Orc with Bolt roll 5 stun 24 body 6"


def sheet(fight, who):
    return fight.session.state[who].sheet


@pytest.mark.parametrize("first", ["edit Orc pd 20", "set Orc pd 20"])
@pytest.mark.parametrize(("change", "pd"), [("edit Orc pd 12", 12), ("drop", 10)])
def test_the_amended_value_outlasts_an_edit_of_another(first, change, pd):
    fight = hero(first, "edit Orc ed 6", BLOW)
    fight.play(f"amend 3 {change}")
    assert (sheet(fight, "Orc")["pd"], sheet(fight, "Orc")["ed"]) == (pd, 6)
    assert verify_fight(fight.store.catalogue, "test").fault is None


def test_a_later_blow_meets_the_amended_defence():
    fight = hero("edit Orc pd 20 ed 20", "edit Orc con 30", BLOW, "amend 3 edit Orc pd 14 ed 14")
    assert fight.show("Orc")["stun"] == 50


def test_only_corrects_the_value_now():
    fight = hero("set Orc pd 20", "edit Orc ed 6", BLOW, "amend 3 only set Orc pd 12")
    assert (sheet(fight, "Orc")["pd"], sheet(fight, "Orc")["ed"]) == (12, 6)


def test_a_later_edit_of_the_same_value_stands():
    assert sheet(hero("edit Orc pd 20", "edit Orc pd 15", "amend 3 edit Orc pd 12"), "Orc")["pd"] == 15


def test_both_can_change_one_attack():
    fight = hero("edit Ana attack Bolt damage 10d6", "edit Ana attack Bolt ocv 2 , drop attack Frag")
    wanted = hero("edit Ana attack Bolt damage 9d6 ocv 2 , drop attack Frag")
    assert sheet(fight.given("amend 3 edit Ana attack Bolt damage 9d6"), "Ana") == sheet(wanted, "Ana")


def test_an_edit_of_an_attack_that_is_now_gone_stops_it():
    fight = hero("edit Imp attack Bite kind hth damage 4d6", "edit Imp attack Bite ocv 2")
    assert fight.play("whatif 3 drop")["stopped"] == 4
    assert sheet(fight.given("amend 3 dropping 4 drop"), "Imp").attacks == ()


def test_in_novus():
    fight = novus("edit Ana def 25", "edit Ana hp 61", "amend 7 drop")
    assert (sheet(fight, "Ana").defense, sheet(fight, "Ana").hp) == (18, 61)
    assert verify_fight(fight.store.catalogue, "test").fault is None


def test_only_outlasts_an_edit_that_comes_after_the_blow():
    fight = hero("edit Orc pd 20", "hurt Orc stun 30 body 0 pd", "edit Orc ed 6", "amend 3 only edit Orc pd 12")
    assert (sheet(fight, "Orc")["pd"], sheet(fight, "Orc")["ed"], fight.show("Orc")["stun"]) == (12, 6, 42)
    assert verify_fight(fight.store.catalogue, "test").fault is None


def test_only_outlasts_an_edit_in_novus():
    fight = novus("edit Ana hp 70", "hurt Ana 10", "edit Ana dex 14", "amend 7 only edit Ana hp 50")
    assert (sheet(fight, "Ana").hp, sheet(fight, "Ana")["dex"], fight.show("Ana")["hp"]) == (50, 14, 40)


def test_an_edit_that_one_amendment_made_idle_counts_again_after_the_next():
    fight = hero("edit Orc pd 20", "edit Orc ed 6", "amend 3 edit Orc ed 6", "amend 3 edit Orc pd 12")
    assert (sheet(fight, "Orc")["pd"], sheet(fight, "Orc")["ed"]) == (12, 6)
    assert verify_fight(fight.store.catalogue, "test").fault is None


@pytest.mark.parametrize("way", ["", "only"])
def test_a_copy_is_made_of_the_amended_sheet(way):
    fight = hero("edit Orc pd 20", "add Cy like Orc ed 3", f"amend 3 {way} edit Orc pd 12 ed 12")
    assert (sheet(fight, "Cy")["pd"], sheet(fight, "Cy")["ed"]) == (12, 3)
    assert verify_fight(fight.store.catalogue, "test").fault is None
