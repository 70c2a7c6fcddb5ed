"""What Novus combatants do in a forecast."""

from phasekeeper.domain.novus.actions import Attack, Cast, Load, Stand
from phasekeeper.domain.novus.resolve import Resolve
from tests.forecast.cast import brute, by, kinds, played
from tests.novus.cast import novus, wren

TOUGH = {"hp": 150, "weapons": [{"name": "Claw", "ab": 0, "base_damage": 1}]}
SURE = 14  # an AB that never misses widely enough to drop the weapon


def rounds(hero, *foes, commands=()):
    fight = novus(hero, *foes or [brute("Bram", **TOUGH)]).given("start", *commands)
    return [each.actions for each in by("Wren", fight) if hasattr(each, "actions") and each.actions]


def armed(weapon, skill, *moves, ab=8):
    skills = [{"name": skill, "ranks": 6, "stat": "str", "ab": ab, "moves": list(moves)}]
    return wren(skills=skills, weapons=[{"name": weapon, "skill": skill}])


def test_she_chooses_the_move_that_gets_past_armour():
    fencer = armed("Broadsword", "Swords", "Cut")
    assert rounds(fencer, brute("Bram", ar=14))[0][0].move == "Cut"
    assert rounds(fencer, brute("Bram", ar=0))[0][0].move == "Basic Melee Attack"


def test_a_bow_is_loaded_and_shot_each_round():
    assert [type(each) for each in rounds(armed("Long Bow", "Bows", ab=SURE))[1]] == [Load, Attack]


def test_a_crossbow_is_loaded_in_a_round_of_its_own():
    declared = rounds(armed("Light Crossbow", "Bows", ab=SURE), brute("Bram", **TOUGH | {"ar": 9}))
    assert [type(each[0]) for each in declared[:3]] == [Attack, Load, Attack]


def test_a_creature_uses_all_its_weapons():
    weapons = [{"name": name, "ab": 7, "base_damage": 6} for name in ("Claw", "Bite")]
    assert [each.weapon for each in rounds(brute("Wren", "party", weapons=weapons))[0]] == ["Claw", "Bite"]


def test_a_caster_takes_up_a_weapon_when_her_spell_points_are_gone():
    spells = [{"name": "Doom", "ctn": 5, "sp": 2, "base_damage": 20}]
    declared = rounds(brute("Wren", "party", spells=spells, sp=2, casting=10))
    assert [type(each[0]) for each in declared[:2]] == [Cast, Attack]


def healers_round(ctn):
    spells = [{"name": "Mend", "ctn": ctn, "sp": 1, "on_hit": [{"on": "target", "field": "hp", "by": 15}]}]
    healer, patient = brute("Wren", "party", spells=spells, sp=1), brute("Cole", "party", hp_lost=20)
    return rounds(healer, patient, brute("Bram", **TOUGH))[0]


def test_a_healer_tends_an_ally_who_is_badly_hurt_unless_the_spell_is_beyond_her():
    assert healers_round(5) == (Cast("Mend", "Cole"),)
    assert isinstance(healers_round(30)[0], Attack)


def test_she_gets_up_first():
    assert [type(each) for each in rounds(brute("Wren", "party"), commands=["mark Wren prone"])[0]] == [Stand, Attack]


def test_an_attack_on_someone_who_has_fallen_finds_another_target():
    fight = novus(brute("Ash", "party", count=4), brute("Bram", count=2, hp=1, **{"def": 0}))
    resolved = [each for number in range(1, 11) for each in played(fight, number) if isinstance(each, Resolve)]
    assert "Bram 2" in [each.target for each in resolved]


def test_boon_points_are_spent():
    assert "BuyBoon" in kinds(by("Wren", novus(brute("Wren", "party"), brute("Bram", **TOUGH | {"def": 2}))))
