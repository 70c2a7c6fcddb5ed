"""A fight from older rules, under which being prone halved DCV, once today's rules have dropped that."""

import pytest
from msgspec.structs import replace

from phasekeeper.domain import fight, games
from phasekeeper.domain.errata import RULES_VERSION, Erratum
from phasekeeper.domain.hero import mechanic
from phasekeeper.domain.hero.attack import classes
from phasekeeper.domain.hero.model import conditions
from phasekeeper.store.verification import verify_fight, verify_file
from tests.audit.cast import THREES, event, forged, log_lines, run, saved, started

PRONE = Erratum(RULES_VERSION, "MOD-PRONE", "Being prone no longer halves DCV.", drops_from="DCV")
ON_PRONE_ANVIL = f"attack Anvil with Spark roll 15 {THREES}"  # needs 16 at half DCV, and 13 at full


def change_the_rule(monkeypatch, *noted):
    monkeypatch.setitem(conditions.CONDITIONS, "prone", conditions.Condition())
    monkeypatch.setattr(games.RULESETS["hero5"], "errata", noted)


@pytest.fixture
def old(monkeypatch):
    """Entry 3 is a note, 4 lays Anvil prone, 5 hits him only for that reason, and 7 hits a Guard."""
    with monkeypatch.context() as earlier:
        earlier.setattr(fight, "RULES_VERSION", 1)
        return started(
            "note dusk", "mark Anvil prone", ON_PRONE_ANVIL, "next", 'attack "Guard 1" roll 9 stun 12 body 5'
        )


@pytest.fixture
def corrected(old, monkeypatch):
    change_the_rule(monkeypatch, PRONE)
    return old


def verdict(played):
    return verify_fight(played.store.catalogue, "test")


def test_verify_lists_the_old_ruling_checks_the_rest_and_exits_0(corrected, tmp_path):
    status, reply = run(tmp_path / "db", "verify", saved(tmp_path, log_lines(corrected)))
    assert (status, reply["unconfirmed"], reply["entries"]) == (0, [5], 7)
    assert f"entry 5, ruled before MOD-PRONE was corrected. {PRONE.text}" in verdict(corrected).lines()[1]


def test_a_rule_that_is_altered_with_no_erratum_fails(old, monkeypatch):
    change_the_rule(monkeypatch)
    assert (verdict(old).fault.kind, verdict(old).fault.entry) == ("forged", 5)


def test_an_erratum_for_another_edition_excuses_nothing(old, monkeypatch):
    change_the_rule(monkeypatch, replace(PRONE, rules="hero6"))
    assert (verdict(old).fault.kind, verdict(old).fault.entry) == ("forged", 5)


@pytest.mark.parametrize("rule", ["MOD-UNDERWATER", "GM-EFFECT"])
def test_a_term_cannot_be_slipped_in_under_the_name_of_an_erratum(old, tmp_path, rule):
    def forge(entry):
        event(entry["step"], "DamageTaken")["stun"]["terms"].append(["slipped in", -2, rule, 0])

    fault = verify_file(saved(tmp_path, forged(log_lines(old), 7, forge))).fault
    assert (fault.kind, fault.entry) == ("forged", 7)


def test_a_forgery_after_an_old_ruling_is_caught(corrected, tmp_path):
    lines = forged(log_lines(corrected), 7, lambda entry: event(entry["step"], "AttackRolled").update(hit=False))
    fault = verify_file(saved(tmp_path, lines)).fault
    assert (fault.kind, fault.entry) == ("forged", 7)


def test_an_old_ruling_is_not_excused_once_the_version_has_risen(corrected, tmp_path):
    lines = forged(log_lines(corrected), 4, lambda entry: entry.update(rules_version=RULES_VERSION))
    fault = verify_file(saved(tmp_path, lines)).fault
    assert (fault.kind, fault.entry) == ("forged", 5)


@pytest.mark.parametrize(("number", "version", "kind"), [(5, 0, "forged"), (5, 99, "forged"), (7, 99, "rules-version")])
def test_a_false_version_excuses_nothing(corrected, tmp_path, number, version, kind):
    def forge(entry):
        entry["rules_version"] = version
        event(entry["step"], "DamageTaken")["stun"]["terms"][0][1] -= 1

    fault = verify_file(saved(tmp_path, forged(log_lines(corrected), number, forge))).fault
    assert (fault.kind, fault.entry) == (kind, number)


@pytest.mark.parametrize("change", ["amend 3 note dawn", "amend 3 drop", "amend 3 insert note x", "amend 3 only drop"])
def test_an_amendment_keeps_the_old_ruling_that_it_does_not_touch(corrected, change):
    assert corrected.play(change)["revised"] == []
    assert corrected.show("Anvil")["stun"] == 41
    assert (verdict(corrected).fault, list(verdict(corrected).unconfirmed)) == (None, [5])


