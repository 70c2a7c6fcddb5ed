import pytest

from phasekeeper.domain.games import every_rule
from phasekeeper.domain.terms import Sum, Term
from phasekeeper.projections import derivation
from tests.audit.cast import THREES, eventful, started
from tests.table import Fight


def terms(reply, label):
    [found] = [each for each in reply["sums"] if each["label"] == label]
    assert found["total"] == sum(term["value"] for term in found["terms"])
    return [(term["value"], term["cause"]) for term in found["terms"]]


def stunned():
    return started("levels dcv 2", f'attack "Guard 1" with Spark roll 9 {THREES}', "next")


def test_levels_link_to_the_entry_that_assigned_them():
    assert terms(stunned().play("why Wren dcv"), "DCV HTH") == [(8, None), (2, 3)]


def test_a_halving_links_to_the_blow_that_stunned_him():
    fight = stunned()
    assert terms(fight.play('why "Guard 1" dcv'), "DCV HTH") == [(4, None), (-2, 4)]
    entry = fight.play('attack "Guard 1" roll 18')["entry"]
    assert terms(fight.play(f"why {entry}"), "DCV") == [(4, None), (-2, 4)]


def test_stun_is_what_he_came_with_and_each_change_since():
    fight = stunned().until("Wren").given('adjust "Guard 1" stun 1')
    assert terms(fight.play("why Guard 1 stun"), "STUN") == [(30, 1), (-20, 4), (4, 7), (1, 8)]
    assert terms(fight.play("why Guard 1 stun at 5"), "STUN") == [(30, 1), (-20, 4)]


def test_only_the_play_that_stands_counts():
    fight = stunned().given('amend 4 attack "Guard 2" with Spark', 'set "Guard 1" stun 3', "undo")
    assert terms(fight.play("why Guard 1 stun"), "STUN") == [(30, 1)]
    assert terms(fight.play("why Guard 2 stun"), "STUN") == [(30, 1), (-20, 4)]


def test_a_long_past_is_one_term(monkeypatch):
    monkeypatch.setattr(derivation, "LOOK_BACK", 1)
    assert terms(stunned().given('adjust "Guard 1" stun 2').play("why Guard 1 stun"), "STUN") == [(10, None), (2, 6)]


def test_a_condition_names_its_entry_and_its_rule():
    reply = stunned().play("why Guard 1 conditions")
    assert (terms(reply, "stunned"), reply["rules"]) == ([(1, 4)], ["STUNNED"])


def test_a_name_alone_explains_all_his_values():
    assert {"STUN", "BODY", "END", "DCV HTH"} <= {each["label"] for each in stunned().play("why Wren")["sums"]}


def test_every_value_on_offer_can_be_explained():
    fight = stunned()
    for value in derivation.values_of(fight.session.state, "Wren"):
        assert fight.play(f"why Wren {value}")["story"].startswith("Wren: ")


def test_an_unknown_value_is_met_with_the_nearest():
    assert "Did you mean stun?" in stunned().refusal("why Wren stan").message


def test_an_entry_says_whose_dice_they_were_and_what_changed():
    reply = started('attack "Guard 1" with Spark roll 9').play("why 3")
    assert [(each["purpose"], each["by"]) for each in reply["dice"]] == [("attack", "table"), ("damage", "engine")]
    assert {"who": "Wren", "what": "END", "before": "40", "after": "36"} in reply["effects"]


def test_an_amended_entry_still_shows_what_it_first_said():
    assert (
        "At first (entry 10 is its latest amendment): Wren sets Knack: 4 OCV." in eventful().session.send("why 3").lines
    )


@pytest.mark.parametrize(("entry", "rule"), [(7, "UNDO"), (9, "DISPUTE"), (12, "DISPUTE"), (15, "LATE")])
def test_entries_that_are_not_plain_play_cite_their_rule(entry, rule):
    assert rule in eventful().play(f"why {entry}")["rules"]


def test_every_rule_can_be_looked_up():
    fight = started()
    assert all(fight.play(f"rule {id.lower()}")["text"] == rule.text for id, rule in every_rule().items())


def test_the_effects_include_a_cv_that_only_anothers_power_has_changed():
    roster = """
    [[combatant]]
    name = "Witch"
    dex = 20
    attacks = [{ name = "Hex", kind = "hth", negative = 2, lowers = "dcv" }]
    [[combatant]]
    name = "Page"
    dex = 15
    """
    fight = Fight("hero5", roster).given("start", "attack Page with Hex roll 9")
    assert "Page's DCV HTH: 5 → 3" in fight.session.send("why").lines
    assert "Page's DCV HTH: 3 → 5" in fight.given("release Hex").session.send("why").lines


def test_a_label_that_begins_with_a_figure_does_not_run_into_its_value():
    value = Sum("STUN", (Term("10d6", 38, ""), Term("ED", -14, "")))
    assert str(value) == "STUN 24 = 38 (10d6), -14 ED"
