"""AMEND-ONLY: a blow that falls later belongs to the entry that set it going."""

import pytest

from phasekeeper.store.verification import verify_fight
from tests.audit.duels import novus
from tests.table import Fight, character

BOLT = {"name": "Bolt", "kind": "ranged", "damage": "8d6"}
ATTACKS = [
    BOLT,
    BOLT | {"name": "Slow", "extra_time": "extra segment"},
    BOLT | {"name": "Burn", "advantages": ["constant"]},
    {"name": "Dream", "kind": "mental", "power": "mental illusions", "damage": "12d6"},
    {"name": "Mend", "kind": "hth", "power": "heal", "affects": "stun", "damage": "3d6"},
    {"name": "Sap", "kind": "ranged", "power": "drain", "affects": "stun", "damage": "3d6"},
    {"name": "Knife", "kind": "hth", "damage": "2d6K"},
]
BLOW = "roll 5 stun 18 body 4"
KINDS = [f"attack Orc {each} {BLOW}" for each in ("", "as Haymaker", "with Slow", "with Burn")] + ["attack Orc roll 17"]


def duel(*commands, options=()):
    ana = character("Ana", side="party", dex=25, spd=4, end=90, attacks=ATTACKS)
    orc = character("Orc", dex=18, spd=4, con=40, stun=200, body=30, rec=5, pd=5)
    return Fight("hero6", ana, orc, options=options).given("start", *commands)


def health(fight):
    assert verify_fight(fight.store.catalogue, "test").fault is None
    return [fight.show("Orc")[each] for each in ("stun", "body")]


@pytest.mark.parametrize("right", KINDS)
@pytest.mark.parametrize("first", KINDS)
def test_the_target_suffers_the_corrected_attack_once_whenever_either_lands(first, right):
    later = ("next", "next", "next")
    assert health(duel(first, *later, f"amend 3 only {right}")) == health(duel(right, *later))


def test_a_cover_that_was_a_plain_hit_is_not_also_landed():
    fight = duel("attack Orc as Cover roll 5", "next", "Ana: land stun 18 body 4", f"amend 3 only {KINDS[0]}")
    assert health(fight) == health(duel(KINDS[0], "next"))


@pytest.mark.parametrize("brings_it", ["breakout roll 17 stun 15 body 5", "dodge", "next"])
def test_an_illusion_that_missed_has_done_no_harm(brings_it):
    dream = "attack Orc with Dream level 10 harming stun roll"
    fight = duel(f"{dream} 9 total 70", "next", brings_it)
    assert (health(fight) < [200, 30], health(fight.given(f"amend 3 only {dream} 17"))) == (True, [200, 30])


def test_a_wound_that_was_never_given_has_not_bled():
    later = ["next"] * 4
    fight = duel("attack Orc with Knife roll 5 dice 6 6 6 stundie 1", *later, options=["bleeding"])
    assert health(fight.given("amend 3 only attack Orc with Knife roll 17")) == [200, 30]


@pytest.mark.parametrize("change", ["declare dodge", "declare nothing", "drop"])
def test_a_novus_attack_that_was_never_declared_is_not_made(change):
    assert novus("resolve roll 9 9", "next", f"amend 6 only {change}").show("Ana")["hp"] == 60


@pytest.mark.parametrize("order", [1, -1])
def test_a_novus_attack_that_is_dropped_is_not_made_though_its_declaration_is_corrected(order):
    fight = novus("resolve roll 9 9", "next", *['amend 6 only attack Ana mod +9 "sly"', "amend 7 only drop"][::order])
    assert fight.show("Ana")["hp"] == 60


def test_an_attack_that_is_still_under_way_is_left_to_the_gm_by_name():
    story = duel(KINDS[1], "next", "adjust Orc stun -1", f"amend 3 only {KINDS[0]}").play("why")["story"]
    assert "Ana's attack of entry 3, which is still under way" in story


def test_a_cover_that_is_landed_again_in_a_later_phase_is_a_second_try():
    fight = duel("attack Orc as Cover roll 5", "next", "Ana: land", "undo", "next", "Ana: land")
    assert fight.play("why")["tries"] == 2


def test_a_haymaker_that_is_rolled_again_counts_against_its_makers_side():
    sides = duel("attack Orc as Haymaker", "next", "next", "undo", "next").play("audit")["sides"]
    assert sides == {"party": {"reroll": 1, "struck": 1}}


def test_a_recovery_is_counted_in_though_a_haymaker_falls_and_upkeep_is_paid_with_it():
    cast = ("edit Orc str 60 defense Ward pd 1 end 1", "add Imp dex 1 spd 1", "set Imp stun 5")
    fight = duel(*cast, "attack Orc as Haymaker roll 17", "next", "attack Imp roll 3 stun 70 body 0", "next")
    assert fight.given("adjust Ana body -1", "amend 8 only drop").show("Imp")["stun"] == 5 + 4


@pytest.mark.parametrize("right", ["heal Orc total 16", "heal Orc total 4", "dodge"])
def test_a_later_healing_counts_past_the_corrected_one(right):
    later = ("next", "next", "heal Orc total 14", "next", "next")
    fight = duel("set Orc stun 10", "heal Orc total 8", *later, f"amend 4 only {right}", "heal Orc total 18")
    assert health(fight) == health(duel("set Orc stun 10", right, *later, "heal Orc total 18"))


def test_the_lifting_of_a_drain_that_never_was_gives_nothing_back():
    fight = duel("attack Orc with Sap roll 5 total 12", "lift Orc Drain", f"amend 3 only {KINDS[0]}")
    assert health(fight) == health(duel(KINDS[0]))


def test_a_drain_that_never_was_does_not_join_a_later_one_to_change_the_order():
    drain = "attack Orc with Slacken roll 5 total"
    cast = ("edit Ana attack Slacken kind ranged power drain affects dex damage 3d6", "add Imp dex 12 spd 4")
    fight = duel(*cast, f"{drain} 12", *["next"] * 3, f"{drain} 4", "next", "amend 5 only attack Orc roll 17")
    assert "leave Orc with Drain" in fight.refusal(f"amend 9 {drain} 10").message
    assert fight.play(f"amend 9 only {drain} 10")["acting"] == "Orc"
