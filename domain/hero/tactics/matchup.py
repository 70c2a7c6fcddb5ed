"""One fighter's best attack on another, over every fall of the dice."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction

from phasekeeper.domain.hero.attack.prospects import MOST_DICE, Harm, Prospects
from phasekeeper.domain.hero.model.sheet import STRIKE
from phasekeeper.domain.hero.model.state import Fighter
from phasekeeper.domain.hero.tactics.attacks import Attacks, Choice, assigned, fatal_body, phases_for
from phasekeeper.domain.tactic import Matchup, mean_tries

Chances = dict[int, float]  # of each amount
Results = Sequence[tuple[Fraction, int, Harm]]


def matchup(attacks: Attacks, choice: Choice) -> Matchup:
    option, state = choice.option, assigned(attacks.state, attacks.who, choice.split)
    command, target = attacks.command(option), state[attacks.target]
    dice = command.odds(state, target.name).dice
    exact = not dice or dice.damage.thrown <= MOST_DICE
    prospects = Prospects() if exact else attacks.prospects
    whole = prospects.of(state, command)
    results = [(share, hits, harm) for share, hits, harm in prospects.results(state, command) if harm]
    ways = _ways_to_fall(target)
    tries = [mean_tries(_of_attack(results, amounts, needed), needed) for amounts, needed in ways]
    fewest = min(filter(None, tries), default=None)
    levels = Counter[str]()
    for uses in choice.split.values():
        levels.update(uses)
    how = [] if option.maneuver == STRIKE else [option.maneuver.name]
    how += [f"{count} on {use if use == 'damage' else use.upper()}" for use, count in levels.items()]
    hit = results[0][2]
    return Matchup(
        attack=option.attack.name,
        how=", ".join(how),
        chance=float(whole.chance),
        damage={
            name: float(mean / whole.chance) if whole.chance else 0
            for name, mean in (("stun", whole.stun), ("body", whole.body))
        },
        stuns=float(whole.stuns),
        fells=max(sum(n for amount, n in amounts(hit).items() if amount >= needed) for amounts, needed in ways)
        / hit.ways
        * bool(whole.chance),
        to_drop=fewest and fewest * phases_for(option.attack, state[attacks.who]),
        exact=exact,
    )


def _ways_to_fall(target: Fighter) -> list[tuple[Callable[[Harm], dict[int, int]], int]]:
    """Each as what a hit adds towards it, and how much it takes."""

    def tells(hit: Harm) -> dict[int, int]:
        return {0: (nothing := min(hit.stun[0], hit.body[0])), 1: hit.ways - nothing}

    ways: list[tuple[Callable[[Harm], dict[int, int]], int]] = [
        (lambda hit: hit.stun, max(1, target.stun)),
        (lambda hit: hit.body, max(1, target.body - fatal_body(target))),
    ]
    return [*ways, (tells, max(1, target.sheet.minion - target.hits))] if target.sheet.minion else ways


def _of_attack(results: Results, amounts: Callable[[Harm], dict[int, int]], needed: int) -> Chances:
    """What all the hits of one attack come to. More than is `needed` makes no difference."""
    found: Chances = defaultdict(float)
    so_far: list[Chances] = [{0: 1}]
    for share, hits, harm in results:
        while len(so_far) <= hits:
            more: Chances = defaultdict(float)
            for amount, ways in amounts(harm).items():
                for had, chance in so_far[-1].items():
                    more[min(needed, had + amount)] += chance * (ways / harm.ways)
            so_far.append(more)
        for amount, chance in so_far[hits].items():
            found[amount] += float(share) * chance
    return found
