from phasekeeper.tui.live import LiveScreen
from tests.novus.cast import SPELLS, clash, declaring, duel, move, next_round, novus, rats, swarm, troll, trying, wren
from tests.table import character
from tests.tui.driver import driving, playing


def last_command(fight):
    return fight.play(f"why {fight.history.fight.version}")["command"]


async def test_a_routine_attack_takes_six_keys_besides_the_dice():
    fight = declaring()
    async with playing(fight, (80, 24)) as driver:
        await driver.press("f3", "1", "1", "enter")
        assert last_command(fight) == "declare attack Troll with Broadsword"
        await driver.type("7 6")
        await driver.press("enter", "enter")
    assert (fight.show("Troll")["hp"], fight.show("Troll")["acting"]) == (47, "Troll")


async def test_the_panel_shows_costs_and_why_the_other_moves_cannot_be_used():
    async with playing(declaring(wren(weapons=[{"name": "Dagger", "skill": "Knives"}])), (120, 40)) as driver:
        await driver.press("f3", "1")
        assert "3 AP" in driver.text
        assert "Wren has not bought Cut for Knives" in driver.text
        assert "●●●  ○○" in driver.text


async def test_actions_add_up_by_mouse_and_backspace_takes_one_back():
    fight = declaring()
    async with playing(fight, (120, 40)) as driver:
        await driver.press("f3")
        for words in ("Basic Dodge", "Run  ", "Run  "):
            await driver.click(words)
        await driver.press("backspace")
        await driver.click("Done")
    assert last_command(fight) == "declare dodge, run 1"


async def test_a_range_a_modifier_and_a_called_shot_go_into_the_command():
    fight = declaring(wren(weapons=[{"name": "Long Bow", "skill": "Bows"}]))
    async with playing(fight) as driver:
        await driver.press("f3", "r")
        await driver.enter("80")
        await driver.press("m")
        await driver.enter("-2 thick fog")
        await driver.press("c", "1", "1", "enter")
    assert fight.play("odds")["ab"] == 8 - 4 - 2 - 8


async def test_the_last_declaration_is_repeated_in_two_keys_with_its_reload():
    fight = next_round(clash('attack Troll with "Long Bow"').given("resolve total 9")).given("next")
    async with playing(fight) as driver:
        await driver.press("f3", "a")
    assert fight.show("Wren")["committed"] == 5


async def test_minions_declare_and_roll_together():
    fight = swarm()
    async with playing(fight) as driver:
        await driver.press("f3", "1", "1", "enter")
        await driver.enter("declare nothing")
        await driver.press("enter")
        await driver.enter("15 9 17")
        await driver.press("enter")
    assert (fight.show("Wren")["hp"], fight.show("Wren")["round"]) == (44, 2)


async def test_a_leader_whose_name_fits_the_pattern_is_not_swept_along():
    fight = novus(wren(), rats(), character("Rat King")).given(
        "*: initiative total 9", "set Rat King initiative 15", "start"
    )
    async with playing(fight) as driver:
        await driver.press("f3", "1", "1", "enter")
    assert [who for who, each in fight.session.state.combatants.items() if each.declared] == ["Rat 1", "Rat 2", "Rat 3"]


async def test_a_wide_hit_opens_the_boons_until_the_points_are_spent():
    fight = clash("attack Troll")
    async with playing(fight, (80, 24)) as driver:
        await driver.enter("total 45")
        assert "3 Boon Points" in driver.text
        assert "Deals 3 more, leaving 22 HP." in driver.text
        await driver.click("Troll's DEF 15 → 12")
        await driver.press("plus")
        await driver.click("Troll bleeds 2 a round")
    assert (fight.show("Troll")["conditions"], fight.show("Troll")["bleeding"]) == (["prone", "bleeding"], 2)


async def test_a_wide_miss_offers_the_snags():
    fight = clash("attack Troll")
    async with playing(fight) as driver:
        await driver.enter("1 1 5 4")
        await driver.click("All of Wren's actions go from +0 to -1")
    assert fight.show("Wren")["conditions"] == ["strained"]


async def test_a_fallen_target_brings_up_the_other_foes():
    fight = swarm().given("rat*: declare nothing", "declare attack Rat 1")
    async with playing(fight) as driver:
        await driver.enter("set Rat 1 hp 0")
        await driver.press("2")
        await driver.enter("5 5")
    assert fight.show("Rat 3")["hp"] < 0


async def test_a_dodge_after_the_roll_goes_in_late():
    fight = clash("attack Troll").given("resolve total 16")
    async with playing(fight) as driver:
        await driver.press("f4", "1")
    assert fight.show("Troll")["hp"] == 60


