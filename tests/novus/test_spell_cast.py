import pytest

from tests.novus.cast import SPELLS, clash, declaring, troll, wren


def casting(words, **foe):
    return clash(f"cast {words}", hero=wren(int=16, casting=9, sp=9, spells=SPELLS), foe=troll(ar=0, **foe))


@pytest.mark.parametrize(("total", "works", "damage"), [(19, False, 0), (20, True, 11)])
def test_an_attack_spell_must_reach_its_ctn_and_then_hits_like_a_weapon(total, works, damage):
    reply = casting("Elemental at Troll").play(f"resolve total {total}")
    assert (reply["success"], reply["hit"], reply["damage"]) == (works, works, damage)


def test_one_that_works_may_still_miss():
    reply = casting("Arcane at Troll", **{"def": 22}).play("resolve roll 6 6")
    assert (reply["success"], reply["hit"]) == (True, False)


def test_more_damage_and_range_raise_the_ctn():
    fight = casting("Arcane at Troll range 60 boost 1")
    assert fight.play("odds")["ctn"] == 24
    assert fight.play("resolve total 24")["damage"] == 14


@pytest.mark.parametrize(("dice", "flees"), [(10, True), (11, False)])
def test_a_spell_against_a_save_works_if_the_save_fails(dice, flees):
    assert ("flee" in casting("Cause at Troll").play(f"resolve total 22 save {dice}")["story"]) == flees


def test_a_target_out_of_range_is_refused():
    assert declaring(wren(sp=9, spells=SPELLS)).refused("declare cast Cause at Troll range 21") == "SPELL-CAST"
