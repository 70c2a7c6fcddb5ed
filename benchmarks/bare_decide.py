"""Fights played by `decide` alone, with no store and no tactic: whoever is up strikes any foe who stands.

It runs under release 1 as well as today's code, and prints its figures as JSON.
"""

import json
import sys
from random import Random
from time import perf_counter

from phasekeeper.domain import step
from phasekeeper.domain.common import Next, Start
from phasekeeper.session import Store

if hasattr(step, "Order"):  # release 1
    from phasekeeper.domain.hero.attack import MakeAttack
    from phasekeeper.domain.hero.recovery import Recover
    from phasekeeper.domain.step import Order as Instruction
else:
    from phasekeeper.domain.hero.attack.declare import MakeAttack
    from phasekeeper.domain.hero.time.recovery import Recover
    from phasekeeper.domain.step import Instruction

TIRED = 8  # END


def play(state, seed):
    """Returns how many commands it took."""
    chance, command, number = Random(seed), Start(), 1
    while True:
        number += 1
        state = step.decide(state, step.Step(number, Instruction((command,))), str(seed)).state
        up = [each.sheet for each in state.combatants.values() if "unconscious" not in each.conditions]
        if len({each.side for each in up}) < 2:
            return number - 1
        actor = state.combatants.get(state.acting)
        if not (actor and actor.phase):
            command = Next()
        elif actor.end < TIRED:
            command = Recover(actor.name)
        else:
            foe = chance.choice([each for each in up if each.side != actor.sheet.side])
            command = MakeAttack(actor.name, (foe.name,), actor.sheet.attacks[0].name)


if __name__ == "__main__":
    start, fights = Store(":memory:").create("Bare", "hero5", [sys.argv[1]]).state, int(sys.argv[2])
    began = perf_counter()
    commands = sum(play(start, seed) for seed in range(fights))
    print(json.dumps({"seconds": perf_counter() - began, "commands": commands}))