async def test_a_name_that_looks_like_markup_is_only_a_name():
    fight = novus(wren(), character("[/x]")).given("*: initiative total 9", "start", "next")
    async with playing(fight) as driver:
        await driver.press("f3", "1")
        assert "attacks [/x]" in driver.text


async def test_a_panel_that_has_nothing_to_offer_says_why():
    async with playing(duel()) as driver:
        await driver.press("f2")
        assert "follow an attack" in driver.text


async def test_the_guide_leads_through_a_first_declaration_and_roll():
    fight = declaring()
    async with driving(fight.store, lambda: LiveScreen(fight.session, guided=True)) as driver:
        assert "Press F3" in driver.text
        await driver.press("f3", "1", "1", "enter")
        assert "Roll 2d10" in driver.text


def pack():
    """Four Rats are to declare, against three of the party. Like them, the Troll has no side."""
    friends = (character(name, side="party") for name in ("Moth", "Lark"))
    fight = novus(wren(), *friends, rats(count=4), troll())
    return fight.given(
        *(f"{who}: initiative total 20" for who in ("Wren", "Moth", "Lark", "Troll")), "Rat 1: i 3 4", "start"
    )


def targets(fight):
    return [fight.session.state[f"Rat {number}"].plan[0].action.target for number in (1, 2, 3, 4)]


async def test_a_group_is_shared_out_among_all_its_foes():
    fight = pack()
    async with playing(fight, (80, 24)) as driver:
        await driver.press("f3", "4", "1", "enter")
    assert targets(fight) == ["Wren", "Wren", "Moth", "Lark"]


async def test_a_group_is_shared_out_among_those_who_are_ticked():
    fight = pack()
    async with playing(fight, (80, 24)) as driver:
        await driver.press("f3", "down", "s", "3", "1", "enter")
    assert targets(fight) == ["Moth", "Moth", "Lark", "Lark"]


async def test_the_panel_fights_defensively_and_splits_an_attack():
    fight = declaring(wren(weapons=[{"name": "Broadsword", "skill": "Swords"}]))
    async with playing(fight, (120, 40)) as driver:
        await driver.press("f3", "d")
        await driver.enter("2")
        await driver.press("1", "1")
        await driver.click("HP  60")
        await driver.press("1", "enter")
    assert (fight.show("Wren")["def"], fight.play("odds")["ab"]) == (18 + 2, (10 - 2) // 2 - 2)


async def test_a_move_that_is_no_attack_is_aimed_from_the_panel():
    jeer = move("Jeer", does="other", ap=1, on_use=["target dazed for 1 round"])
    fight = declaring(wren(weapons=[]), None, jeer)
    async with playing(fight, (120, 40)) as driver:
        await driver.press("f3", "1")
        await driver.click("foe dazed")
        await driver.press("enter", "enter")
    assert fight.show("Troll")["conditions"] == ["dazed"]


async def test_a_caster_with_no_weapon_is_offered_a_spell_first_and_told_of_a_save():
    fight = declaring(wren(weapons=[], casting=10, sp=9, spells=SPELLS))
    async with playing(fight, (120, 40)) as driver:
        await driver.press("f3", "1")
        assert "no damage  foe fleeing  unless saved (55%)" in driver.text
        await driver.press("1", "enter")
    assert last_command(fight) == 'declare cast "Arcane Bolt" at Troll'


async def test_standing_up_comes_first_for_someone_who_is_prone():
    fight = declaring().given("mark Wren prone")
    async with playing(fight, (80, 24)) as driver:
        await driver.press("f3", "1", "enter")
    assert last_command(fight) == "declare stand"


async def test_again_asks_before_it_goes_on_at_someone_who_is_down():
    fight = next_round(swarm().given("rat*: declare nothing", "declare attack Rat 1", "resolve total 20"))
    fight.given("Rat 2-3: declare nothing")
    async with playing(fight) as driver:
        await driver.press("f3", "a")
        assert "Rat 1 is down" in driver.text
        await driver.press("a")
    assert last_command(fight) == 'declare attack "Rat 1" with Broadsword'


async def test_a_foe_is_listed_with_the_def_that_this_attacker_would_meet():
    fight = trying(on_hit=["target def -3 until next attack against this foe"]).given("resolve total 15")
    async with playing(next_round(fight).given("declare nothing")) as driver:
        await driver.press("f3")
        assert "DEF 12  AR  5" in driver.text


async def test_a_second_block_is_not_offered_since_only_one_is_rolled():
    async with playing(declaring(None, None, move("Parry", ap=2, does="block")), (120, 40)) as driver:
        await driver.press("f3")
        assert "Parry  " in driver.text
        await driver.click("Basic Block")
        assert "Parry  " not in driver.text
