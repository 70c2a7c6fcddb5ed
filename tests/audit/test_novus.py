"""The same tools in the other game."""

import pytest

from phasekeeper.domain.novus.chances import chance
from phasekeeper.exports import export_to
from phasekeeper.projections.derivation import values_of
from phasekeeper.store.verification import verify_fight
from tests.novus.cast import duel as novus_duel
from tests.table import Fight

CAST = """
[[combatant]]
name = "Sorrel"
side = "party"
hp = 40
def = 18
ar = 2
fate = 0
weapons = [{ name = "Spear", ab = 10, base_damage = 6, size = "small" }]

[[combatant]]
name = "Wolf"
count = 2
hp = 12
def = 17
ar = 1
weapons = [{ name = "Bite", ab = 8, base_damage = 4, size = "small" }]
"""


def declared(*commands, wolves=("declare nothing", "declare nothing")):
    """Sorrel's declaration is entry 8, and she is up."""
    fight = Fight("novus", CAST).given("Sorrel: initiative 9 9", "Wolf 1: initiative 5 5", "Wolf 2: initiative 2 2")
    return fight.given("start", *wolves, 'declare attack "Wolf 1" with Spear', *commands)


def hp(fight, *names):
    return [fight.show(who)["hp"] for who in names]


def test_the_wrong_wolf_was_named_in_the_declaration():
    fight = declared("resolve roll 5 5", "next", "next", "next", 'amend 8 declare attack "Wolf 2" with Spear')
    assert hp(fight, "Wolf 1", "Wolf 2") == [12, 4]
    assert verify_fight(fight.store.catalogue, "test").fault is None


def test_a_wolf_that_should_have_fallen_can_no_longer_bite():
    bite = ("declare nothing", "declare attack Sorrel with Bite")
    fight = declared("resolve roll 2 3", "next", "resolve roll 6 6", wolves=bite)
    assert fight.play("whatif 9 resolve roll 8 8")["stopped"] == 11
    assert hp(fight.given("amend 9 dropping 11 resolve roll 8 8"), "Sorrel", "Wolf 1") == [40, -2]


def test_a_wolf_that_should_have_stood_has_its_bite_rolled_as_the_whatif_showed():
    bite = ("declare nothing", "declare attack Sorrel with Bite")
    fight = declared("resolve roll 8 8", "next", "next", wolves=bite)
    seen = fight.play("whatif 9 resolve roll 2 3")
    assert seen["gained"][0].startswith("Wolf 1")
    assert [die["purpose"] for each in seen["differences"] for die in each["rolled"]] == ["attack"]
    assert (
        fight.given('dispute 9 "misread"', "amend 9 resolve roll 2 3").play("show")["combatants"] == seen["combatants"]
    )


def test_a_called_total_moves_with_the_bonus():
    called, rolled = (
        declared(dice, "amend 9 insert mark Sorrel dazed") for dice in ("resolve total 24", "resolve roll 7 7")
    )
    assert hp(called, "Wolf 1") == hp(rolled, "Wolf 1") != hp(declared("resolve total 24"), "Wolf 1")


def test_only_counts_a_declaration_by_the_blow_that_came_of_it():
    fight = declared("resolve roll 5 5", "next", 'amend 8 only declare attack "Wolf 2" with Spear')
    assert hp(fight, "Wolf 1", "Wolf 2") == [12, 4]


def test_action_points_and_hit_points_lead_to_their_causes():
    fight = declared("resolve roll 5 5")
    [ap], [hit_points] = (fight.play(question)["sums"] for question in ("why Sorrel ap", "why Wolf 1 hp"))
    assert (ap["total"], ap["terms"][-1]["cause"]) == (fight.show("Sorrel")["ap"], 8)
    assert [(term["value"], term["cause"]) for term in hit_points["terms"]] == [(12, 1), (-8, 9)]


def test_every_value_on_offer_can_be_explained():
    fight = declared()
    for value in values_of(fight.session.state, "Sorrel"):
        assert fight.play(f"why Sorrel {value}")["story"].startswith("Sorrel: ")


def test_statistics_count_hits_damage_and_action_points():
    fight = declared("resolve roll 5 5", wolves=("declare dodge", "declare move"))
    sorrel, near, far = (fight.play("stats")["statistics"][who] for who in ("Sorrel", "Wolf 1", "Wolf 2"))
    assert (sorrel["hits"], sorrel["expected_hits"]) == (1, pytest.approx(float(chance(7)), abs=1e-4))
    assert sorrel["damage_dealt"] == near["damage_taken"] == 8
    spent = [5 - fight.show(who)["ap"] for who in ("Sorrel", "Wolf 1", "Wolf 2")]
    assert [sorrel["ap_attacks"], near["ap_moving"], far["ap_defense"]] == spent


@pytest.mark.parametrize("players", [False, True])
@pytest.mark.parametrize("ending", [".md", ".csv", ".html"])
def test_every_export_tells_the_fight(tmp_path, ending, players):
    export_to(declared("resolve roll 5 5").history, path := tmp_path / f"den{ending}", players=players)
    assert "Spear" in path.read_text(encoding="utf-8")


def test_action_points_that_were_withdrawn_are_not_counted():
    fight = novus_duel().given("declare attack Wren with Club", "Troll: declare move 2")
    fight.given("declare attack Troll with Broadsword", "Wren: cancel block")
    troll, wren = (fight.play("stats")["statistics"][who] for who in ("Troll", "Wren"))
    assert (troll["ap_attacks"], troll["ap_moving"], wren["ap_attacks"]) == (0, 2, 0)
    assert wren["ap_defense"] == fight.show("Wren")["committed"]


def test_a_command_put_in_after_a_correction_is_told_with_that_counted_in():
    fight = declared("resolve roll 5 5", "next", "next", 'adjust "Wolf 1" hp -1', "amend 9 only resolve roll 2 3")
    reply = fight.play('amend 11 only insert set "Wolf 1" hp 7')
    assert "from 12 to 7" in reply["story"]
    assert fight.play(f"why {reply['entry']}")["story"] == reply["story"]


def test_someone_who_still_declares_has_lost_no_chance_to_act():
    fight = declared("resolve roll 5 5")
    assert fight.play("whatif 6 insert add Stray like Sorrel")["lost"] == []
