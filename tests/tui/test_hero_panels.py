from tests.hero.cast import ALL_COMBAT, KESTREL, SLAG, hero
from tests.tui.driver import playing

GOONS = '[[combatant]]\nname = "Goon"\ncount = 3\ndex = 9\n'


async def test_a_maneuver_brings_an_attack_that_it_can_be_made_with():
    async with playing(hero(KESTREL, SLAG).given("start"), (120, 40)) as tui:
        await tui.press("f3", "1", "m")
        await tui.click("Grab      ")
        await tui.press("enter")
        assert tui.screen.line.value == "attack Slag with Punch as Grab roll "


async def test_a_maneuver_at_speed_asks_for_the_velocity():
    async with playing(hero(KESTREL, SLAG).given("start"), (120, 40)) as tui:
        await tui.press("f3", "1", "m")
        await tui.click("Move By")
        await tui.enter("10")
        await tui.press("enter")
        assert tui.screen.line.value == 'attack Slag with Punch as "Move By" velocity 10 roll '


async def test_two_targets_make_a_sweep_which_repeats_with_a_roll_each():
    async with playing(hero(KESTREL, SLAG, GOONS).given("start")) as tui:
        await tui.press("f3", "1", "t", "2", "2")
        draft = 'attack Slag, "Goon 1" with Punch as Sweep rolls '
        assert tui.screen.line.value == draft
        await tui.enter("18 18")
        await tui.press("ctrl+r")
        assert tui.screen.line.value == draft


async def test_a_volley_says_how_many_rolls_it_wants():
    async with playing(hero(SLAG, GOONS).given("start", "next")) as tui:
        await tui.press("f3", "1", "1", "9")
        assert "takes 3 totals, not 1" in tui.text


async def test_a_dive_for_cover_waits_for_the_tables_dice():
    fight = hero(KESTREL, SLAG).given("start")
    async with playing(fight) as tui:
        await tui.press("f4", "1")
        await tui.click("Dive For Cover")
        await tui.press("2", "enter")
        assert tui.screen.line.value.endswith("abort dive 2 roll ")
        await tui.enter("5")
    assert [throw["by"] for throw in fight.play("why 3")["dice"]] == ["table"]


async def test_sixth_edition_levels_go_by_their_own_names():
    roster = '[[combatant]]\nname = "Wren"\nlevels = [{ name = "Ace", count = 2, cost = 10 }]\n'
    async with playing(hero(roster, rules="hero6").given("start")) as tui:
        await tui.press("f2")
        assert "OMCV" in tui.text
        assert "OECV" not in tui.text


async def test_an_area_takes_in_a_whole_group_with_one_key():
    bomber = KESTREL.replace('defense = "ed"', 'advantages = ["area"]')
    fight = hero(bomber, GOONS).given("start")
    async with playing(fight) as tui:
        await tui.press("f3", "1", "1")
        await tui.enter("9", "12 2")
    assert [fight.show(f"Goon {number}")["stun"] for number in (1, 2, 3)] == [10, 10, 10]


async def test_advice_applies_a_split_to_the_whole_group():
    fight = hero(SLAG, GOONS + ALL_COMBAT).given("start", "next")
    async with playing(fight) as tui:
        await tui.press("f5", "enter")
    first, last = (fight.show(name)["levels"]["Ace"] for name in ("Goon 1", "Goon 3"))
    assert first == last
    assert sum(last.values()) == 4


async def test_a_volley_never_takes_in_a_namesake_from_outside_the_group():
    chief = '[[combatant]]\nname = "Goon Chief"\ndex = 5\n'
    async with playing(hero(SLAG, GOONS, chief).given("start", "next")) as tui:
        await tui.press("f3", "1", "1")
        assert tui.screen.line.value == '"Goon 1-3": attack Slag with Punch rolls '
