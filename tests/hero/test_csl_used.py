import pytest

from tests.hero.cast import duel, level, uses

GALE = level(3, ["Gale"])
MISS = "roll 18"


def test_levels_stand_after_a_phase_that_uses_what_they_cover():
    fight = duel(GALE).given("levels dcv 2", f"attack Slag with Gale {MISS}", "next")
    assert uses(fight) == {"dcv": 2}


@pytest.mark.parametrize("ending", [f"attack Slag with Punch {MISS}", "dodge", "recover", "move full", "next"])
def test_they_are_taken_on_trust_and_lapse_if_the_phase_ends_without_such_a_use(ending):
    fight = duel(GALE).given("levels dcv 2")
    assert uses(fight) == {"dcv": 2}
    assert "CSL-USED" in fight.rules_behind(ending)
    assert uses(fight) == {}


def test_they_stand_while_the_phase_is_held_and_lapse_when_the_hold_is_lost():
    fight = duel(GALE).given("levels dcv 2", "hold", "next")
    assert uses(fight) == {"dcv": 2}
    assert uses(fight.until("Wren")) == {}


def standing():
    return duel(GALE).given("levels dcv 2", f"attack Slag with Gale {MISS}").until("Wren")


@pytest.mark.parametrize("ending", ["dodge", "recover", "move full", "next", f"attack Slag with Gale {MISS}"])
def test_levels_from_an_earlier_phase_outlast_one_with_no_other_attack(ending):
    assert uses(standing().given(ending)) == {"dcv": 2}


def test_levels_from_an_earlier_phase_lapse_on_an_attack_that_they_do_not_cover():
    assert uses(standing().given(f"attack Slag with Punch {MISS}")) == {}


def test_only_the_unused_purchase_lapses():
    fight = duel(GALE, level(3, ["Swords"], name="Blades"))
    fight.play("levels Skill dcv 2, Blades dcv 2", f"attack Slag with Foil {MISS}")
    assert (uses(fight), uses(fight, "Blades")) == ({}, {"dcv": 2})


@pytest.mark.parametrize(
    ("purchase", "use"), [(level(8), "dcv"), (level(10), "ocv"), (level(5, "dcv"), "dcv"), (level(5, "decv"), "decv")]
)
def test_all_combat_overall_and_defence_only_levels_cover_every_phase(purchase, use):
    assert uses(duel(purchase).given(f"levels {use} 2", "recover", "next")) == {use: 2}


COVERED = [
    (level(5, "hth"), "dodge"),
    (level(5, "hth"), "block"),
    (level(3, ["Block", "Dodge"]), "dodge"),
    (level(3, ["Block", "Dodge"]), "block"),
    (level(3, ["Swords"]), "block with Sabre"),
]
UNCOVERED = [
    (level(5, "ranged"), "dodge"),
    (level(3, ["Swords"]), "dodge"),
    (level(3, ["Swords"]), "block"),
    (level(3, ["Swords"]), "block with Cudgel"),
]


@pytest.mark.parametrize(("purchase", "defence"), COVERED)
def test_a_defence_that_they_cover_is_a_use(purchase, defence):
    assert uses(duel(purchase).given("levels dcv 2", defence)) == {"dcv": 2}
    assert uses(duel(purchase).until("Slag", segment=4).given(f"Wren: abort {defence} levels dcv 2")) == {"dcv": 2}


@pytest.mark.parametrize(("purchase", "defence"), UNCOVERED)
def test_a_defence_that_they_do_not_cover_lets_them_lapse_and_on_an_abort_is_refused(purchase, defence):
    assert uses(duel(purchase).given("levels dcv 2", defence)) == {}
    assert duel(purchase).until("Slag", segment=4).refused(f"Wren: abort {defence} levels dcv 2") == "CSL-USED"


def test_the_gm_may_permit_an_assignment_that_is_not_used():
    fight = duel(GALE)
    assert "CSL-USED" in fight.rules_behind('levels dcv 2 allow "she keeps them guessing"')
    assert uses(fight.given("dodge", "next")) == {"dcv": 2}


def test_the_gm_may_permit_it_on_an_abort():
    fight = duel(GALE).until("Slag", segment=4).given('Wren: abort dodge levels dcv 2 allow "a gust"')
    assert uses(fight) == {"dcv": 2}


def test_the_option_free_levels_drops_the_rule():
    fight = duel(GALE, options=["free-levels"]).given("levels dcv 2", f"attack Slag with Punch {MISS}")
    assert uses(fight) == {"dcv": 2}
    assert uses(fight.until("Slag", segment=4).given("Wren: abort dodge levels dcv 1")) == {"dcv": 1}


@pytest.mark.parametrize(("attack", "lifted"), [("Sabre", False), ("Cudgel", True)])
def test_forgotten_levels_that_the_last_phase_did_not_use_are_logged_as_a_permission(attack, lifted):
    fight = duel(level(3, ["Swords"])).given(f"attack Slag with {attack} roll 18", "next", "attack Wren roll 18")
    assert ("CSL-USED" in fight.rules_behind("late Wren: levels dcv 2")) == lifted
