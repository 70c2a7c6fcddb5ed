from phasekeeper.tui.hero.advice import AdvicePanel
from phasekeeper.tui.live import LiveScreen
from tests.advice.duel import duel
from tests.tui.driver import playing


def assigned(fight):
    return {use: count for use, count in fight.show("Wren")["levels"]["Ace"].items() if count}


async def test_one_key_applies_a_split():
    fight = duel()
    second = fight.play("advise Burr")["advice"][1]["levels"]["Ace"]
    async with playing(fight, size=(80, 24)) as screen:
        await screen.press("f5")
        assert "against Maul" in screen.text
        await screen.press("2")
        assert isinstance(screen.screen, LiveScreen)
    assert assigned(fight) == second


async def test_arrows_or_a_click_sort_by_another_column():
    fight = duel()
    async with playing(fight) as screen:
        await screen.press("f5", "right")
        assert "▼Hit" in screen.text
        assert "> levels ocv 4" in screen.text
        await screen.click("Taken")
        await screen.press("enter")
    assert assigned(fight) == {"dcv": 4}


async def test_the_attack_and_the_answer_can_be_picked_and_a_refusal_is_shown():
    async with playing(duel()) as screen:
        await screen.press("f5", "r")
        await screen.enter("12")
        assert "HIT-REACH" in screen.text
        await screen.press("enter", "a", "2", "c", "2")
        assert all(words in screen.text for words in ("with Sling", "range 12", "against Punch", "> levels"))


async def test_a_typed_question_opens_the_panel():
    async with playing(duel()) as screen:
        await screen.enter("advise Burr with Sling by stuns")
        assert isinstance(screen.screen, AdvicePanel)
        assert "with Sling" in screen.text
        assert "▼Stuns" in screen.text


async def test_without_levels_it_says_so():
    async with playing(duel("")) as screen:
        await screen.press("f5")
        assert "Wren has no Combat Skill Levels." in screen.text
