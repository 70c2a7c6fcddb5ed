"""The library, crowds and the home screen, by keys."""

import shlex

import pytest
from textual.binding import Binding

from phasekeeper.exports import export_to
from phasekeeper.rosters.library import library
from phasekeeper.session import Store
from phasekeeper.tui.fight_screen import FightScreen
from phasekeeper.tui.live import LiveScreen
from phasekeeper.tui.replay import ReplayScreen
from phasekeeper.tui.setup.picker import _dropped
from tests.table import Fight, character
from tests.tui.driver import driving, playing

SMALL = (80, 24)
HEROES = [character(name, side="party", dex=9, stun=30) for name in ("Ana", "Bo", "Cy")]


def ambush():
    return Fight("hero5", *HEROES).given("bring 6 Agent", "start")


def attacks(fight):
    return [each.targets[0] for each in fight.history.entry(fight.history.fight.version).step.instruction.commands]


async def finished(tui):
    await tui.app.workers.wait_for_complete()
    await tui.pilot.pause()


async def test_six_stock_agents_join_a_new_fight_in_five_keys_and_hold_their_fire():
    async with driving(store := Store(":memory:")) as tui:
        await tui.press("n", "l", "6", "a", "g")
        assert "Blaster" in tui.text
        await tui.press("enter", "s")
    state = store.open("Fight").state
    assert (len(state.combatants), "hold-fire" in state.options) == (6, True)


async def test_someone_from_the_library_joins_a_fight_that_is_under_way():
    fight = ambush()
    async with playing(fight) as tui:
        await tui.press("ctrl+f", "2", "t", "h", "enter")
    assert {"Thug 1", "Thug 2"} <= fight.session.state.combatants.keys()


async def test_someone_who_is_typed_in_is_kept_from_the_form():
    async with driving(Store(":memory:")) as tui:
        await tui.press("n", "n")
        await tui.type("Vex")
        await tui.press("ctrl+k")
        assert "saved in the library" in tui.text
    assert [each.name for each in library().kept if not each.is_stock] == ["Vex"]


@pytest.mark.parametrize(
    ("keys", "targets"),
    [
        (["4", "1"], ["Ana", "Ana", "Bo", "Bo", "Cy", "Cy"]),
        (["1", "s", "1", "s", "3", "1"], ["Ana", "Ana", "Ana", "Ana", "Cy", "Cy"]),
    ],
)
async def test_a_group_shares_out_its_targets(keys, targets):
    fight = Fight("hero5", *(character(n, side="party", dex=d) for n, d in (("Ana", 9), ("Bo", 8), ("Cy", 7))))
    fight.given("bring 6 Agent", "start")
    async with playing(fight) as tui:
        await tui.press("f3", *keys, "enter")
        assert "In all" in tui.text
    assert attacks(fight) == targets


async def test_a_burst_has_a_key():
    async with playing(Fight("hero5", *HEROES).given("bring Heavy", "start")) as tui:
        await tui.press("f3", "1", "b")
        await tui.enter("2")
        await tui.press("1")
        assert "shots 2" in tui.screen.line.value


async def test_enter_warns_once_before_it_passes_an_unused_phase():
    fight = Fight("hero5", character("Ana", dex=20), character("Bo")).given("start")
    async with playing(fight) as tui:
        await tui.press("enter")
        assert ("Ana has not acted" in tui.text, fight.session.state.acting) == (True, "Ana")
        await tui.press("enter")
        assert fight.session.state.acting == "Bo"


async def test_the_log_keeps_only_the_last_of_the_passes_that_say_nothing():
    fight = Fight("hero5", *(character(name, dex=30 - n) for n, name in enumerate("ABCD"))).given(
        "start", *["next"] * 3
    )
    async with playing(fight) as tui:
        assert [name for name in "BCD" if f"{name} is up" in tui.screen.board.story.text] == ["D"]


