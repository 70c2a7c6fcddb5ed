"""Rulings that the other tests do not play out. They are run only to be frozen."""

from itertools import count

from tests.audit.duels import hero
from tests.audit.test_refused_on_dice import ON_A_HIT
from tests.hero.cast import attack, level
from tests.hero.ring import power, ring, sixth
from tests.table import Fight, character

BOWYER = {
    "skills": [{"name": "Bows", "ranks": 9, "moves": ["Lob"]}],
    "weapons": [{"name": "Long Bow", "skill": "Bows"}],
}
LOB = '[[move]]\nname = "Lob"\nkind = "ranged"\ncost = 2\nap = 3\nrng = 60\n'


def test_the_gm_takes_an_entangle_away():
    fight = ring(power("4d6", power="entangle")).given("attack Birch roll 5", "unmark Birch entangled")
    assert fight.show("Birch")["entangle"] is None


def test_levels_that_only_the_gm_would_sell():
    assert ring(levels=[level(8, "hth", allow="just once")]).show("Ash")["levels"]
    assert sixth(levels=[level(5, "hth", allow="just once")]).show("Ash")["levels"]


def test_a_weapon_and_a_shield_with_cvs_of_their_own():
    fight = ring(power("4d6", ocv=2), birch={"defenses": [{"name": "Buckler", "dcv": 1}]})
    assert "CV-GEAR" in fight.rules_behind("attack Birch roll 12")


def test_a_move_that_lengthens_the_range():
    fight = Fight("novus", LOB + character("Ash", **BOWYER), character("Birch"))
    fight.given("Ash: initiative 9 9", "Birch: initiative 2 2", "start", "declare nothing")
    assert "MOVE-RANGE" in fight.given("declare attack Birch as Lob range 100").rules_behind("resolve roll 5 5")


def test_a_novus_sheet_is_changed_in_mid_fight():
    fight = Fight("novus", LOB + character("Ash", **BOWYER), character("Birch")).given("start", "edit Ash con 16")
    assert fight.show("Ash")["hp"] == 46


def test_a_hero_comes_to_the_next_fight_with_what_he_has_used():
    gun, ray = attack("Gun", "ranged", "2d6K", charges=4), attack("Ray", "ranged", "4d6", reserve="Cell")
    fight = ring(gun, ray, side="party", reserves=[{"name": "Cell", "end": 9}])
    fight.given("attack Birch with Gun roll 18").until("Ash", segment=3).given("attack Birch with Ray roll 18")
    carried = fight.store.create("next", carry_from="test")
    assert carried.send("start").ok
    assert carried.send("show Ash").data["charges"] == {"Gun": 3}


def test_a_caster_comes_to_the_next_fight_short_of_spell_points():
    fight = Fight("novus", character("Ash", side="party", sp=5)).given("set Ash sp 2")
    carried = fight.store.create("next", carry_from="test")
    assert carried.send("start").ok
    assert carried.send("show Ash").data["sp"] == 2


def test_only_cannot_correct_an_attack_that_awaits_its_dice():
    fight = ring(levels=[level(8)]).given("levels ocv 1", "attack Birch roll 15 wait")
    assert fight.refused("amend 3 only levels dcv 1") == "AMEND-ONLY"


def test_an_attack_that_follows_a_refusal_on_the_engines_dice():
    fight = next(each for _ in count() if not (each := hero(seed=None)).session.send(ON_A_HIT).ok)
    assert fight.given("attack Orc").play("why")["tries"] == 2
