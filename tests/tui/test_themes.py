"""Every theme that the palette offers can be drawn, and opened in again."""

from textual.theme import BUILTIN_THEMES

from tests.hero.cast import KESTREL, SLAG, hero
from tests.tui.driver import driving, playing


async def test_the_board_and_a_panel_are_drawn_in_each_theme():
    async with playing(hero(KESTREL, SLAG)) as tui:
        await tui.press("enter", "f3")
        for theme in BUILTIN_THEMES:
            tui.app.theme = theme
            await tui.pilot.pause()
            assert "choose the target" in tui.text, theme


async def test_a_theme_of_the_terminals_own_colours_is_kept_for_the_next_sitting():
    fight = hero(KESTREL, SLAG)
    async with playing(fight) as tui:
        tui.app.theme = "ansi-dark"
        await tui.pilot.pause()
    async with driving(fight.store) as tui:
        assert (tui.app.theme, "run a fight" in tui.text) == ("ansi-dark", True)
