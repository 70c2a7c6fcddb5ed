"""The players' page in headless Chromium, worked by touch. The browser can reach nothing but loopback."""

import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
FLAGS = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
PATIENCE_MS = 60_000

expect.set_options(timeout=PATIENCE_MS)

# What is too small to read or to hit, or spills over the side.
FAULTS = """() => {
  const all = [...document.body.querySelectorAll("*")];
  const shown = all.filter((each) => each.checkVisibility({ visibilityProperty: true }));
  const hasText = (each) => [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  const box = (each) => each.getBoundingClientRect();
  const small = shown.filter((each) => hasText(each) && parseFloat(getComputedStyle(each).fontSize) < 16);
  const targets = shown.filter((each) => each.matches("a, button, summary, input"));
  const narrow = targets.filter((each) => Math.min(box(each).width, box(each).height) < 43.9);
  const spilt = shown.filter((each) => box(each).right > screen.width + 1 && !each.closest(".wide"));
  return [...small, ...narrow, ...spilt].map((each) => each.outerHTML.slice(0, 120));
}"""


@contextmanager
def chromium():
    if CHROMIUM is None:
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS) as browser:
        yield browser


class Phone:
    def __init__(self, browser, url, **device):
        self.context = browser.new_context(**(PHONE | device))
        self.page = self.context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.taps, self.requests, self.errors = 0, [], []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.goto(url)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def button(self, label, group=None):
        within = self.page.get_by_role("group", name=group) if group else self.page
        return within.get_by_role("button", name=re.compile(f"^{re.escape(label)}( |$)")).first

    def tap(self, *labels, group=None):
        for label in labels:
            self.touch(self.button(label, group))

    def touch(self, button):
        """On a busy machine the page may be out of touch for a moment. Then it says so, and a player taps again."""
        for _ in range(5):
            self.settle()
            button.tap()
            if "Nothing can be sent" not in self["#notice p"].text_content():
                break
            self["#dismiss"].tap()
        self.taps += 1
        self.settle()

    def settle(self):
        expect(self["[aria-busy], .adrift"]).to_have_count(0)

    def catch_up(self, table):
        """Wait until all that has been stored is on the page, and in its menu."""
        version = table.version
        expect(self["#head"]).to_have_text(table.fight.history.head)
        expect(self[f'#menu:not([data-after="{version}"])']).to_have_count(0)
        self.settle()
        return self

    def unfold(self, words):
        self["summary:visible"].filter(has_text=words).first.tap()

    def sees(self, words, where="body"):
        expect(self[where]).to_contain_text(words, use_inner_text=where == "body")

    def faults(self):
        return self.page.evaluate(FAULTS)
