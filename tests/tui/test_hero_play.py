"""HERO's rarer rules, reached and seen in the live screen."""

from tests.hero.ring import power, ring, value
from tests.tui.driver import playing


async def test_a_haymaker_is_chosen_from_the_panel_and_its_landing_is_announced():
    fight = ring()
    async with playing(fight, size=(120, 40)) as tui:
        await tui.press("f3", "1", "m", "2", "enter")
        await tui.enter("9", "40 12", "next", "next")
        assert "Haymaker coming" in tui.text
        assert "Ash's Haymaker lands as Segment 1 ends." in tui.text
        await tui.press("enter", "enter")
    assert value(fight, "stun") == 160


async def test_one_number_answers_an_entangle_and_the_victims_card_shows_it():
    async with playing(ring(power("3d6", power="entangle")), size=(120, 40)) as tui:
        await tui.enter("attack Birch roll 9", "4", "")
        assert "Entangle of 4 BODY, 3 DEF" in tui.text
