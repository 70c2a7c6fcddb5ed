"""When the store fails in the middle of a fight, the GM is told why and need not type again."""

from contextlib import closing

from phasekeeper.session import Store
from tests.store.relay import Relay
from tests.store.rig import by_hand, duel, lock, notes
from tests.tui.driver import playing

COMMAND = 'note "the bridge is burning"'


async def test_a_command_that_met_a_lock_stays_in_the_line_and_enter_sends_it_again(impatient, file):
    with Store(file) as store:
        async with playing(duel(store)) as screen:
            with by_hand(file) as execute:
                lock(execute, file)
                await screen.enter(COMMAND)
            assert "locked" in screen.text
            await close_any_page(screen)
            assert screen.screen.line.value == COMMAND
            await screen.press("enter")
    assert notes(file) == {3: COMMAND}


async def test_a_command_whose_answer_was_lost_stays_in_the_line_and_is_not_played_twice(url):
    with closing(Relay(url)) as relay, Store(relay.url) as store:
        async with playing(duel(store)) as screen:
            relay.lose("answer", stay_down=True)
            await screen.enter(COMMAND)
            assert "STORE" in screen.text
            await close_any_page(screen)
            assert screen.screen.line.value == COMMAND
            relay.down = False
            await screen.press("enter")
            assert screen.screen.line.value == ""
    assert notes(url) == {3: COMMAND}


async def close_any_page(screen):
    """A long message gets a page of its own."""
    if not hasattr(screen.screen, "line"):
        await screen.press("escape")
