"""Powers are played from the attack panel and the actions panel, with no command typed."""

import pytest

from tests.hero.cast import attack, level
from tests.hero.ring import BOLT, has, ring, sixth, value
from tests.tui.driver import playing

SMALL = (80, 24)
SWAY = attack("Sway", "mental", "12d6", power="mind control")
MEND = attack("Mend", "hth", "3d6", power="heal")
BOMB = attack("Bomb", "ranged", "8d6", advantages=["explosion"])
STING = attack("Sting", "ranged", "2d6")
WARD = {"name": "Ward", "rpd": 10, "end": 2, "on": False, "active_points": 20, "variable": True, "framework": "Rod"}
ROD = {"frameworks": [{"name": "Rod", "points": 40}], "defenses": [WARD]}


async def drafted(fight, *keys):
    async with playing(fight, SMALL) as tui:
        await tui.press(*keys)
        return tui.screen.line.value


@pytest.mark.parametrize(
    ("attacks", "keys", "words"),
    [
        ([SWAY], "1 3", "with Sway level 20"),
        ([BOLT], "p 2 0 enter 1", "with Bolt points 20"),
        ([BOLT], "x 2 enter 1", "with Bolt spread 2"),
        ([BOLT, STING], "a p 5 enter 1", "with Bolt and Sting points 5"),
        ([BOLT, STING], "a backspace 2", "with Sting"),
        ([BOLT, STING | {"linked": "Bolt"}], "1", "with Bolt and Sting"),
        ([BOLT, STING | {"linked": "Bolt"}], "2", "with Bolt"),
        ([attack("Sap", "ranged", "2d6", power="drain", affects="any")], "1 2", "with Sap on body"),
        ([BOLT | {"skill": "EGO"}], "1 9 enter", "with Bolt skill 9"),
        ([BOLT | {"activation": 14}], "1 enter", "with Bolt"),
        ([SWAY, BOLT], "l 2 2", "with Bolt"),
    ],
)
async def test_keys_add_what_suits_the_attack(attacks, keys, words):
    assert await drafted(ring(*attacks), "f3", "1", *keys.split()) == f"attack Birch {words} roll "


async def test_an_explosion_asks_how_far_each_target_is():
    draft = await drafted(ring(BOMB), "f3", "1", "t", "2", "1", "0", "comma", "3", "enter")
    assert draft == "attack Birch, Cedar with Bomb distances 0 3 roll "


async def test_a_special_effect_is_offered_where_it_would_matter():
    fight = ring(BOLT, birch={"vulnerabilities": [{"name": "Fire"}]})
    assert await drafted(fight, "f3", "1", "f", "2", "1") == "attack Birch with Bolt sfx Fire roll "


async def test_a_deadly_blow_is_one_key_away():
    fight = ring(attack("Knife", "hth", "1d6K"), extra_damage=[{"name": "Ambush", "dc": 3, "when": "from hiding"}])
    assert await drafted(fight, "f3", "1", "u", "2", "1") == "attack Birch with Knife using Ambush roll "


async def test_what_remains_the_gms_is_beside_its_attack():
    async with playing(ring(STING, BOLT | {"note": "Side Effects: it blinds him"}), SMALL) as tui:
        await tui.press("f3", "1")
        assert "GM needs" in tui.text
        assert "it blinds him" not in tui.screen.query_one("#built").text
        await tui.press("down")
        assert "GM: Side Effects: it blinds him" in tui.screen.query_one("#built").text


async def test_sixth_edition_has_its_own_name_for_several_attacks():
    async with playing(sixth(levels=[level(10)]), (120, 40)) as tui:
        await tui.press("f3", "1", "m")
        offered = [item.value for item in tui.screen.query_one("Menu").items]
    assert {'"Multiple Attack"', "Sweep", '"Rapid Fire"'} & set(offered) == {'"Multiple Attack"'}


@pytest.mark.parametrize("keys", ["ctrl+a h 1", "f3 2 1"])
async def test_healing_needs_no_roll_and_waits_for_its_dice(keys):
    fight = ring(MEND).given("set Cedar body 40")
    async with playing(fight, SMALL) as tui:
        await tui.press(*keys.split())
        await tui.enter("12")
    assert fight.show("Cedar")["body"] == 46


async def test_a_breakout_roll_is_typed_as_its_total():
    fight = ring(SWAY).given("attack Birch roll 5 total 12", "next")
    async with playing(fight, SMALL) as tui:
        assert "Birch has a Breakout Roll" in tui.text
        await tui.enter("4")
    assert not has(fight, "controlled")


async def test_enter_rolls_a_breakout_and_leaves_him_his_phase():
    fight = ring(SWAY).given("attack Birch roll 5 total 12", "next")
    async with playing(fight, SMALL) as tui:
        await tui.press("enter")
        assert "Birch is up: Full Phase left" in tui.text


async def test_a_slot_is_switched_on_at_fewer_points_and_off_again():
    fight = ring(**ROD)
    async with playing(fight, SMALL) as tui:
        await tui.press("ctrl+a", "s", "p")
        await tui.enter("10")
        await tui.press("ctrl+a")
        assert "Rod 10/40" in tui.text
        await tui.press("s", "1", "ctrl+a")
        assert "Rod 0/40" in tui.text


async def test_a_pool_is_changed_with_the_tables_roll_or_the_engines():
    pool = {"name": "Bag", "kind": "pool", "points": 40, "skill": "INT"}
    fight = ring(BOLT | {"framework": "Bag"}, frameworks=[pool])
    async with playing(fight, SMALL) as tui:
        await tui.press("ctrl+a", "s", "1")
        assert tui.screen.line.value == "shift Bolt skill "
        await tui.press("enter")
    assert [throw["by"] for throw in fight.play("why 3")["dice"]] == ["engine"]


