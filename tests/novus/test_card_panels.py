"""Pasting cards on the live screen, setting them up, keeping them and learning them."""

from textual import events

from phasekeeper.rosters.novus.kept import catalogue_path, keep, kept
from phasekeeper.rosters.novus.moves import move_from, move_table
from tests.novus.cast import declaring, duel, odds, verifies, wren
from tests.tui.driver import playing

DIP = "Shoulder Dip (3)\nAB: +0 DEF: +0 AP: 2\nEffects: No damage is done. The next attack gets +4.\n"
FALL = "Heavy Fall (0)\nAB: +0 DEF: -3 AP: BMA + 1\nEffects: The attack deals an extra 6 points of Base Damage.\n"
JEER = "Jeer (0)\nAB: +0 DEF: +0 AP: 1\nEffects: No attack is made. The foe loses heart.\n"


async def paste(driver, text):
    driver.app.post_message(events.Paste(text))
    await driver.pilot.pause()
    await driver.pilot.pause()


async def choose(driver, *answers):
    """A number is typed, and anything else is clicked."""
    for answer in answers:
        await (driver.enter(str(answer)) if isinstance(answer, int) else driver.click(answer))


def table(fight, name):
    return move_table(fight.session.state.move(name))


def names_kept():
    return [each.name for each in kept().moves]


async def test_a_pasted_card_is_set_up_from_the_menu_and_kept_for_later_fights():
    fight = duel()
    async with playing(fight, (80, 24)) as driver:
        await driver.press("f5")
        await paste(driver, DIP)
        assert "It will play as: No damage." in driver.text
        await choose(driver, "It changes AB", "The user's", "1 AB", 4, "For the next attack", "Anyone", "On a hit")
        await choose(driver, "Done")
    assert table(fight, "Shoulder Dip")["on_hit"] == ["self ab +4 until next attack"]
    assert table(duel(), "Shoulder Dip") == table(fight, "Shoulder Dip")
    assert verifies(fight)


async def test_a_condition_with_a_save_is_set_up_and_can_be_taken_out_again():
    fight = duel()
    async with playing(fight) as driver:
        await driver.press("f5")
        await paste(driver, JEER)
        await choose(driver, "It gives a condition", "The foe is dazed", "For a round", "by Will", 18, "Nothing")
        await choose(driver, "Done")
        assert table(fight, "Jeer")["on_use"] == ["target dazed for 1 round unless will save 18"]
        await driver.press("enter")
        await choose(driver, "Take out", "Done")
    assert "on_use" not in table(fight, "Jeer")


async def test_a_card_that_was_read_whole_takes_one_key():
    fight = declaring()
    async with playing(fight) as driver:
        await driver.press("f5")
        await paste(driver, FALL)
        await driver.press("k", "enter")
    assert odds(fight, 'Troll as "Heavy Fall"')["effects"] == "Base Damage +6."
    assert (fight.session.state.move("Heavy Fall").is_set_up, names_kept()) == (True, [])


async def test_a_stray_enter_does_not_pass_off_a_sentence_that_was_not_read():
    fight = duel()
    async with playing(fight) as driver:
        await driver.press("f5")
        await paste(driver, DIP)
        await driver.press("enter")
        assert "Nothing is set up for “The next attack gets +4”" in driver.text
        assert fight.session.state.moves == {}
        await driver.press("enter")
    assert fight.session.state.move("Shoulder Dip").is_set_up


async def test_cards_that_are_left_say_so_where_they_are_offered():
    fight = declaring(wren(weapons=[{"name": "Broadsword", "skill": "Swords"}]))
    async with playing(fight, (120, 40)) as driver:
        await driver.press("f5")
        await paste(driver, DIP + FALL + JEER)
        await driver.press("escape", "a")
        assert driver.text.count("not set up") == 3
        await driver.press("escape", "f3")
        assert any("Jeer" in row and "not set up" in row for row in driver.text.splitlines())
        await driver.press("1")
        rows = [row for row in driver.text.splitlines() if "Broadsword (Heavy Fall)" in row]
    assert ["not set up" in row and "%" not in row for row in rows] == [True]
    assert names_kept() == ["Shoulder Dip", "Heavy Fall", "Jeer"]


