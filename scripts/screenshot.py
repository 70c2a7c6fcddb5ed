"""Take the README's picture of the live screen: .venv/bin/python scripts/screenshot.py"""

import asyncio
import re
from pathlib import Path

from phasekeeper.bundled import bundled_fights
from phasekeeper.session import Store
from phasekeeper.tui.app import Phasekeeper
from phasekeeper.tui.live import LiveScreen

PICTURE = Path(__file__).parent.parent / "docs" / "live.svg"
ENTRIES, TYPED = 30, "attack Undertow with Sunlance range 6 roll "


async def take() -> None:
    fight, store = bundled_fights()[0], Store(":memory:")
    session = store.create(fight.title, fight.rules, [fight.roster], options=fight.options, seed=fight.seed)
    lines = (line for line in map(str.strip, fight.script.splitlines()) if line and not line.startswith("#"))
    while session.history.fight.version < ENTRIES or session.state.acting != "Halcyon":
        session.send(next(lines))
    screen = LiveScreen(session)
    async with Phasekeeper(store, lambda: screen).run_test(size=(110, 30)) as pilot:
        await pilot.pause()
        screen.send("levels ocv 2 dcv 1")
        screen.line.put(TYPED)
        await pilot.pause()
        # Without the web font, so that reading the README fetches nothing.
        picture = re.sub(r"@font-face \{.*?\}\s*", "", pilot.app.export_screenshot(), flags=re.DOTALL)
    PICTURE.write_text(picture.replace("<svg ", '<svg xml:space="preserve" ', 1), encoding="utf-8")


asyncio.run(take())
