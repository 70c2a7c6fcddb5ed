"""A tireless GM for each game, who gives only legal commands and can take over a fight at any point."""

from collections.abc import Iterator
from random import Random

from phasekeeper.domain.games import RULESETS
from phasekeeper.session import Session

UNDONE, AMENDED = 0.03, 0.02  # of attacks


def commands(session: Session, seed: int) -> Iterator[str]:
    """Play without end. Each command must be sent before the next is asked for."""
    chance = Random(seed)
    while True:
        # Whoever is about to drop out is patched up, so that all twelve fight on.
        for who in session.state.combatants:
            for gauge in RULESETS[session.state.rules].gauges(session.state, who)[:2]:
                if gauge.now < gauge.full // 3:
                    yield f'set "{who}" {gauge.name} {gauge.full}'
        yield from TURNS[session.state.rules](session, chance)


def _hero(session: Session, chance: Random) -> Iterator[str]:
    yield "next"
    if session.state[session.state.acting].end < 12:
        yield "recover"
    elif chance.random() < 0.1:
        yield "dodge"
    else:
        if chance.random() < 0.3:
            yield "move"
        if chance.random() < 0.5:
            yield f"levels ocv {chance.randint(0, 1)} dcv 1"
        yield from _rolling(session, chance, f'attack "{_foe(session, chance)}"', f"roll {chance.randint(5, 16)}")


def _novus(session: Session, chance: Random) -> Iterator[str]:
    actor = session.state[session.state.acting]
    if not actor.declared:
        yield "declare dodge" if chance.random() < 0.15 else f'declare attack "{_foe(session, chance)}"'
    elif actor.next_roll is None:
        yield "next"
    else:
        yield from _rolling(session, chance, "resolve", f"roll {chance.randint(2, 9)} {chance.randint(2, 9)}")


def _foe(session: Session, chance: Random) -> str:
    side = session.state[session.state.acting].sheet.side
    return chance.choice([each.name for each in session.state.combatants.values() if each.sheet.side != side])


def _rolling(session: Session, chance: Random, attack: str, second_thoughts: str) -> Iterator[str]:
    yield attack
    if (luck := chance.random()) < UNDONE:
        yield "undo"
        yield f"{attack} {second_thoughts}"
    elif luck < UNDONE + AMENDED:
        disputed = session.history.fight.tip
        yield "next"
        yield f'dispute {disputed} "misread dice"'
        yield f"amend {disputed} {attack} {second_thoughts}"


TURNS = {"hero5": _hero, "novus": _novus}