async def test_pasting_a_card_again_loses_nothing_that_was_set_up():
    text = "No damage is done. The next attack gets +4."
    keep(move_from({"name": "Shoulder Dip", "ap": 3, "effect": text, "on_hit": "self ab +4 for 1 round"}))
    fight = duel()
    async with playing(fight) as driver:
        await driver.press("f5")
        await paste(driver, DIP.replace("+4", "+5"))
        await driver.press("escape")
        assert table(fight, "Shoulder Dip")["ap"] == 3
        await paste(driver, DIP)
        await driver.press("enter")
    assert [table(fight, "Shoulder Dip")[key] for key in ("ap", "on_hit")] == [2, ["self ab +4 for 1 round"]]


async def test_a_card_with_a_mistake_is_shown_for_mending():
    fight = duel()
    async with playing(fight) as driver:
        await driver.press("f5")
        await paste(driver, FALL.replace("BMA + 1", "soon\x1b[31m"))
        await driver.press("ctrl+s")
        assert "Line 2: AP is a number" in driver.text
        assert "\x1b" not in driver.text
    assert fight.session.state.moves == {}


async def test_a_card_that_the_fight_will_not_take_is_still_named_after_the_next_card():
    fight = duel()
    async with playing(fight) as driver:
        await driver.press("f5")
        await paste(driver, DIP.replace("No damage is done.", "Long. " * 328) + FALL)
        await driver.press("escape", "enter")
        assert "The fight has not taken Shoulder Dip" in driver.text
    assert list(fight.session.state.moves) == ["heavy fall"]


async def test_a_move_is_learnt_from_the_list():
    fight = duel(wren(points=4))
    async with playing(fight) as driver:
        await driver.press("f5")
        await paste(driver, DIP)
        await driver.press("enter", "enter", "l")
        assert "4 slots and 4 points left" in driver.text
        await driver.press("1")
    sheet = fight.session.state["Wren"].sheet
    assert (sheet.skill("Swords").has("Shoulder Dip"), sheet.points) == (True, 1)


async def test_it_takes_two_deletes_to_stop_keeping_a_move():
    keep(move_from({"name": "Dip", "ap": 2}))
    async with playing(duel()) as driver:
        await driver.press("f5", "down", "delete")
        assert names_kept() == ["Dip"]
        await driver.press("delete")
    assert names_kept() == []


async def test_a_damaged_catalogue_is_named_and_the_fight_has_the_card_all_the_same():
    fight = duel()
    catalogue_path().parent.mkdir(parents=True)
    catalogue_path().write_text("[[move")
    async with playing(fight) as driver:
        await driver.press("f5")
        await paste(driver, FALL)
        await driver.press("enter")
        assert "not changed until this is mended" in driver.text
    assert (table(fight, "Heavy Fall")["damage"], catalogue_path().read_text()) == (6, "[[move")


async def test_the_form_lists_a_skills_moves_with_the_slots_and_points_that_are_left():
    skills = [{"name": "Swords", "ranks": 6}]
    fight = declaring(wren(training=1, points=9, skills=skills, weapons=[{"name": "Rapier", "skill": "Swords"}]))
    async with playing(fight, (120, 40)) as driver:
        await driver.press("ctrl+t")
        await choose(driver, "Skill Swords", "Moves")
        assert "2 of 2 slots left · 9 of 9 points left" in driver.text
        await choose(driver, "Cut  ", "All Out Attack  ")
        assert "1 of 2 slots left · 4 of 9 points left" in driver.text
        assert "All Out Attack costs 6, with only 4 points left" in driver.text
        await driver.press("ctrl+s", "enter")
        await choose(driver, "Cut  ", "All Out Attack  ")
        await driver.press("ctrl+s", "ctrl+s", "ctrl+s")
    sheet = fight.session.state["Wren"].sheet
    assert (sheet.skill("Swords").moves, sheet.points) == (("All Out Attack",), 3)


async def test_a_card_may_be_pasted_straight_at_the_prompt():
    fight = duel()
    async with playing(fight) as driver:
        await paste(driver, FALL)
        await driver.press("enter", "escape")
        assert driver.screen.line.value == ""
    assert table(fight, "Heavy Fall")["damage"] == 6


async def test_a_card_with_every_figure_and_note_takes_one_line_of_80_columns():
    async with playing(duel(), (80, 24)) as driver:
        await driver.press("f5")
        await paste(driver, "Long Sweep (3)\nAB: -1 DEF: +1 AP: BMA + 1 Rng: +10\nEffects: Something odd.")
        await driver.press("escape")
        assert "AP BMA+1  Rng +10  not set up  kept" in driver.text
