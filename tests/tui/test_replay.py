import pytest

from phasekeeper.bundled import bundled_fights
from phasekeeper.session import Store
from phasekeeper.tui.replay import ReplayScreen
from tests.hero.cast import KESTREL, SLAG, hero
from tests.tui.driver import driving


def replaying(size=(120, 40)):
    fight = hero(KESTREL, SLAG).given(
        "start",
        "attack Slag with Gale roll 9 stun 30 body 8",
        "next",
        "next",
        'dispute 3 "too far"',
        "attack Slag with Gale roll 9 stun 48 body 16",
        "next",
        "set Slag stun 0",
    )
    return driving(fight.store, lambda: ReplayScreen(fight.session), size)


async def test_a_step_shows_the_board_as_it_stood_and_marks_what_changed():
    async with replaying() as tui:
        assert "Not started" in tui.text
        await tui.press("right", "right")
        assert "*32" in tui.text
        assert "too far" not in tui.text


async def test_it_steps_by_turn_and_by_landmark_and_jumps_to_a_number():
    async with replaying() as tui:
        await tui.press("down")
        assert (tui.screen.at, "Turn 2" in tui.text) == (5, True)
        await tui.press("m", "m")
        assert tui.screen.at == 9
        await tui.press("4", "enter")
        assert tui.screen.at == 4


async def test_search_goes_to_the_next_entry_that_says_it():
    async with replaying() as tui:
        await tui.press("/")
        await tui.enter("GALE")
        assert tui.screen.at == 3
        await tui.press("n", "enter")
        assert "Why · entry 7" in tui.text


async def test_the_audit_is_a_key_away():
    async with replaying() as tui:
        await tui.press("a")
        assert "too far" in tui.text


async def test_it_plays_to_the_end_and_stops():
    async with replaying() as tui:
        await tui.press("7", "enter", "+", "+", "+", "space")
        while "replay ▶" in tui.text:
            await tui.pilot.pause(0.1)
        assert tui.screen.at == 9


async def test_the_timeline_and_the_chart_mark_the_dispute_and_the_knockout():
    async with replaying() as tui:
        assert {"?", "×", "│"} <= set(tui.screen.timeline.text.splitlines()[0])
        assert tui.screen.chart.text.splitlines()[1].endswith("×")


@pytest.mark.parametrize("index", range(len(bundled_fights())))
async def test_each_bundled_fight_replays_from_the_home_screen_and_forks(index):
    store = Store(":memory:")
    async with driving(store, size=(80, 24)) as tui:
        await tui.press(*["down"] * index, "r", "end", "left", "f")
        assert tui.screen.session.name.startswith(f"{bundled_fights()[index].title} at ")
        assert "The fight forks here" in tui.text