async def test_a_move_goes_by_a_mode_and_a_distance():
    fight = ring(movement=[{"name": "Running", "distance": 6}, {"name": "Flight", "distance": 20}])
    async with playing(fight, SMALL) as tui:
        await tui.press("ctrl+a", "m", "3")
        await tui.enter("10")
    assert (value(fight, "end", "Ash"), value(fight, "half_phases", "Ash")) == (98, 1)


async def test_a_roll_is_for_whoever_is_selected():
    assert await drafted(ring(birch={"luck": 2}), "right", "ctrl+a", "c", "1") == "Birch: luck dice "


async def test_what_he_keeps_up_can_be_let_go():
    fight = ring(attack("Gloom", "ranged", "1d6", power="darkness", active_points=20)).given("attack Birch roll 5")
    async with playing(fight, SMALL) as tui:
        await tui.press("ctrl+a", "n", "1")
    assert not has(fight, "in darkness")


async def test_in_a_line_with_text_the_key_goes_to_its_start():
    assert await drafted(ring(), "b", "ctrl+a", "a") == "ab"


async def test_every_menu_of_the_actions_panel_opens():
    keys = {"find_weakness": 11, "susceptibilities": [{"name": "Salt", "damage": "1d6"}]} | ROD
    async with playing(ring(MEND, MEND | {"name": "Salve"}, **keys), SMALL) as tui:
        for path, shown in (("h 2", "BODY 50/50"), ("d", "Block"), ("i 2", "resistant"), ("o", "Exposed to Salt")):
            await tui.press("ctrl+a", *path.split())
            assert shown in tui.text
            await tui.press(*["escape"] * (1 + len(path.split())))


async def test_the_panel_asks_about_a_special_effect_before_the_attack_is_made():
    mist = {"name": "Mist", "power": "desolidification", "against": ["Wind"]}
    async with playing(ring(BOLT, birch={"vulnerabilities": [{"name": "Fire"}], "powers": [mist]}), SMALL) as tui:
        await tui.press("f3", "1")
        assert "If it is Fire or Wind, press f." in tui.text


async def test_what_a_maneuver_leaves_to_the_gm_is_beside_it():
    async with playing(ring(maneuvers=[{"name": "Wrench", "note": "Disables the limb"}]), SMALL) as tui:
        await tui.press("f3", "1", "m")
        assert "GM needs" in tui.text
        assert "GM: Disables the limb" in tui.text


async def test_telekinesis_can_be_used_at_fewer_points():
    fight = ring({"name": "Hand", "kind": "ranged", "power": "telekinesis", "str": 40})
    assert await drafted(fight, "f3", "1", "p", "3", "0", "enter", "1") == "attack Birch with Hand points 30 roll "


@pytest.mark.parametrize("keys", ["ctrl+a d", "f4 3"])
async def test_a_martial_block_can_be_made_with_a_weapon(keys):
    fight = ring(attack("Foil", "hth", "1d6K", str_min=5), maneuvers=[{"name": "Parry", "does": "block", "ocv": 2}])
    async with playing(fight, SMALL) as tui:
        await tui.press(*keys.split(), "5")
        assert "Block with Foil" in tui.text
        assert "Parry" in tui.screen.session.state["Ash"].stance.maneuver


async def test_a_dive_asks_how_far_and_waits_for_the_dice():
    assert await drafted(ring(), "ctrl+a", "d", "3", "2", "enter") == "dive 2 roll "


async def test_the_prompt_for_dice_names_a_power_that_does_no_damage():
    async with playing(ring(MEND), SMALL) as tui:
        await tui.press("ctrl+a", "h", "1")
        assert "Ash's Mend reached" in tui.text


async def test_the_card_has_his_luck_his_senses_and_what_stops_an_nnd():
    fight = ring(luck=2, unluck=1, senses=["hearing"], immune=["Vacuum"])
    async with playing(fight, (120, 40)) as tui:
        await tui.press("ctrl+o")
        assert "Luck 2d6 · Unluck 1d6 · Targeting Senses: hearing · Stops an NND: Vacuum" in tui.text


GIANT = {"powers": [{"name": "Giant", "power": "growth", "levels": 3, "on": True}]}


@pytest.mark.parametrize("power", ["dispel", "suppress"])
async def test_a_power_that_works_on_any_power_offers_the_targets(power):
    fight = ring(attack("Undo", "ranged", "9d6", power=power, affects="any"), birch=GIANT)
    assert await drafted(fight, "f3", "1", "1", "1") == "attack Birch with Undo on Giant roll "


async def test_a_power_with_many_effects_is_one_word_in_the_order():
    async with playing(ring(birch=GIANT), SMALL) as tui:
        await tui.press("f3")
        row = next(text for text in tui.text.splitlines() if "1 Birch" in text)
        assert ("Giant" in row, "STR" in row) == (True, False)


async def test_an_illusion_may_harm_against_ed():
    fight = ring(attack("Dream", "mental", "9d6", power="mental illusions"))
    assert "level 10 harming stun on ed" in await drafted(fight, "f3", "1", "h", "4", "1", "2")


async def test_an_aid_needs_no_roll_and_waits_for_its_dice():
    fight = ring(attack("Pep", "hth", "2d6", power="aid", affects="str"))
    async with playing(fight, SMALL) as tui:
        await tui.press("f3", "1")
        assert "needs no Attack Roll" in tui.text
        await tui.press("1")
        await tui.enter("9")
        assert "+9 STR" in tui.text