def test_an_old_ruling_that_is_touched_goes_by_todays_rules_and_the_reply_says_so(corrected):
    assert corrected.play("whatif 3 levels ocv 1")["revised"] == [5]
    reply = corrected.play("amend 3 levels ocv 1")
    assert "Entry 5 was first ruled under older rules" in reply["story"]
    assert corrected.show("Anvil")["stun"] == 50
    assert verdict(corrected).fault is None


def test_the_old_fight_plays_on_undoes_and_verifies(corrected):
    corrected.play("undo", "undo", "undo", "redo", "next", "amend 3 note dawn", "amend 3 note noon")
    assert corrected.show("Anvil")["stun"] == 41
    assert (verdict(corrected).fault, list(verdict(corrected).unconfirmed)) == (None, [5])


@pytest.fixture
def amended_long_ago(old, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(fight, "RULES_VERSION", 1)
        old.play("amend 3 adjust * dex 3")
    change_the_rule(monkeypatch, PRONE)
    return old


def test_an_old_amendment_that_holds_an_old_ruling_is_unconfirmed(amended_long_ago):
    assert (verdict(amended_long_ago).fault, list(verdict(amended_long_ago).unconfirmed)) == (None, [5, 8])


@pytest.mark.parametrize(
    "forge",
    [
        lambda entry: entry["steps"].pop(),
        lambda entry: event(entry["steps"][-1], "DamageTaken")["stun"]["terms"][0].__setitem__(1, 11),
        lambda entry: entry["steps"][-1]["order"]["dice"][0]["called"].update(total=14),
    ],
    ids=["a step left out", "less damage", "other dice"],
)
def test_an_old_amendment_is_no_place_to_hide_a_forgery(amended_long_ago, tmp_path, forge):
    fault = verify_file(saved(tmp_path, forged(log_lines(amended_long_ago), 8, forge))).fault
    assert (fault.kind, fault.entry) == ("forged", 8)


@pytest.fixture
def dry(monkeypatch):
    """Makes a fight under rules in which water did not slow an attack: 8d6, where today's give 6d6."""

    def played(*commands):
        with monkeypatch.context() as earlier:
            earlier.setattr(fight, "RULES_VERSION", 1)
            earlier.setattr(classes, "UNDERWATER", "wet")
            return started("mark Wren underwater", *commands)

    return played


@pytest.mark.parametrize("dice", [THREES, "stun 44 body 12"])
def test_the_tables_dice_need_not_fit_the_dice_that_todays_rules_give(dry, dice):
    found = verdict(dry(f"attack Anvil with Spark roll 9 {dice}"))
    assert (found.fault, list(found.unconfirmed)) == (None, [4])


def test_an_unconfirmed_entry_may_touch_nobody_else(dry, tmp_path):
    slipped_in = {"type": "hero.VitalSet", "who": "Guard 1", "vital": "body", "was": 10, "value": 1}
    played = dry(f"attack Anvil with Spark roll 9 {THREES}")
    lines = forged(log_lines(played), 4, lambda entry: entry["step"]["events"].append(slipped_in))
    assert verify_file(saved(tmp_path, lines)).fault.kind == "forged"


@pytest.mark.parametrize(("was", "now"), [(50, 12), (12, 50)])
def test_an_old_ruling_is_decided_again_if_the_change_alters_whether_its_blow_fells_him(dry, was, now):
    played = dry(f"set Anvil stun {was}", f"attack Anvil with Spark roll 9 dice {'3 ' * 6}6 6")
    assert played.play(f"amend 4 set Anvil stun {now}")["revised"] == [5]
    anvil = played.show("Anvil")
    assert ("unconscious" in anvil["conditions"]) == (anvil["stun"] <= 0)


def test_an_old_called_total_stops_an_amendment_that_changes_his_defences(dry):
    played = dry("attack Anvil with Spark roll 9 stun 30 body 9")
    assert "DICE-CALLED" in played.refusal("amend 4 insert effect Anvil ed +20").message
    assert played.play("amend 4 insert note x")["revised"] == []


def test_a_reminder_that_has_since_become_a_condition_leaves_an_old_ruling_unconfirmed(monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(fight, "RULES_VERSION", 1)
        earlier.setattr(mechanic, "called", lambda _: ())
        played = started("mark Anvil desolid", f"attack Anvil with Spark roll 9 {THREES}")
    assert (verdict(played).fault, list(verdict(played).unconfirmed)) == (None, [4])
