import asyncio
from contextlib import asynccontextmanager

import pytest

from phasekeeper.session import Store
from phasekeeper.store.database import StoreFailure
from phasekeeper.tui.players.watch import OUT_OF_TOUCH, PlayersApp
from phasekeeper.tui.why import WhyPanel
from tests.players.scene import BRUTE, PARTY, SECRETS, ambush
from tests.tui.driver import Driver

HIT = "attack Slag with Gale roll 9 dice 4 4 4 4 4 4 4 4"


@pytest.fixture
def history(tmp_path):
    """Opens the fight as a second terminal would."""
    readers = []

    def opened():
        readers.append(Store(tmp_path / "fights.db", read_only=True))
        return readers[-1].open("test").history

    yield opened
    for reader in readers:
        reader.close()


@asynccontextmanager
async def watching(history, size=(100, 32)):
    async with PlayersApp(history).run_test(size=size) as pilot:
        await pilot.pause()
        yield Driver(pilot)


async def until(screen, words, *, shown=True):
    async with asyncio.timeout(20):
        while (words in screen.text) != shown:
            await screen.pilot.pause(0.02)


def leaks(screen):
    return [secret for secret in SECRETS if secret in screen.text]


async def test_it_follows_a_fight_played_elsewhere(store, history):
    fight = ambush(store=store).given("start", "next")
    async with watching(history()) as screen:
        assert "Kestrel is up" in screen.text
        fight.play(HIT)
        await until(screen, "Kestrel attacks Slag")
        assert not leaks(screen)
        fight.play("hide Slag")
        await until(screen, "Slag", shown=False)


async def test_why_explains_the_last_action_and_steps_only_through_what_the_players_know(store, history):
    ambush(store=store).given("start", "move", 'note "xyzzy"', "next", HIT, "next")
    async with watching(history()) as screen:
        await screen.press("enter")
        assert "Why · entry 6" in screen.text
        assert "from DEX 21" in screen.text
        for number in (5, 2):
            assert not leaks(screen)
            await screen.press("left")
            assert f"Why · entry {number}" in screen.text
        await screen.press("d", "w", "a")
        assert isinstance(screen.screen, WhyPanel)


async def test_an_open_explanation_closes_when_someone_in_it_is_hidden(store, history):
    fight = ambush(store=store).given("start", "next", HIT)
    async with watching(history()) as screen:
        await screen.click("Kestrel attacks")
        assert "Why · entry 4" in screen.text
        fight.play("hide Slag")
        await until(screen, "Slag", shown=False)


async def test_arrows_show_each_card_and_a_foes_has_no_numbers(store, history):
    ambush(store=store).given("start", "next")
    async with watching(history(), size=(80, 24)) as screen:
        assert "Ace ×4" in screen.text
        await screen.press("down")
        assert "Slag · unhurt" in screen.text
        assert not leaks(screen)


async def test_it_has_no_palette_and_takes_no_pictures(store, history, tmp_path, monkeypatch):
    ambush(store=store)
    async with watching(history()) as screen:
        taken = []
        monkeypatch.setattr(screen.app, "deliver_screenshot", lambda *words: taken.append(words))
        watch = screen.screen
        await screen.press("ctrl+p", "f1", "f2", "f7", "f10", "escape")
        assert not await screen.app.run_action("screenshot")
        assert (screen.screen, taken) == (watch, [])
        await screen.press("t")
        assert screen.app.theme == "textual-light"


async def test_it_outlasts_a_store_that_fails_and_does_not_repeat_its_complaint(store, history, monkeypatch):
    def fail():
        raise StoreFailure("The store /home/gm/secrets.db cannot be used.")

    fight = ambush(store=store)
    async with watching(followed := history()) as screen:
        monkeypatch.setattr(followed, "refresh", fail)
        await until(screen, OUT_OF_TOUCH)
        assert "secrets" not in screen.text
        monkeypatch.undo()
        fight.play("start")
        await until(screen, "The fight begins.")
        assert OUT_OF_TOUCH not in screen.text


async def test_a_name_that_looks_like_markup_is_only_a_name(store, history):
    ambush(PARTY, BRUTE.replace("Slag", "[/x] 鬼"), store=store).given("start")
    async with watching(history()) as screen:
        await screen.press("down")
        assert "[/x] 鬼 · unhurt" in screen.text
