"""Forecasts on the screens."""

import asyncio

from phasekeeper.session import Store
from phasekeeper.tui.replay import ReplayScreen
from phasekeeper.tui.setup.new_fight import NewFightScreen
from tests.forecast.cast import blaster, duel
from tests.tui.driver import driving, playing

PATIENCE = 120  # seconds


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.05)


async def test_a_forecast_fills_in_and_enter_opens_one_of_its_fights():
    fight = duel("hero5")
    async with playing(fight) as screen:
        await screen.enter("forecast fights 20")
        await until(lambda: "start · 20 fights" in screen.text and "Who wins" in screen.text)
        await screen.press("down", "enter")
        assert isinstance(screen.screen, ReplayScreen)
        assert "unconscious" in screen.screen.session.state["Ash"].conditions
    assert fight.reopen().history.fight.version == 1


async def test_a_long_one_can_be_stopped_and_keeps_what_it_has():
    async with playing(duel("hero5")) as screen:
        await screen.enter("forecast fights 100000")
        await until(lambda: "Who wins" in screen.text)
        await screen.press("x")
        assert "stopped at" in screen.text
        assert "Usual cost to the party" in screen.text


async def test_matchups_tell_the_chosen_cell_in_full():
    async with playing(duel("hero5", {"pd": 80})) as screen:
        await screen.enter("matchups")
        assert "Ash's Bolt hits Bram 62% of the time" in screen.text
        await screen.press("space")
        assert "Bram cannot hurt Ash" in screen.text


async def test_the_new_fight_screen_forecasts_again_as_foes_are_added(tmp_path):
    (path := tmp_path / "duel.toml").write_text(blaster("Ash", "party", pd=20) + blaster("Bram"), encoding="utf-8")
    store = Store(":memory:")
    async with driving(store, lambda: NewFightScreen(store)) as screen:
        setup, forecast = screen.screen, screen.screen.forecast.playing
        setup._doing(lambda: setup.plan.add_files([path]))
        await until(lambda: forecast.result and forecast.result.sides["party"].low > 0.5)
        await screen.press("down", "down", *["plus"] * 7)
        await until(lambda: forecast.result and forecast.result.sides["party"].high < 0.5)
        await screen.press("m")
        assert "Bram ×8" in screen.text
        assert not forecast.is_running


async def test_the_what_if_screen_shows_the_shift():
    fight = duel("hero5", {"dex": 19}).given("start", "attack Bram roll 3 stun 42 body 7")
    async with playing(fight) as screen:
        await screen.enter("forecast fights 20 whatif 3 attack Bram roll 18")
        await until(lambda: "Just after entry 3  party 100% → " in screen.text)
        await screen.press("e")
        assert screen.screen.line.value == "whatif 3 attack Bram roll 18"
