"""One of a forecast's fights as a log of its own: the real fight so far, and then the tactic's commands."""

from datetime import UTC, datetime
from secrets import token_hex

from phasekeeper.domain.common import Note
from phasekeeper.domain.fight import Fork, Request, handle
from phasekeeper.domain.forecast import Forecaster, Setup
from phasekeeper.domain.step import Instruction
from phasekeeper.store.catalogue import Catalogue
from phasekeeper.store.history import History
from phasekeeper.store.location import connect

_BEFORE_PLAY = 2  # entries of the sample's own: the fork, and a note


def setup_at(history: History, at: int | None = None, seed: int = 1, spread: tuple[str, ...] = ()) -> Setup:
    fight = history.at(at) if at else history.fight
    return Setup(fight.state, fight.next_entry + _BEFORE_PLAY, seed, spread)


def branches_at(setup: Setup) -> int:
    """The last entry of the real fight that a forecast goes on from."""
    return setup.next_entry - _BEFORE_PLAY - 1


def sample(history: History, setup: Setup, number: int) -> History:
    """It is held in memory."""
    setup.check()
    rows, name = history.stream.rows(1, branches_at(setup)), f"{history.name[:70]}, sample {number}"
    copy = Catalogue(connect(":memory:")).add(
        name, setup.state.rules, (row.state for row in rows), failure=history.failure
    )
    note = f"Fight {number} of a forecast with seed {setup.seed}. From here on, its tactics choose and its dice roll."
    requests: list[Request] = [Fork(history.name), Instruction((Note(note),))]
    now = datetime.now(UTC).replace(microsecond=0)
    for request in (*requests, *Forecaster(setup).instructions(number)):
        copy.append(handle(copy.fight, copy, request, now, token_hex(16)))
    return copy