async def test_sides_have_shapes_and_no_condition_is_cut():
    fight = ambush().given("set Ana stun 0", "mark Bo stunned", "mark Bo prone", 'effect "Agent 2" dcv +3')
    async with playing(fight, SMALL) as tui:
        order = tui.screen.board.order.text
    assert all(words in order for words in ("◆Ana", "△Agent", "unconscious", "5–8"))
    assert "…" not in order


async def test_conditions_that_do_not_fit_take_a_spare_line():
    async with playing(ambush().given('mark Bo "covered in glue"', "mark Bo prone"), SMALL) as tui:
        assert "covered in glue, prone" in tui.screen.board.order.text


async def test_arrows_on_an_empty_line_choose_a_card_and_otherwise_move_in_it():
    async with playing(ambush()) as tui:
        first = tui.screen.board.selected
        await tui.press("right")
        assert (second := tui.screen.board.selected) != first
        await tui.press("n", "left")
        assert (tui.screen.board.selected, tui.screen.line.cursor_position) == (second, 0)


@pytest.mark.parametrize("screen", [LiveScreen, ReplayScreen])
def test_every_action_has_a_key_that_any_terminal_sends(screen):
    unsent = {"shift+up", "shift+down", "ctrl+up", "ctrl+down", "home", "end", "f11", "f12"}
    bindings = [each for each in (*screen.BINDINGS, *FightScreen.BINDINGS) if isinstance(each, Binding)]
    assert [each.key for each in bindings if each.description and each.key.split(",")[0] in unsent] == []


async def test_the_chart_marks_each_fall_and_folds_a_group():
    fight = ambush().given("next", "set Agent 1-2 stun -30", *["next"] * 9, "set Ana stun 0", "next")
    async with driving(fight.store, lambda: ReplayScreen(fight.session), SMALL) as tui:
        await finished(tui)
        await tui.press("c", "greater_than_sign")
        rows = {row.split()[0]: row for row in tui.screen.chart.text.splitlines()}
    assert ("×" in rows["Ana"], "×" in rows["Bo"]) == (True, False)
    assert rows["Agent"].split()[1:3] == ["4", "up"]


async def test_a_fight_is_found_renamed_archived_and_restored_from_home():
    store = ambush().store
    store.fork("test", "other", 1)
    async with driving(store) as tui:
        await tui.press("slash", "t", "e", "s", "enter", "e")
        await tui.enter("Docks")
        await tui.press("escape", "slash", "d", "o", "enter", "x")
        assert [each.name for each in store.fights()] == ["other"]
        await tui.press("x")
    assert sorted(each.name for each in store.fights()) == ["Docks", "other"]


async def test_showing_the_archive_goes_to_it():
    async with driving(store := ambush().store, size=SMALL) as tui:
        await tui.press("x", "a", "x")
    assert [each.name for each in store.fights()] == ["test"]


async def test_a_log_is_imported_and_verified_from_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    export_to(ambush().history, tmp_path / "docks.jsonl")
    async with driving(Store(tmp_path / "fights.db")) as tui:
        await tui.press("i", "enter")
        await finished(tui)
        assert "It verifies" in tui.text
        await tui.press("enter", "v", "enter")
        await finished(tui)
        assert "Sound" in tui.text


async def test_the_picker_says_who_is_in_each_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.toml").write_text(character("Vex the Elder"))
    async with driving(Store(":memory:")) as tui:
        await tui.press("n", "f")
        await finished(tui)
        assert "a.toml  Vex the Elder" in tui.text


@pytest.mark.parametrize(
    "written", [shlex.quote, '"{}"'.format, lambda path: "".join(f"\\{c}" if c in " ('&)" else c for c in path)]
)
def test_dropped_paths_are_read_as_each_terminal_writes_them(tmp_path, written):
    paths = (tmp_path / "Ann's (new) & old.hdc", tmp_path / "back\\slash.hdc")
    for path in paths:
        path.touch()
    assert _dropped(written(str(paths[0])) + " ") == paths[:1]
    assert _dropped(f'"{paths[0]}" {paths[1]}') == paths
