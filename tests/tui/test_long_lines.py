"""A line that is longer than its field keeps its cursor in view."""

import pytest

from phasekeeper.language.words import LONGEST_LINE
from tests.hero.cast import KESTREL, SLAG, hero
from tests.tui.driver import playing

LONG = f"note first {'and so on ' * 20}last"


def ends_shown(tui):
    return "note first" in tui.text, "on last" in tui.text


@pytest.fixture
def fight():
    return hero(KESTREL, SLAG)


async def test_the_line_scrolls_to_its_cursor(fight):
    async with playing(fight) as tui:
        await tui.type(LONG)
        assert ends_shown(tui) == (False, True)
        await tui.press("home")
        assert ends_shown(tui) == (True, False)


async def test_so_does_a_field_of_a_panel(fight):
    async with playing(fight) as tui:
        await tui.press("ctrl+s", "enter", "ctrl+u")
        await tui.type(LONG)
        assert ends_shown(tui) == (False, True)


async def test_what_is_left_after_a_cut_comes_back_into_view(fight):
    async with playing(fight) as tui:
        await tui.type(LONG[:-1])
        await tui.press("t")
        tui.screen.line.cursor_position = 125
        await tui.press("ctrl+k")
        assert LONG[35:124] in tui.text


async def test_the_cursor_stays_in_view_as_the_terminal_narrows(fight):
    async with playing(fight) as tui:
        await tui.type(LONG)
        await tui.pilot.resize_terminal(80, 32)
        await tui.pilot.pause()
        assert ends_shown(tui) == (False, True)


async def test_text_past_the_limit_is_refused_with_a_message(fight):
    async with playing(fight) as tui:
        await tui.type("x" * (LONGEST_LINE + 1))
        assert tui.screen.line.value == ""
        assert ["at most 2,000 characters" in each.message for each in tui.app._notifications] == [True]
