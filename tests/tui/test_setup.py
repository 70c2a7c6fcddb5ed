import pytest
from textual.events import Key

from phasekeeper.rosters.party import survivors
from phasekeeper.session import Store
from phasekeeper.tui.live import LiveScreen
from phasekeeper.tui.setup.plan import Plan
from tests.rosters.samples import TOML, hdc, level, power, saved, sheets
from tests.table import Fight
from tests.tui.driver import driving, playing


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


async def fill(driver, *values):
    """Each value is typed over the cell's own, and None leaves it alone."""
    for value in values:
        if value is not None:
            driver.app.focused.value = value
        await driver.press("tab")


async def test_from_files_to_the_first_phase_with_a_guess_corrected_for_good(folder):
    weapons = [power("HKA", 1, name="[/Axe]"), power("RKA", 1, name="Longbow")]
    path = hdc(folder, "builtIn.Heroic6E.hdt", powers=weapons, skills=[level("SINGLE", name="Keen")])
    saved(folder, "others.toml", TOML)
    async with driving(Store(":memory:"), size=(80, 24)) as driver:
        await driver.press("n", "enter")
        await driver.click("All 2 of these")
        assert "6th Edition" in driver.text
        assert "[x] heroic" in driver.text
        await driver.click("Keen: nothing yet")
        await driver.press("down", "enter")
        assert "✓ Keen: Longbow" in driver.text
        assert ["marlin.corrections.toml" in each.message for each in driver.app._notifications] == [True]
        await driver.press("up", "p", "s")
        assert isinstance(driver.screen, LiveScreen)
        await driver.press("enter")
        state = driver.screen.session.state
    assert (state.rules, state.acting, "heroic" in state.options) == ("hero6", "Zoë D'Arc", True)
    assert (state["Marlin"].sheet.side, len(state.combatants)) == ("party", 4)
    assert sheets(path)[0].levels[0].names == ("Longbow",)


async def test_a_file_with_a_problem_holds_the_start_until_it_is_mended(folder):
    (folder / "deep").mkdir()
    path = saved(folder / "deep", "a.toml", TOML.replace("dex", "dexx"))
    async with driving(store := Store(":memory:")) as driver:
        await driver.press("n", "f")
        await driver.enter(f"'{path}'")
        await driver.press("s")
        assert "line 5" in driver.text
        assert store.fights() == []
        path.write_text(TOML, encoding="utf-8")
        await driver.press("down", "enter", "s")
        assert len(driver.screen.session.state.combatants) == 3


async def test_the_party_is_carried_and_six_foes_are_typed_in(folder):
    earlier = Fight("hero5", TOML).given("set Zoë body 4")
    async with driving(earlier.store) as driver:
        await driver.press("n", "c", "enter", "enter", "n")
        await fill(driver, "Rat", None, "6", "3")
        await driver.press("ctrl+s", "s")
        state = driver.screen.session.state
    assert list(state.combatants) == ["Zoë D'Arc", *(f"Rat {number}" for number in range(1, 7))]
    assert (state["Zoë D'Arc"].body, state["Rat 6"].sheet["str"]) == (4, 3)


async def test_the_form_adds_a_combatant_mid_fight_and_will_not_close_on_a_mistake():
    fight = Fight("hero5", TOML).given("start")
    async with playing(fight) as driver:
        await driver.press("ctrl+n")
        await fill(driver, "Bosun")
        await driver.click("+ Attack")
        await fill(driver, "Pin", "h", "lots")
        await driver.press("ctrl+s")
        assert '"lots" is not damage' in driver.text
        await driver.press("shift+tab")
        await fill(driver, "2d6")
        await driver.press("ctrl+s", "ctrl+s")
    assert str(fight.session.state["Bosun"].sheet.attack("Pin").damage) == "2d6"


async def test_the_form_records_only_what_was_changed_and_asks_before_losing_it():
    fight = Fight("hero5", TOML).given("start")
    async with playing(fight) as driver:
        await driver.press("ctrl+t")
        await fill(driver, None, "30")
        await driver.press("escape")
        assert "Escape again" in driver.text
        await driver.press("ctrl+s")
    assert fight.history.entry(3).step.instruction.text == 'edit "Zoë D\'Arc" str 30'


async def test_a_file_that_is_added_after_the_party_gives_its_sheet_and_takes_the_wounds(folder):
    earlier = Fight("hero5", TOML).given("set Zoë body 4")
    saved(folder, "newer.csv", "name,body\nZoë D'Arc,15\n")
    async with driving(earlier.store) as driver:
        await driver.press("n", "c", "enter", "enter", "f", "enter", "s")
        (zoe,) = driver.screen.session.state.combatants.values()
    assert (zoe.sheet["body"], zoe.body, zoe.sheet.side) == (15, 9, "party")


async def test_the_form_has_the_keys_of_novus_too(folder):
    async with driving(Store(":memory:")) as driver:
        await driver.press("n")
        await driver.click("5th Edition")
        await driver.click("6th Edition")
        await driver.press("n")
        await fill(driver, "Reeve")
        await driver.click("+ Weapon")
        await fill(driver, "Broadsword")
        await driver.press("ctrl+s", "ctrl+s", "s", "ctrl+t")
        await driver.click("Fate")
        await fill(driver, "2")
        await driver.press("ctrl+s")
        reeve = driver.screen.session.state["Reeve"].sheet
    assert (reeve.weapons[0].name, reeve.fate) == ("Broadsword", 2)


async def test_keys_that_arrive_in_a_burst_land_in_the_right_cells():
    fight = Fight("hero5", TOML)
    async with playing(fight) as driver:
        await driver.press("ctrl+n")
        for key in (*"Rat", "tab", *"foes", "enter", "2", "ctrl+s"):
            driver.app.post_message(Key(key, key if len(key) == 1 else None))
        await driver.press()
        await driver.press()
    assert fight.history.entry(2).step.instruction.text == 'add "Rat" side foes count 2'


def test_a_carried_wound_outlasts_reading_a_file_again_and_leaving_it_out(folder):
    earlier = Fight("hero5", '[[combatant]]\nname = "Marlin"\nside = "party"').given("set Marlin stun 5")
    path, plan = saved(folder, "party.csv", "name,rules,dex\nMarlin,hero5,14\n"), Plan("Next")
    plan.add_party(survivors(earlier.session.state, "Earlier"))

    def marlin():
        fighter = plan.checked.state["Marlin"]
        return fighter.stun, fighter["dex"]

    for _ in range(2):
        plan.add_files([path])
        assert marlin() == (5, 14)
    plan.remove(1)
    assert marlin() == (5, 10)


async def test_a_setup_is_thrown_away_only_at_the_second_escape(folder):
    paths = [saved(folder, "a b.toml", TOML), saved(folder, "c.csv", "name\nMarlin\n")]
    async with driving(Store(":memory:")) as driver:
        await driver.press("n", "f")
        await driver.enter(" ".join(f"'{path}'" for path in paths))
        await driver.press("escape")
        assert ("Marlin" in driver.text, "Escape again" in driver.text) == (True, True)
        await driver.press("escape")
        assert "Try a bundled fight" in driver.text


async def test_a_form_that_does_not_fit_says_so(folder):
    async with driving(Store(":memory:"), size=(80, 24)) as driver:
        await driver.press("n", "n")
        assert "↓ more" in driver.text
