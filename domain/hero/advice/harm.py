"""What an attack can be expected to do, over every fall of the dice. The rules say what each fall does."""

from collections import Counter
from collections.abc import Hashable, Iterator
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.dice import Roll, Throw
from phasekeeper.domain.hero.advantages import does_body
from phasekeeper.domain.hero.advice.dice import FACES, throws
from phasekeeper.domain.hero.attack.declare import MakeAttack
from phasekeeper.domain.hero.attack.defences import activation_of, covering, past_defences, stun_multiplier, stuns
from phasekeeper.domain.hero.attack.locations import ANYWHERE, ZONES, is_located, location_at, roll_location
from phasekeeper.domain.hero.attack.odds import Odds, odds_against
from phasekeeper.domain.hero.attack.prepare import prepare
from phasekeeper.domain.hero.attack.roll import landed
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.state import Fighter, HeroState
from phasekeeper.domain.hero.rolls import WAYS_TO_ROLL, chance, succeeds
from phasekeeper.domain.rulebook import BadInput

MOST_DICE = 40

_ZERO, _ONE = Fraction(0), Fraction(1)

Known = dict[tuple[int, int], tuple[int, int]]  # the STUN and BODY taken, by the total and Normal BODY thrown


class Prospect(Struct, frozen=True):
    """A miss counts as nothing."""

    chance: Fraction  # that it hits
    stun: Fraction  # the mean that gets past defences
    body: Fraction
    stuns: Fraction  # the chance that it Stuns


class Landing(Struct, frozen=True):
    """How the dice other than the damage fell."""

    location: int | None
    failed: tuple[str, ...]  # defences that did not activate
    face: int  # of the STUN Multiplier


class Prospects:
    """For one piece of advice. It remembers what a blow does to someone, which his levels do not change."""

    def __init__(self) -> None:
        self._blows: dict[Hashable, Prospect] = {}
        self._taken: dict[Hashable, Known] = {}

    def of(self, state: HeroState, command: MakeAttack, odds: Odds | None = None) -> Prospect:
        """`odds` saves working them out again."""
        prepared, target = prepare(state, command.declared), state[command.targets[0]]
        odds, activation = odds or odds_against(state, prepared, target.name), prepared.attack.activation
        gets_there = prod(
            [1 - guard.chance for guard in odds.guards], start=_ONE if activation is None else chance(activation)
        )
        results: Counter[tuple[int, bool]] = Counter()
        for roll, ways in WAYS_TO_ROLL.items():
            if succeeds(roll, odds.need):
                results[landed(prepared, max(odds.need - roll, 0))] += ways
        stun = body = stunning = _ZERO
        if (hit := odds.hit) and hit.form.power == "damage":
            for (hits, pulled), ways in results.items():
                blow = self._blow(state, replace(hit, pulled=hit.pulled and pulled))
                stun += ways * hits * blow.stun
                body += ways * hits * blow.body
                stunning += ways * (1 - (1 - blow.stuns) ** hits)
        each = gets_there / WAYS_TO_ROLL.total()
        return Prospect(each * results.total(), each * stun, each * body, each * stunning)

    def _blow(self, state: HeroState, hit: Hit) -> Prospect:
        """One hit that has landed."""
        kind = hit.target, hit.form, hit.pulled, hit.damage.killing
        if (key := (kind, hit.damage)) in self._blows:
            return self._blows[key]
        if hit.damage.thrown > MOST_DICE:
            raise BadInput(f"Advice weighs at most {MOST_DICE} dice, and {hit.attack} does {hit.damage}.")
        stun, body, stunning, target = _ZERO, _ZERO, _ZERO, state[hit.target]
        for landing, share in _landings(state, hit):
            stuns_taken, all_body = _tally(state, hit, landing, self._taken.setdefault((kind, landing), {}))
            each = share / stuns_taken.total()
            stun += each * sum(ways * taken for taken, ways in stuns_taken.items())
            body += each * all_body
            stunning += each * sum(ways for taken, ways in stuns_taken.items() if stuns(target, taken))
        found = self._blows[key] = Prospect(_ONE, stun, body, stunning)
        return found


def _tally(state: HeroState, hit: Hit, landing: Landing, known: Known) -> tuple[Counter[int], int]:
    """How many throws of the damage dice leave each STUN taken, and the BODY taken from them all.

    A throw has a total and a Normal BODY. They meet defences apart, and then one only sets a floor under what
    the other does. So the rules are asked about each alone: 100 questions for 14d6, and not 600.
    """
    damage, target, location = hit.damage, state[hit.target], landing.location
    multiplier = stun_multiplier(state.edition, hit.form, face=landing.face, location=location)

    def taken(total: int, normal: int) -> tuple[int, int]:
        if (total, normal) not in known:
            rolled = (total * multiplier, total) if damage.killing else (total, normal * does_body(hit.form))
            stun, body = past_defences(state, hit, target, *rolled, location, pierce=normal, failed=landing.failed)
            known[total, normal] = stun.total, body.total
        return known[total, normal]

    falls = throws(damage)
    floors = [taken(0, normal) for normal in range(max(map(max, falls.values())) + 1)]
    stuns_taken: Counter[int] = Counter()
    all_body = 0
    for total, normals in falls.items():
        stun, body = taken(total, 0)
        if stun >= floors[max(normals)][0]:
            stuns_taken[stun] += sum(normals.values())
        else:
            for normal, ways in normals.items():
                stuns_taken[max(stun, floors[normal][0])] += ways
        for normal, ways in normals.items():
            least = floors[normal][1]
            all_body += ways * (body if body > least else least)
    return stuns_taken, all_body


def _landings(state: HeroState, hit: Hit) -> Iterator[tuple[Landing, Fraction]]:
    target = state[hit.target]
    places = _places(hit, target) if is_located(state, hit) else {None: _ONE}
    for location, share in places.items():
        faces = FACES if hit.damage.killing and location is None else FACES[:1]
        unsure = [(x.name, chance(need)) for x in covering(target, location, hit) if (need := activation_of(target, x))]
        for face, working in product(faces, product((True, False), repeat=len(unsure))):
            failed = tuple(name for (name, _), works in zip(unsure, working, strict=True) if not works)
            odds = prod(sure if works else 1 - sure for (_, sure), works in zip(unsure, working, strict=True))
            yield Landing(location, failed, face), share * odds / len(faces)


def _places(hit: Hit, target: Fighter) -> dict[int | None, Fraction]:
    """The chance of each location. Those with the same multipliers and armour are counted as one."""
    rolls = _location_rolls(hit.location)
    first: dict[Hashable, int] = {}
    found: dict[int | None, Fraction] = {}
    for roll, ways in rolls.items():
        place, armour = location_at(roll), tuple(each.name for each in covering(target, roll, hit))
        alike = first.setdefault((place.killing_stun * hit.damage.killing, place.normal_stun, place.body, armour), roll)
        found[alike] = found.get(alike, _ZERO) + Fraction(ways, rolls.total())
    return found


@cache
def _location_rolls(aimed: str) -> Counter[int]:
    falls = product(FACES, repeat=ZONES.get(aimed, ANYWHERE).dice)
    return Counter(roll_location(aimed, Throw("location", "", Roll("location", faces), kept=False)) for faces in falls)
