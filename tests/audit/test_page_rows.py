"""The exported page works out only the rows that an entry may have changed. It must never miss one."""

from random import Random

import pytest
from msgspec.structs import replace

from phasekeeper.projections.audience import GameMaster
from phasekeeper.projections.games import view_of
from phasekeeper.projections.memory import Memory
from tests.invariants import babble, powered
from tests.invariants.casts import CASTS
from tests.invariants.games import GAMES
from tests.players.scene import chronicle
from tests.table import Fight


def unpadded(rows):
    return {row.name: replace(row, values=[value.strip() for value in row.values]) for row in rows}


@pytest.mark.parametrize("cast", [*CASTS.items(), ("hero6", powered.CAST)], ids=[*CASTS, "powers"])
def test_in_random_play_the_rows_that_changed_make_the_whole_board(cast):
    fight, random, spared, rules = Fight(*cast), Random(1), 0, cast[0]
    # It lasts the whole fight, as in an export, so it must notice when what it remembers is out of date.
    gm = GameMaster(fight.history, fight.history.fight, reads_back=None)
    for turn in range(300):
        before = fight.session.state
        any(fight.session.send(way).ok for way in GAMES[rules].ways_on * (turn % 5 == 0))
        if before is fight.session.state:
            fight.session.send(babble.command(fight.history, random))
        after = fight.session.state
        if after is before:
            continue
        for view, afresh in ((gm, view_of(after)), (chronicle(fight), chronicle(fight))):
            if (rows := view.rows_since(before, after)) is not None:
                patched = unpadded(view.board(before).rows) | unpadded(rows)
                assert [*patched.values()] == [*unpadded(afresh.board(after).rows).values()]
                spared += 1
    assert spared > 40


def test_an_effect_on_initiative_changes_the_order_before_anyone_has_rolled():
    fight = Fight("novus", '[[combatant]]\nname = "Ann"\n[[combatant]]\nname = "Bob"')
    before, after = fight.session.state, fight.given("effect Bob initiative +3").session.state
    assert view_of(after).rows_since(before, after, Memory()) is None
