"""Take the README's picture of a seat, with Chromium: .venv/bin/python scripts/seat_picture.py"""

import shutil
from base64 import b64encode
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

from phasekeeper.bundled import bundled_fights
from phasekeeper.seats.desk import Desk
from phasekeeper.session import Session, Store
from phasekeeper.web.server import LOOPBACK, Server, listen

PICTURE = Path(__file__).parent.parent / "docs" / "seat.png"
ENTRIES, SEAT = 30, "Halcyon"
WIDTH, HEIGHT, GAP = 390, 844, 16


def played() -> Session:
    fight = bundled_fights()[0]
    session = Store(":memory:").create(fight.title, fight.rules, [fight.roster], options=fight.options, seed=fight.seed)
    lines = (line for line in map(str.strip, fight.script.splitlines()) if line and not line.startswith("#"))
    while session.history.fight.version < ENTRIES or session.state.acting != SEAT:
        session.send(next(lines))
    return session


def after_tapping(phone: Page, *labels: str) -> str:
    for label in labels:
        phone.get_by_role("button", name=label).first.tap()
        expect(phone.locator("[aria-busy]")).to_have_count(0)
    return f'<img src="data:image/png;base64,{b64encode(phone.screenshot()).decode()}">'


def take(link: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-lcd-text"])
        phone = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, has_touch=True, is_mobile=True)
        phone.goto(link)
        expect(phone.locator("#menu h2")).to_be_visible()
        shots = [after_tapping(phone), after_tapping(phone, "Levels…"), after_tapping(phone, "Back", "Undertow")]
        sheet = browser.new_page(viewport={"width": 3 * (WIDTH + 2) + 2 * GAP, "height": HEIGHT + 2})
        look = (
            f"body {{ margin: 0; display: flex; gap: {GAP}px }} img {{ border: 1px solid #999; border-radius: 14px }}"
        )
        sheet.set_content(f"<style>{look}</style>{''.join(shots)}")
        sheet.screenshot(path=PICTURE, omit_background=True)


session = played()
secret = Desk(session).secrets()[SEAT]
server = Server(session, listen(LOOPBACK, 0), seats=True)
server.start()
try:
    take(server.link(secret))
finally:
    server.stop()
