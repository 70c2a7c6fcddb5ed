"""The question `matchups`."""

from itertools import product
from statistics import fmean

import pytest

from phasekeeper.domain.hero.model.conditions import CONDITIONS
from phasekeeper.domain.hero.tactics.bearing import PASSING
from phasekeeper.domain.novus.chances import chance
from tests.forecast.cast import blaster, duel
from tests.hero.cast import attack, level
from tests.table import Fight

THREE_DICE = [sum(faces) for faces in product(range(1, 7), repeat=3)]
HIT = 135 / 216


def cell(fight, who="Ash", target="Bram"):
    return fight.play("matchups")["matchups"][who][target]


def test_a_cell_is_what_every_fall_of_the_dice_comes_to():
    found = cell(duel("hero5", {"attacks": [attack("Bolt", "ranged", "3d6")]}, {"pd": 8, "con": 5, "stun": 7}))
    assert (found["attack"], found["chance"]) == ("Bolt", HIT)
    assert found["damage"]["stun"] == pytest.approx(fmean(max(0, total - 8) for total in THREE_DICE))
    assert found["stuns"] == pytest.approx(HIT * fmean(total - 8 > 5 for total in THREE_DICE))
    assert found["fells"] == pytest.approx(fmean(total - 8 >= 7 for total in THREE_DICE))


def test_the_phases_to_drop_count_whole_hits_and_misses():
    fight = duel("hero5", {"attacks": [attack("Bolt", "ranged", "1d6+30")]}, {"stun": 50, "pd": 12})
    assert cell(fight)["to_drop"] == pytest.approx(3 / HIT)
    assert cell(fight.given("set Bram stun 10"))["to_drop"] == pytest.approx(1 / HIT)


def test_a_minion_drops_by_hits():
    assert cell(duel("hero5", {}, {"minion": 2, "pd": 0, "stun": 900, "body": 90}))["to_drop"] == pytest.approx(2 / HIT)


def test_a_cell_says_where_the_levels_go():
    found = cell(duel("hero5", {"levels": [level(8, count=3)]}))
    assert (found["how"], found["chance"]) == ("2 on OCV, 1 on DCV", 181 / 216)


def test_more_dice_than_can_be_counted_are_still_weighed():
    found = cell(duel("hero5", {"attacks": [attack("Bolt", "ranged", "100d6", end=0)]}))
    assert (found["exact"], found["damage"]["stun"]) == (False, pytest.approx(338, rel=0.01))


@pytest.mark.parametrize("who", ["Ash", "Bram"])
@pytest.mark.parametrize("condition", sorted(CONDITIONS.keys() - PASSING - {"desolid"}))
def test_a_lasting_condition_counts_as_it_does_in_odds(who, condition):
    fight = duel("hero5", {"dex": 19}).given("start", f'mark {who} "{condition}"')
    found = cell(fight)
    assert found["chance"] == pytest.approx(fight.play(f"odds Bram with {found['attack']}")["chance"], abs=1e-6)


def test_a_novus_cell_agrees_with_odds():
    fight = duel("novus", {}, {"hp": 1, "ar": 0})
    found, odds = cell(fight), fight.given("start").play("Ash: odds Bram")
    assert found["chance"] == float(chance(10)) == pytest.approx(odds["chance"])
    assert found["to_drop"] == pytest.approx(1 / found["chance"], rel=1e-4)


@pytest.mark.parametrize(
    ("rules", "wall", "frail"), [("hero6", {"pd": 80}, {"stun": 3}), ("novus", {"ar": 200}, {"hp": 2})]
)
def test_it_flags_who_cannot_be_hurt_and_who_falls_to_one_blow(rules, wall, frail):
    fight = duel(rules, wall, frail)
    found = fight.play("matchups")
    assert (found["cannot_be_hurt"], found["harmless"], found["one_blow"]) == (["Ash"], ["Bram"], {"Bram": ["Ash"]})
    assert found["matchups"]["Bram"]["Ash"]["to_drop"] is None
    assert {"Cannot be hurt: Ash.", "Falls to one blow: Bram (from Ash)."} <= {*fight.session.send("matchups").lines}
    assert fight.history.fight.version == 1


def test_minions_share_a_row_until_one_is_hurt():
    fight = Fight("hero5", blaster("Ash", "party"), blaster("Bram", count=3))
    assert list(fight.play("matchups")["matchups"]["Ash"]) == ["Bram 1", "Bram 2", "Bram 3"]
    assert "Bram ×3" in fight.session.send("matchups").lines[0]
    fight.play("set Bram 2 stun 5", "set Bram 3 stun -5")
    assert fight.session.send("matchups").lines[0].split()[2:] == ["Bram", "1", "Bram", "2"]
    assert "Bram ×3" in fight.session.send("matchups at 1").lines[0]
