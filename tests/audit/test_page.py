"""The exported web page, in a real browser at a phone's width."""

import html
import json
import re
import shutil
import subprocess

import pytest

from phasekeeper.exports import export_to
from tests.audit.cast import THREES, started

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
NAME = "<img src=x onerror=alert(1)>'&"
REASON = "</script><script>document.title='taken'</script>"

# The page allows no script but its own, so it is worked from a frame around it.
HARNESS = """<iframe src="fight.html" width="360" height="640"></iframe><pre></pre><script>
onload = () => {
  const page = frames[0].document, get = (id) => page.getElementById(id), seen = {};
  const stage = () => Object.fromEntries(["telling", "board", "reasons"].map((id) => [id, get(id).innerText]));
  const slide = (to) => { get("slider").value = to; get("slider").dispatchEvent(new Event("input")); };
  for (let count = 0; count < 3; count++) get("forward").click();
  seen.attack = stage();
  get("reasons").querySelector('a[href="#e3"]').click();
  seen.cause = stage();
  page.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft", bubbles: true }));
  seen.earlier = stage();
  slide(99);
  Object.assign(seen, {
    last: stage(), stopped: get("forward").disabled, disputes: get("disputes").innerText, key: get("key").innerText,
    lines: get("chart").querySelectorAll("path").length, title: page.title,
    alive: page.querySelectorAll("img, script").length,
    fetched: frames[0].performance.getEntriesByType("resource").length,
    spills: page.documentElement.scrollWidth > page.documentElement.clientWidth,
  });
  document.querySelector("pre").textContent = JSON.stringify(seen);
};
</script>"""


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    if BROWSER is None:
        pytest.skip("needs Chromium")
    folder = tmp_path_factory.mktemp("page")
    fight = started("levels ocv 4", f'attack "Guard 1" roll 16 {THREES}', more=f'[[combatant]]\nname = "{NAME}"\n')
    export_to(fight.given(f'dispute 4 "{REASON}"').history, folder / "fight.html")
    (folder / "harness.html").write_text(HARNESS)
    flags = "--headless --no-sandbox --disable-gpu --allow-file-access-from-files --disable-background-networking"
    offline = "--host-resolver-rules=MAP * ~NOTFOUND"
    command = [BROWSER, *flags.split(), offline, f"--user-data-dir={folder / 'profile'}", "--dump-dom"]
    dom = subprocess.run([*command, (folder / "harness.html").as_uri()], capture_output=True, check=True, timeout=120)
    return json.loads(html.unescape(re.search("<pre>(.*?)</pre>", dom.stdout.decode(), re.DOTALL)[1]))


def test_stepping_shows_each_entry_with_its_board_and_its_sums(seen):
    assert seen["attack"]["telling"].startswith("4 Wren attacks Guard 1")
    assert re.search(r"Guard 1\s+stunned\s+10\s", seen["attack"]["board"])
    assert "Knack levels (entry 3)" in seen["attack"]["reasons"]


def test_a_term_leads_to_its_cause_and_the_board_goes_back_with_it(seen):
    assert seen["cause"]["telling"].startswith("3 Wren sets Knack")
    assert re.search(r"Guard 1\s+30\s", seen["cause"]["board"])


def test_the_arrow_keys_step_and_the_slider_stops_at_the_end(seen):
    assert seen["earlier"]["telling"].startswith("2 ")
    assert (seen["last"]["telling"][:2], seen["stopped"]) == ("5 ", True)


def test_the_chart_has_a_line_for_everyone(seen):
    assert (seen["lines"], "Guard 2" in seen["key"]) == (5, True)


def test_names_and_reasons_stay_text(seen):
    assert NAME in seen["last"]["board"]
    assert REASON in seen["disputes"]
    assert (seen["title"], seen["alive"]) == ("test", 1)


def test_it_fetches_nothing_and_fits_a_phone(seen):
    assert (seen["fetched"], seen["spills"]) == (0, False)
