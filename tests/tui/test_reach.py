"""On the smallest screen, nothing is out of reach of the keys or of the mouse."""

from tests.hero.cast import ALL_COMBAT, KESTREL, SLAG, hero
from tests.tui.driver import playing

SMALL = (80, 24)
GOONS = '[[combatant]]\nname = "Goon"\ncount = 12\ndex = 9\n'


async def test_a_verb_with_no_panel_is_built_by_mouse_alone():
    fight = hero(KESTREL, GOONS).given("start")
    async with playing(fight, SMALL) as tui:
        await tui.click("more…")
        for words in ("adjust ", '"Goon 12"', "stun ", "-  +", "7  8", "enter go"):
            await tui.click(words)
        assert "more…" in tui.text
    assert fight.show("Goon 12")["stun"] == 13


async def test_what_does_not_fit_on_the_card_or_the_row_is_one_key_away():
    marks = [f'mark Kestrel "{text}"' for text in ("soaked through", "carrying the key")]
    async with playing(hero(KESTREL + ALL_COMBAT, SLAG).given("start", *marks), SMALL) as tui:
        assert "Full Phase left ─" in tui.text
        assert "^O more" in tui.text
        assert "SPD 4" not in tui.text
        await tui.press("ctrl+o")
        assert "carrying the key" in tui.text
        assert "SPD 4" in tui.text


async def test_many_warnings_do_not_hide_the_prompt():
    effects = [f'effect Slag dcv -1 "Hex {number}" until segment' for number in range(5)]
    async with playing(hero(KESTREL, SLAG).given("start", *effects, "next"), SMALL) as tui:
        assert "Slag is up" in tui.screen.hint.text
        assert "4 more warnings" in tui.screen.hint.text
        await tui.click("more warnings")
        assert tui.text.count("! ") == 5


async def test_an_entry_taller_than_the_log_can_be_read_from_its_top():
    fight = hero(KESTREL, SLAG).given("start", f'note "Opening {"and so on " * 45} Closing"', "next")
    async with playing(fight, SMALL) as tui:
        assert "Opening" not in tui.text
        await tui.press("pageup")
        assert "Opening" in tui.text
        await tui.press("pageup", "pageup", "pagedown", "pagedown")
        assert "Slag is up" in tui.screen.board.story.text
        assert "more below" not in tui.text


async def test_a_key_that_the_foot_has_no_room_for_is_clicked_in_help():
    async with playing(hero(KESTREL, SLAG).given("start"), SMALL) as tui:
        await tui.click("F1")
        await tui.click("Replay")
        await tui.pilot.pause()
        assert "2 of 2" in tui.text


async def test_a_groups_row_shows_the_range_of_its_members_figures():
    fight = hero(KESTREL, GOONS).given("start", 'effect "Goon 1" dcv +20')
    async with playing(fight, SMALL) as tui:
        assert "3–23" in tui.screen.board.order.text


async def test_the_end_of_the_fight_is_announced():
    fight = hero(KESTREL + 'side = "heroes"\n', SLAG + 'side = "villains"\n').given("start")
    async with playing(fight, SMALL) as tui:
        assert "still up" not in tui.text
        await tui.enter("set Slag stun -40")
        assert 'Only the side "heroes" is still up' in tui.text


async def test_a_refusal_is_allowed_by_mouse():
    fight = hero(KESTREL + ALL_COMBAT, SLAG).given("start", "levels ocv 4")
    async with playing(fight, SMALL) as tui:
        await tui.enter("levels dcv 4")
        await tui.click("allows")
        await tui.click("enter done")
    assert fight.show("Kestrel")["levels"]["Ace"]["dcv"] == 4


async def test_a_name_that_is_cut_short_keeps_its_number():
    async with playing(hero(KESTREL, GOONS.replace("Goon", "Clockwork Sentinel")).given("start"), SMALL) as tui:
        assert "…×12" in tui.screen.board.order.text
