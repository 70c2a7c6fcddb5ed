from phasekeeper.tui.live import LiveScreen
from tests.audit.cast import THREES, eventful, started
from tests.tui.driver import playing

SMALL = (80, 24)
OTHER = 'whatif 3 attack "Guard 2" with Spark'


def with_a_dispute():
    return eventful().given('dispute 4 "[/x] it was cocked"', "set Anvil stun 44")


def stopped():
    hit, shot = f'attack "Guard 1" with Spark roll 9 {THREES}', "attack Wren with Pistol roll 3 stun 16 body 4"
    return started(hit, "next", "next", "move", shot)


async def test_an_open_dispute_comes_first_and_two_keys_rule_on_it():
    fight = with_a_dispute()
    async with playing(fight, SMALL) as tui:
        await tui.press("f8")
        assert "▶   16 OPEN       The table disputes entry 4: [/x] it was cocked" in tui.text
        await tui.press("s")
        await tui.enter('it lay "flat"')
        assert isinstance(tui.screen, LiveScreen)
    assert fight.play("why 18")["story"] == 'Entry 4 stands: it lay "flat"'


async def test_the_audit_filters_by_kind_name_rule_and_text():
    async with playing(with_a_dispute()) as tui:
        await tui.press("f8", "k")
        assert "5 found" in tui.text
        await tui.press("n")
        await tui.click("Guard 2")
        assert "2 found" in tui.text
        await tui.press("slash")
        await tui.enter("reach")
        assert "1 found" in tui.text
        await tui.press("x", "r")
        await tui.click("ABORT ")
        assert "1 found" in tui.text
        assert "Late, before entry 14" in tui.text


async def test_enter_explains_the_disputed_entry_and_w_begins_a_whatif():
    async with playing(with_a_dispute()) as tui:
        await tui.press("f8", "enter")
        assert "Why · entry 4" in tui.text
        await tui.press("escape", "w")
        assert tui.screen.line.value == 'whatif 4 attack "Guard 1" with Spark roll 16'


async def test_an_empty_audit_takes_every_key():
    async with playing(started()) as tui:
        await tui.press("f8", "enter", "s", "w", "t")
        assert "There is nothing to count yet." in tui.text
        await tui.press("escape")
        assert "Nothing on the record fits." in tui.text


async def test_a_whatif_is_shown_side_by_side_and_one_key_amends():
    fight = started("levels ocv 4", f'attack "Guard 1" with Spark roll 16 {THREES}')
    async with playing(fight, SMALL) as tui:
        await tui.enter("whatif 3 levels dcv 4")
        assert any("4 OCV" in row and "4 DCV" in row for row in tui.text.splitlines())
        assert "first part at entry 4" in tui.text
        await tui.press("a")
        assert "Your reason, for the log:" in tui.text
        await tui.enter("he said #2, defence")
    assert fight.show("Guard 1")["stun"] == 30
    assert fight.play("why 5")["story"].endswith("The GM's reason: he said #2, defence")


async def test_entries_that_stop_a_whatif_can_be_dropped_or_allowed_in_turn():
    fight = stopped()
    async with playing(fight, SMALL) as tui:
        await tui.enter(OTHER)
        await tui.press("a")
        assert "Entry 6 stops it. So would 7." in tui.text
        await tui.press("d")
        assert "Entry 7 stops it." in tui.text
        await tui.press("g")
        await tui.enter("it is done")
        await tui.press("a", "enter")
    assert [fight.play(f"why {entry}")["status"] for entry in (6, 7)] == ["struck", "amended"]
    assert (fight.show("Wren")["stun"], fight.show("Guard 2")["stun"]) == (34, 10)


async def test_only_the_effects_can_be_corrected_after_second_thoughts():
    fight = stopped()
    async with playing(fight, SMALL) as tui:
        await tui.enter(OTHER)
        await tui.press("d", "backspace")
        assert "Entry 6 stops it." in tui.text
        await tui.press("d", "o", "a", "enter")
    assert fight.play("why 6")["status"] == "stands"
    assert (fight.show("Guard 1")["stun"], fight.show("Guard 2")["stun"]) == (30, 10)


async def test_statistics_fit_a_small_terminal():
    async with playing(stopped(), SMALL) as tui:
        await tui.enter("stats")
        assert any("STUN dealt" in row and "END spent" in row for row in tui.text.splitlines())


async def test_the_fight_is_exported_by_keys_for_the_gm_or_the_players(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with playing(started('note "a secret door"')) as tui:
        await tui.press("ctrl+s", "1", "enter")
        assert "Wrote test.html: 3 entries" in tui.text
        await tui.press("escape", "f7", "ctrl+s", "2", "enter", "escape", "ctrl+s", "2")
        await tui.enter("all.jsonl")
        assert "holds everything, the seed too" in tui.text
    pages = {path.name: "a secret door" in path.read_text(encoding="utf-8") for path in tmp_path.glob("*.*")}
    assert pages == {"test.html": True, "test-players.html": False}


async def test_the_fight_is_verified_by_keys_with_or_without_a_noted_hash():
    fight = started("dodge")
    async with playing(fight) as tui:
        await tui.press("ctrl+g", "enter")
        assert "Sound: the chain of 3 entries" in tui.text
        for head, verdict in ((fight.history.record(2).hash[:8], "entry 2's"), ("000000", "Failed (head)")):
            await tui.press("escape", "ctrl+g")
            await tui.enter(head)
            assert verdict in tui.text


async def test_the_audit_counts_by_side_and_one_key_withdraws_a_dispute():
    fight = with_a_dispute()
    async with playing(fight, SMALL) as tui:
        await tui.press("f8")
        assert all(words in tui.text for words in ("party: helped", "disputes 3", "can foresee the engine's dice."))
        await tui.press("u")
    assert fight.play("show")["disputes"] == 0


async def test_an_amendment_is_not_made_if_the_gm_backs_out_of_giving_a_reason():
    fight = started("levels ocv 4")
    async with playing(fight) as tui:
        await tui.enter("amend 3 levels dcv 4")
        await tui.press("escape")
        assert (tui.screen.line.value, fight.history.fight.version) == ("amend 3 levels dcv 4", 3)
