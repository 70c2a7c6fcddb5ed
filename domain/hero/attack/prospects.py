"""What an attack can be expected to do, over every fall of the dice. The rules say what each fall does."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from fractions import Fraction
from functools import cache
from itertools import product
from math import lcm, prod

from msgspec import Struct

from phasekeeper.domain.dice import Roll, Throw
from phasekeeper.domain.hero.advantages import active_points, does_body
from phasekeeper.domain.hero.attack.declare import MakeAttack
from phasekeeper.domain.hero.attack.defences import past_defences, stun_multiplier, stuns
from phasekeeper.domain.hero.attack.locations import ANYWHERE, ZONES, is_located, location_at, roll_location
from phasekeeper.domain.hero.attack.odds import Odds, odds_against
from phasekeeper.domain.hero.attack.prepare import prepare
from phasekeeper.domain.hero.attack.protection import activation_of, covering
from phasekeeper.domain.hero.attack.roll import landed
from phasekeeper.domain.hero.attack.throws import FACES, Ways, throws, typical_throws
from phasekeeper.domain.hero.mechanic import limiting, limits_of
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.questions import PreparedAttack, Usage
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


class Harm(Struct, frozen=True):
    """One hit that has landed: in how many of its `ways` it leaves each STUN taken, and each BODY."""

    stun: Counter[int]
    body: Counter[int]
    ways: int
    mean: Prospect


class Prospects:
    """It remembers what a blow does to someone, so he must stay as he is but for his levels.

    One that is `rough` goes by a few typical throws, which is quicker and takes any number of dice.
    """

    def __init__(self, *, rough: bool = False) -> None:
        self._rough = rough
        self._blows: dict[Hashable, Harm] = {}
        self._taken: dict[Hashable, Known] = {}

    def of(self, state: HeroState, command: MakeAttack, odds: Odds | None = None) -> Prospect:
        """`odds` saves working them out again."""
        hitting = stun = body = stunning = _ZERO
        for share, hits, blow in self.results(state, command, odds):
            hitting += share
            if blow:
                stun += share * hits * blow.mean.stun
                body += share * hits * blow.mean.body
                stunning += share * (1 - (1 - blow.mean.stuns) ** hits)
        return Prospect(hitting, stun, body, stunning)

    def results(
        self, state: HeroState, command: MakeAttack, odds: Odds | None = None
    ) -> Iterator[tuple[Fraction, int, Harm | None]]:
        """Each way to hit: its chance, how many hits land, and what each does if it does damage."""
        prepared = prepare(state, command.declared)
        odds = odds or odds_against(state, prepared, command.targets[0])
        rolls: Counter[tuple[int, Hit | None]] = Counter()
        for roll, ways in WAYS_TO_ROLL.items():
            if succeeds(roll, odds.need):
                rolls[landed(prepared, odds.hit, max(odds.need - roll, 0))] += ways
        each = gets_there(prepared, odds) / WAYS_TO_ROLL.total()
        for (hits, hit), ways in rolls.items():
            yield each * ways, hits, self.blow(state, hit) if hit and hit.form.power == "damage" else None

    def blow(self, state: HeroState, hit: Hit) -> Harm:
        kind = hit.target, hit.form, hit.calls, hit.weakness, hit.damage.killing
        if (key := (kind, hit.damage)) in self._blows:
            return self._blows[key]
        if hit.damage.thrown > MOST_DICE and not self._rough:
            raise BadInput(f"Advice weighs at most {MOST_DICE} dice, and {hit.attack} does {hit.damage}.")
        falls, landings = (typical_throws if self._rough else throws)(hit.damage), list(_landings(state, hit))
        parts = lcm(*(share.denominator for _, share in landings))
        stun: Counter[int] = Counter()
        body: Counter[int] = Counter()
        for landing, share in landings:
            tallies = _tally(state, hit, landing, falls, self._taken.setdefault((kind, landing), {}))
            weight = int(share * parts)
            for whole, tally in zip((stun, body), tallies, strict=True):
                whole.update({taken: ways * weight for taken, ways in tally.items()})
        total, target = stun.total(), state[hit.target]
        means = [Fraction(sum(taken * ways for taken, ways in each.items()), total) for each in (stun, body)]
        stunning = Fraction(sum(ways for taken, ways in stun.items() if stuns(target, taken)), total)
        found = self._blows[key] = Harm(stun, body, total, Prospect(_ONE, means[0], means[1], stunning))
        return found


def gets_there(prepared: PreparedAttack, odds: Odds) -> Fraction:
    """The chance that an attack works and that nothing stops it, its Attack Roll aside."""
    attack, fighter = prepared.attack, prepared.fighter
    usage = Usage(attack, active_points(attack, fighter.sheet.edition), 0) if limits_of(attack) else None
    works = [each.chance_to_work(fighter, usage) for each in limiting(usage)] if usage else []
    return prod([*works, *(1 - guard.chance for guard in odds.guards)], start=_ONE)


def _tally(
    state: HeroState, hit: Hit, landing: Landing, falls: Ways, known: Known
) -> tuple[dict[int, int], dict[int, int]]:
    """How many throws of the damage dice leave each STUN taken, and each BODY.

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

    floors, floor = {}, (1, 1)
    for normal in sorted({each for normals in falls.values() for each in normals}, reverse=True):
        floor = floors[normal] = taken(0, normal) if any(floor) else floor  # less than does nothing does nothing
    stuns_taken: dict[int, int] = defaultdict(int)
    bodies_taken: dict[int, int] = defaultdict(int)
    for total, normals in falls.items():
        stun, body = taken(total, 0)
        for normal, ways in normals.items():
            least_stun, least_body = floors[normal]
            stuns_taken[stun if stun > least_stun else least_stun] += ways
            bodies_taken[body if body > least_body else least_body] += ways
    return stuns_taken, bodies_taken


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
