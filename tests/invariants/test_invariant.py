"""INVARIANT: a rule that is wrong must give a refusal, and never a stored entry or a traceback."""

from phasekeeper.domain import common
from phasekeeper.domain.hero.levels.assigning import LevelsAssigned
from phasekeeper.domain.novus.roll import FateSpent
from tests.audit.cast import started
from tests.table import Fight, character


def with_a_faulty_note(monkeypatch, *events):
    monkeypatch.setattr(common.Note, "decide", lambda _, decision: decision.record(*events))


def test_more_levels_than_were_bought_are_refused(monkeypatch):
    with_a_faulty_note(monkeypatch, LevelsAssigned("Wren", {"Knack": {"ocv": 5}}))
    assert started().refused("note x") == "INVARIANT"


def test_novus_points_that_are_not_there_are_refused(monkeypatch):
    with_a_faulty_note(monkeypatch, FateSpent("Ash", 50))
    assert Fight("novus", character("Ash")).refused("note x") == "INVARIANT"


def test_an_event_that_cannot_happen_is_refused_even_with_permission(monkeypatch):
    with_a_faulty_note(monkeypatch, common.ConditionEnded("Wren", "prone", "GM-WORD"))
    assert started().refused('note x allow "please"') == "INVARIANT"


def test_a_fight_that_is_at_odds_with_itself_already_plays_on(monkeypatch):
    fight = started()
    with monkeypatch.context() as unchecked:
        with_a_faulty_note(unchecked, LevelsAssigned("Wren", {"Knack": {"ocv": 5}}))
        unchecked.setattr("phasekeeper.domain.step._require_invariants", lambda *_, **__: None)
        fight.play("note x")
    assert fight.play("attack Anvil with Spark roll 18")["hit"] is False
