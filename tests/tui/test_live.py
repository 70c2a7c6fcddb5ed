import asyncio

import pytest
from textual.events import Key

from phasekeeper.session import Store
from phasekeeper.tui.live import LiveScreen
from phasekeeper.tui.widgets.menu import Menu
from tests.hero.cast import ALL_COMBAT, KESTREL, SLAG, hero
from tests.tui.driver import driving, playing

GOONS = '[[combatant]]\nname = "Goon"\ncount = 6\ndex = 30\nlevels = [{ name = "Drill", count = 2, cost = 8 }]\n'


def duel():
    return hero(KESTREL + ALL_COMBAT, SLAG)


async def test_a_fight_is_played_to_a_knockout_by_keys_and_dice():
    fight = duel()
    async with playing(fight) as tui:
        await tui.press("enter", "f2", "o", "enter", "f3", "1", "1")
        assert "needs 18" in tui.text
        await tui.enter("12", "6 6 6 6 6 6 6 6")
        assert "Slag takes 36 STUN and 4 BODY" in tui.text
        await tui.press("enter", "ctrl+r")
        assert tui.screen.line.value == "attack Slag with Gale roll "
        await tui.enter("9", "40 10")
        assert "Knocked Out" in tui.text
    assert fight.show("Slag")["stun"] == 50 - 36 + 12 - 28


async def test_a_draft_sent_with_no_dice_has_them_rolled():
    fight = duel().given("start")
    async with playing(fight) as tui:
        await tui.press("f3", "1", "1", "enter")
    assert {throw["by"] for throw in fight.play("why 3")["dice"]} == {"engine"}


async def test_a_refusal_names_the_rule_and_one_key_allows_it():
    fight = duel().given("start", "levels ocv 4")
    async with playing(fight) as tui:
        await tui.enter("levels dcv 4 # oops")
        assert "CSL-ONCE" in tui.text
        assert tui.screen.line.value.startswith("levels dcv 4")
        await tui.press("f9")
        await tui.enter('I "misheard"')
        assert 'The GM lifts CSL-ONCE (I "misheard")' in tui.text
    assert fight.show("Kestrel")["levels"]["Ace"]["dcv"] == 4


async def test_no_key_allows_more_levels_than_there_are():
    async with playing(duel().given("start")) as tui:
        await tui.enter("levels ocv 5")
        await tui.press("f9")
        assert "No permission lifts CSL-COUNT" in tui.text


async def test_an_illegal_use_of_levels_is_barred_with_its_reason_until_the_gm_overrules():
    fight = duel().given("start")
    async with playing(fight) as tui:
        await tui.press("f2", "x")
        assert "CSL-HEROIC" in tui.text
        assert "(no change)" in tui.text
        await tui.press("!", "+", "enter", "f9", "enter")
    assert fight.show("Kestrel")["levels"]["Ace"]["damage"] == 2


async def test_levels_move_by_mouse():
    fight = duel().given("start")
    async with playing(fight) as tui:
        await tui.click("F2")
        await tui.click("[   ·   ]")
        await tui.click("apply")
    assert fight.show("Kestrel")["levels"]["Ace"]["ocv"] == 1


async def test_the_target_of_the_attack_just_rolled_aborts_late():
    fight = duel().given("start", "attack Slag with Gale roll 13 wait")
    async with playing(fight) as tui:
        await tui.press("f4", "1", "1")
        assert "Rolled 13, needed 11: miss" in " ".join(tui.text.replace("│", " ").split())
    assert fight.show("Slag")["dcv"]["ranged"] == 7


async def test_an_abort_takes_levels_with_it():
    fight = hero(KESTREL + ALL_COMBAT, GOONS).given("start")
    async with playing(fight) as tui:
        await tui.press("f4")
        await tui.click("1 Kestrel")
        await tui.press("1", "d", "enter")
    assert fight.show("Kestrel")["dcv"]["hth"] == 7 + 3 + 4


async def test_six_minions_are_one_row_and_take_one_command():
    fight = hero(KESTREL, GOONS).given("start", 'set "Goon 2" stun 0')
    async with playing(fight) as tui:
        assert "Goon 1/6" in tui.text
        await tui.press("f2", "o", "enter", "f3", "1", "1")
        await tui.enter("18 18 18 18 18")
        await tui.press("enter")
    assert fight.show("Goon 6")["levels"]["Drill"]["ocv"] == 2
    assert fight.show("Goon 6")["end"] == 19
    assert fight.play("show")["acting"] == "Kestrel"


async def test_tab_completes_and_up_recalls():
    async with playing(duel().given("start")) as tui:
        await tui.press("a", "t", "tab", "s", "tab", "w", "i", "tab", "g", "tab")
        assert tui.screen.line.value == "attack Slag with Gale "
        await tui.press("escape")
        await tui.enter("move")
        await tui.press("up")
        assert tui.screen.line.value == "move"


async def test_undo_and_redo_have_keys():
    fight = duel().given("start", "levels dcv 4")
    async with playing(fight) as tui:
        await tui.press("ctrl+z")
        assert "[struck]" in tui.text
        assert fight.show("Kestrel")["dcv"]["hth"] == 7
        await tui.press("ctrl+y")
        assert fight.show("Kestrel")["dcv"]["hth"] == 11


