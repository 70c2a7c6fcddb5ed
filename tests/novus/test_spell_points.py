import pytest

from tests.novus.cast import SPELLS, clash, declaring, sheet_of, wren


@pytest.mark.parametrize(("adept", "sp"), [("major", 21), ("minor", 16), ("", 6)])
def test_the_pool_is_ranks_plus_what_an_adept_adds(adept, sp):
    assert sheet_of(casting_ranks=6, adept=adept)["sp"] == sp


def test_they_are_spent_even_if_the_spell_fails():
    fight = clash("cast Arcane at Troll boost 1", hero=wren(sp=5, spells=SPELLS))
    assert fight.given("resolve total 12").show("Wren")["sp"] == 2


def test_a_spell_that_he_cannot_pay_for_is_refused():
    assert declaring(wren(sp=1, spells=SPELLS)).refused("declare cast Elemental at Troll") == "SPELL-POINTS"


def test_they_must_still_be_there_when_it_is_rolled():
    fight = clash("cast Elemental at Troll", hero=wren(sp=5, spells=SPELLS)).given("set Wren sp 1")
    assert fight.refused("resolve") == "SPELL-POINTS"


def test_the_gms_word_at_the_declaration_holds_for_the_roll():
    fight = clash('cast Elemental at Troll allow "a scroll"', hero=wren(sp=1, spells=SPELLS))
    assert fight.play("resolve total 20")["success"]


@pytest.mark.parametrize(("before", "after", "sp"), [("", "major", 21), ("minor", "major", 21), ("major", '""', 6)])
def test_an_edit_of_adept_changes_the_pool(before, after, sp):
    fight = declaring(wren(casting_ranks=6, adept=before)).given(f"edit Wren adept {after}")
    assert fight.show("Wren")["sp"] == sp


def test_more_ranks_add_to_an_adepts_pool():
    assert declaring(wren(casting_ranks=6, adept="minor")).given("edit Wren casting_ranks 8").show("Wren")["sp"] == 18


def test_adept_beside_a_given_total_is_noted():
    fight = declaring(wren(sp=7)).given("edit Wren adept major")
    assert fight.session.state["Wren"].sheet.notes == ("`sp` is given, so `adept` adds nothing to it.",)
