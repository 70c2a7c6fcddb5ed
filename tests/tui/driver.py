"""Driving the TUI by keys, and reading what it shows."""

from contextlib import asynccontextmanager

from phasekeeper.tui.app import Phasekeeper
from phasekeeper.tui.live import LiveScreen


class Driver:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    @property
    def screen(self):
        return self.app.screen

    @property
    def text(self):
        """Everything on the terminal."""
        return "\n".join(strip.text for strip in self.screen._compositor.render_strips())

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
        await self.pilot.pause()

    async def type(self, text):
        """In one go: a pilot's key press costs far more than a real one."""
        self.app.focused.insert_text_at_cursor(text)
        await self.pilot.pause()

    async def enter(self, *commands):
        for command in commands:
            await self.type(command)
            await self.press("enter")

    async def click(self, words, *, button=1):
        """Click the last place where these words stand."""
        y, row = [(y, row) for y, row in enumerate(self.text.splitlines()) if words in row][-1]
        await self.pilot.click(offset=(row.index(words), y), button=button)
        await self.pilot.pause()


@asynccontextmanager
async def driving(store, first=None, size=(100, 32)):
    async with Phasekeeper(store, first).run_test(size=size) as pilot:
        await pilot.pause()
        yield Driver(pilot)


def playing(fight, size=(100, 32)):
    """The live screen on a `tests.table.Fight`."""
    return driving(fight.store, lambda: LiveScreen(fight.session), size)
