import pytest

from tests.novus.cast import clash, duel, odds, sheet_of, wren


def test_it_is_ranks_plus_the_stat_plus_talents():
    skills = [{"name": "Swords", "ranks": 8, "stat": "str", "bonus": 5}]
    assert sheet_of(str=19, skills=skills, weapons=[{"name": "Rapier", "skill": "Swords"}])["ab"]["Rapier"] == 16


def test_a_brawler_has_str_and_dex():
    assert odds(duel(), "Troll with Unarmed")["ab"] == 3


def test_modifiers_count_under_their_labels_whether_declared_or_given_with_the_roll():
    fight = clash('attack Troll mod -2 "thick fog"')
    reply = fight.play("resolve mod +4 flank roll 5 5")
    assert reply["total"] == 22
    labels = [term["label"] for each in fight.play(f"why {reply['entry']}")["sums"] for term in each["terms"]]
    assert {"thick fog", "flank"} <= set(labels)


@pytest.mark.parametrize(("talents", "ab"), [([], 6), (["Ambidexterity"], 10)])
def test_the_off_hand_is_at_minus_four(talents, ab):
    assert odds(duel(wren(talents=talents)), "Troll offhand")["ab"] == ab


def test_a_punch_is_an_unarmed_attack():
    assert odds(duel(), "Troll with Punch")["ab"] == 3