async def test_why_follows_a_term_to_the_entry_that_caused_it():
    async with playing(duel().given("start", "levels ocv 2", "attack Slag with Gale roll 18", "next")) as tui:
        await tui.press("f6")
        assert "entry 4" in tui.text
        await tui.click("← entry 3")
        assert "> levels ocv 2" in tui.text
        await tui.press("backspace", "d")
        assert tui.screen.line.value == "dispute 4 "


async def test_help_and_the_palette_offer_the_parsers_verbs():
    async with playing(duel()) as tui:
        titles = {command.title for command in tui.screen.palette()}
        await tui.press("f1", "pagedown")
        await tui.click("attack (a)")
        assert tui.screen.line.value == "attack "
    assert {"attack", "whatif", "Levels panel", "Undo"} <= titles


async def test_a_held_action_is_warned_of_before_it_runs_out():
    async with playing(duel().given("start", "hold", "next")) as tui:
        assert "Kestrel's held action runs out" in tui.text


async def test_why_explains_a_haymaker_that_landed_as_play_passed_on():
    fight = duel().given("start", "attack Slag with Punch as Haymaker roll 3", "next", "next")
    async with playing(fight) as tui:
        await tui.press("f6")
        assert "Kestrel's Haymaker falls on Slag" in tui.text


async def test_awkward_names_are_only_names():
    names = ["[/x]", "鬼武者 [b]", "Esc\\u001b[31m"]
    fight = hero(*(f'[[combatant]]\nname = "{name}"\ndex = {20 - i}\n' for i, name in enumerate(names)))
    async with playing(fight.given("start"), size=(80, 24)) as tui:
        await tui.press("f3", "1", "1", "enter", "f6")
        assert "[/x] attacks 鬼武者 [b]" in tui.text
        await tui.press("escape", "f4", "escape", "f7")
        assert "Esc�[31m" in tui.text
        assert "\x1b" not in tui.text


async def test_two_hundred_combatants_survive_resizing_with_the_actor_in_view():
    fight = hero(*(f'[[combatant]]\nname = "N{number}"\ndex = {300 - number}\n' for number in range(200)))
    async with playing(fight.given("start", *["next"] * 150)) as tui:
        for size in ((80, 24), (20, 6), (120, 40)):
            await tui.pilot.resize_terminal(*size)
            await tui.pilot.pause()
        assert "▶ 150  N150" in tui.text


async def test_a_first_time_gm_is_led_through_a_phase_and_can_resume(tmp_path):
    with Store(tmp_path / "fights.db") as store:
        async with driving(store) as tui:
            await tui.press("enter")
            assert "Guide: Everyone is listed" in tui.text
            await tui.press("enter")
            assert "Press F2" in tui.text
            await tui.press("f2", "o", "enter")
            assert "Now F3" in tui.text
            await tui.press("f3", "1", "1", "3", "enter")
            assert "A hit!" in tui.text
    with Store(tmp_path / "fights.db") as store:
        async with driving(store) as tui:
            await tui.press("enter")
            assert "Enter rolls them" in tui.text
            await tui.press("f10")
            assert "4 entries" in tui.text


async def test_keys_typed_ahead_of_the_screen_go_where_they_were_meant():
    fight = duel()
    async with playing(fight) as tui:
        for key in ("enter", "f2", "o", "enter", "f3", "1", "1", "9", "enter", "enter", "enter", "m", "enter"):
            tui.app.post_message(Key(key, key if len(key) == 1 else None))
        async with asyncio.timeout(60):
            while fight.history.fight.version < 7:
                await tui.pilot.pause()
    typed = [fight.play(f"why {entry}")["command"] for entry in range(2, 8)]
    assert typed == ["start", "levels Ace ocv 4", "attack Slag with Gale roll 9", "damage", "next", "m"]


async def test_a_panels_command_is_not_sent_if_another_terminal_has_played_meanwhile():
    fight = duel().given("start")
    async with playing(fight) as tui:
        await tui.press("f2", "o")
        assert fight.store.open("test").send("next").ok
        await tui.press("enter")
        assert "Another terminal has played" in tui.text
        assert (fight.history.fight.version, tui.screen.line.value.startswith("levels")) == (3, True)


@pytest.mark.parametrize("key", ["f2", "f4", "f5"])
async def test_a_panel_says_so_when_everyone_has_left(key):
    async with playing(duel().given("start", "leave Slag", "leave Kestrel")) as tui:
        await tui.press(key)
        assert "Nobody is here. Ctrl+N" in tui.text


async def test_undo_by_key_keeps_what_is_half_typed():
    async with playing(fight := duel().given("start", "move")) as tui:
        await tui.type("attack Sl")
        await tui.press("ctrl+z")
        assert (fight.history.fight.tip, tui.screen.line.value) == (2, "attack Sl")


async def test_a_panel_that_is_dismissed_twice_closes_once():
    async with playing(duel().given("start")) as tui:
        await tui.press("f1")
        panel = tui.screen
        panel.dismiss(None)
        panel.dismiss(None)
        await tui.pilot.pause()
        assert isinstance(tui.screen, LiveScreen)


async def test_paging_through_a_menu_takes_the_cursor_along():
    async with playing(duel().given("start"), size=(80, 24)) as tui:
        await tui.press("f1", "pagedown", "pagedown")
        assert "▶" in tui.screen.query_one(Menu).text
