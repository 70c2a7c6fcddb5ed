"""Two duellists, and the same figures as advice gives, got by playing every roll through `decide`."""

from collections import Counter
from fractions import Fraction
from itertools import product

from phasekeeper.domain.hero.model.state import STUNNED
from phasekeeper.domain.step import Step, decide
from phasekeeper.language.interpreter import understand
from phasekeeper.projections.games import view_of
from tests.table import Fight

THREE_DICE = Counter(map(sum, product(range(1, 7), repeat=3)))
ALL_COMBAT = '{ name = "Ace", count = 4, cost = 8 }'
SABRE = '{ name = "Sabre", kind = "hth", damage = "1d6K", str_min = 10, tags = ["Blades"] }'
SLING = '{ name = "Sling", kind = "ranged", damage = "2d6" }'
MAUL = '{ name = "Maul", kind = "hth", damage = "1d6+1K", str_min = 10 }'


def duel(
    levels=ALL_COMBAT, attacks=f"{SABRE}, {SLING}", answers=MAUL, *, hers="", his="", options=("heroic",), rules="hero5"
):
    """Wren, with CV 6, is about to act. Burr has CV 4."""
    cvs = ["ocv = 6\ndcv = 6", "ocv = 4\ndcv = 4"] if rules == "hero6" else ["", ""]
    roster = f"""
        [[combatant]]
        name = "Wren"
        dex = 18
        pd = 4
        rpd = 1
        attacks = [{attacks}]
        levels = [{levels}]
        {cvs[0]}
        {hers}

        [[combatant]]
        name = "Burr"
        dex = 12
        con = 6
        pd = 3
        rpd = 2
        attacks = [{answers}]
        {cvs[1]}
        {his}
    """
    return Fight(rules, roster, options=options).given("start")


def advice(fight, question):
    return fight.session.send(question).subject.advice


def tried(fight, text):
    """A command decided on the fight as it stands, and not recorded."""
    return decide(fight.session.state, Step(99, understand(fight.history, text).meaning), "brute force")


def by_brute_force(fight, attack, target, *, located=False):
    """The chance to hit, the mean STUN and BODY taken, and the chance to Stun."""
    state = fight.session.state
    outcomes = {roll: view_of(state).outcome(tried(fight, f"{attack} roll {roll}").step.events) for roll in THREE_DICE}
    chance = Fraction(sum(ways for roll, ways in THREE_DICE.items() if outcomes[roll]["hit"]), 216)
    damage = tried(fight, f"{attack} roll 3 wait").state.pending[0].damage
    if located:
        extras = {f"location {total}": ways for total, ways in THREE_DICE.items()}
    else:
        extras = {f"stundie {face}": 1 for face in range(1, 7)} if damage.killing else {"": 1}
    every = stun = body = stuns = 0
    for faces, (extra, ways) in product(product("123456", repeat=damage.thrown), extras.items()):
        after = tried(fight, f"{attack} roll 3 dice {' '.join(faces)} {extra}").state[target]
        every += ways
        stun += ways * (state[target].stun - after.stun)
        body += ways * (state[target].body - after.body)
        stuns += ways * (STUNNED in after.conditions)
    return chance, chance * stun / every, chance * body / every, chance * stuns / every
