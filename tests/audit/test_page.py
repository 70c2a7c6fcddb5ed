"""The exported web page, in a real browser at a phone's size."""

import re

import pytest
from playwright.sync_api import expect

from phasekeeper.exports import export_to
from phasekeeper.session import Store
from tests.audit.cast import THREES, started
from tests.players.phone import Phone, chromium

NAME = "<img src=x onerror=alert(1)>'&"
REASON = "</script><script>document.title='taken'</script>"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def opened(browser, fight, folder, entry="", **device):
    export_to(fight.history, folder / "fight.html")
    return Phone(browser, (folder / "fight.html").as_uri() + entry, **device)


@pytest.fixture
def fight():
    fight = started("levels ocv 4", f'attack "Guard 1" roll 16 {THREES}', more=f'[[combatant]]\nname = "{NAME}"\n')
    return fight.given(f'dispute 4 "{REASON}"')


@pytest.fixture
def phone(browser, fight, tmp_path):
    phone = opened(browser, fight, tmp_path, "#e4")
    yield phone
    assert phone.errors == []
    phone.context.close()


def guard(phone):
    return phone["#board .combatant"].filter(has_text="Guard 1")


def test_stepping_shows_each_entry_with_its_board_and_its_sums(browser, fight, tmp_path):
    phone = opened(browser, fight, tmp_path)
    for _ in range(3):
        phone["#forward"].tap()
    phone.sees("Wren attacks Guard 1", "#telling")
    expect(guard(phone)).to_contain_text(re.compile(r"stunned\s+STUN 10"))
    expect(guard(phone).locator(".changed").first).to_have_text("10")
    phone.sees("Knack levels, entry 3", "#reasons")


def test_a_term_leads_to_its_cause_and_back_returns_from_it(phone):
    phone['#reasons a[href="#e3"]'].first.tap()
    phone.sees("Wren sets Knack", "#telling")
    expect(guard(phone)).to_contain_text("STUN 30")
    phone.page.go_back()
    phone.sees("Wren attacks Guard 1", "#telling")


def test_a_reload_keeps_the_place_and_so_does_a_look_at_a_rule(phone):
    phone["#back"].tap()
    phone.page.reload()
    phone.sees("Wren sets Knack", "#telling")
    expect(phone["#telling"]).to_be_in_viewport()
    phone["#reasons .rules a"].first.tap()
    phone.page.reload()
    phone.sees("Wren sets Knack", "#telling")
    phone.page.go_back()
    expect(phone["#reasons"]).to_be_in_viewport()
    phone.sees("Wren sets Knack", "#telling")


def test_the_arrow_keys_step_and_stop_at_the_end(phone):
    phone.sees("Wren attacks Guard 1", "#telling")
    for _ in range(3):
        phone.page.keyboard.press("ArrowRight")
    expect(phone["#telling .number"]).to_have_text("5")
    expect(phone["#forward"]).to_be_disabled()


def test_a_dispute_quotes_what_it_disputes(phone):
    phone["#forward"].tap()
    phone.sees("Wren attacks Guard 1", "#telling")
    phone.sees("Wren attacks Guard 1", "#disputes")


def test_an_amended_entry_tells_first_the_ruling_that_its_board_shows(browser, fight, tmp_path):
    phone = opened(browser, fight.given("amend 3 levels dcv 4"), tmp_path, "#e4")
    expect(phone["#telling"]).to_contain_text(
        re.compile(r": hit\..*first ruling.*\+4 Knack levels.*entry 6.*: miss\.", re.S)
    )
    expect(phone["#telling"]).to_be_in_viewport(ratio=1)
    expect(guard(phone)).to_contain_text("STUN 10")


def test_a_volley_keeps_a_line_for_each_attacker(browser, tmp_path):
    fight = started("dodge").until("Guard 1").given('"Guard 1", "Guard 2": attack Wren rolls 18 18')
    phone = opened(browser, fight, tmp_path, f"#e{fight.history.fight.version}")
    assert [line[:7] for line in phone["#telling .story"].inner_text().splitlines()] == ["Guard 1", "Guard 2"]


def test_it_says_that_a_fight_is_a_fork_even_once_it_is_imported_elsewhere(fight, tmp_path):
    export_to(fight.store.fork("test", "again", 3).history, tmp_path / "again.jsonl")
    export_to(Store(":memory:").import_log(tmp_path / "again.jsonl").history, tmp_path / "again.html", players=True)
    assert "it left another fight after entry 3." in (tmp_path / "again.html").read_text(encoding="utf-8")


def test_the_chart_has_a_line_for_everyone(phone):
    expect(phone["#chart path"]).to_have_count(5)
    phone.sees("Guard 2", "#key")


def test_names_and_reasons_stay_text(phone):
    phone.sees(NAME, "#board")
    phone.sees(REASON, "#disputes")
    assert phone.page.title() == "test"
    expect(phone["img, script"]).to_have_count(1)


def test_it_fetches_nothing_and_suits_a_phone(phone):
    assert len(phone.requests) == 1
    assert phone.faults() == []


def test_with_scripts_off_it_is_still_a_log(browser, fight, tmp_path):
    phone = opened(browser, fight, tmp_path, java_script_enabled=False)
    expect(phone["#e4 summary"]).to_be_visible()
    expect(phone["#stage"]).to_be_hidden()
