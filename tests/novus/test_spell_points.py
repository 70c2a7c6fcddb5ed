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
