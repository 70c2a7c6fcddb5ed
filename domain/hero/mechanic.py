"""How a maneuver or a power takes part in the rules, which never name it. Every hook is optional."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import ClassVar

from msgspec.structs import replace

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.hero.model.abilities import GM_NOTE, Framework, Reserve
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.conditions import CONDITIONS, Condition
from phasekeeper.domain.hero.model.damage import Damage
from phasekeeper.domain.hero.model.measures import one_hex
from phasekeeper.domain.hero.model.questions import Blow, Counted, Guard, Intent, PreparedAttack, Query, Usage
from phasekeeper.domain.hero.model.sheet import (
    STRIKE,
    Ability,
    Attack,
    ConstantPower,
    Defense,
    Edition,
    HeroSheet,
    Maneuver,
)
from phasekeeper.domain.hero.model.stance import StanceTaken
from phasekeeper.domain.hero.model.state import Fighter, HeroDecision, HeroState, Ongoing, Signal
from phasekeeper.domain.rulebook import BadInput, Breach
from phasekeeper.domain.terms import Sum, Term


class Mechanic:
    # It is asked only when something has one of these names: an attack, by its power, Advantages, limits and details,
    # and its maneuvers' rules and effects; a hit, by what it carries; a fighter, by his sheet, conditions, stance or
    # effects; the fight, by what is ongoing.
    called_by: ClassVar[tuple[str, ...]] = ()
    maneuvers: ClassVar[tuple[Maneuver, ...]] = ()
    editions: ClassVar[dict[str, Edition]] = {}  # of the maneuvers that only one has
    combines: ClassVar[bool] = False  # its maneuvers may be made together with another
    several: ClassVar[bool] = False  # they make one action of several attacks
    conditions: ClassVar[dict[str, Condition]] = {}
    advantages: ClassVar[dict[str, tuple[int, int]]] = {}  # that do not bear on damage, as in `ADVANTAGES`
    heeds: ClassVar[tuple[str, ...]] = ()  # the details of an attack that only some powers have a use for
    dice: ClassVar[dict[str, PointedOut]] = {}  # that may be typed with an attack, and what to say if they are not used

    # Asked of the mechanics that an attack or its hit calls on.

    def prepare(self, state: HeroState, prepared: PreparedAttack) -> None:
        """Say how the attack differs from a plain one."""

    def check(self, state: HeroState, prepared: PreparedAttack) -> Iterable[Breach]:
        return ()

    def penalties(self, state: HeroState, prepared: PreparedAttack, roll: int, classes: int) -> Iterable[Term]:
        """To the OCV of the attack's roll of this number, from 0. `classes` are its Damage Classes."""
        return ()

    def delays(self, decision: HeroDecision, prepared: PreparedAttack, *, wait: bool) -> bool:
        """Whether it takes charge of the attack, to roll it later."""
        return False

    def shapes(self, state: HeroState, prepared: PreparedAttack, hit: Hit) -> Hit:
        """What a hit would be."""
        return hit

    def by_margin(self, hit: Hit, margin: int) -> Hit:
        """What it is, once its roll is made by so much."""
        return hit

    def strikes(self, decision: HeroDecision, prepared: PreparedAttack, target: str) -> None:
        """Do what needs no dice to someone who is hit."""

    def lands(self, decision: HeroDecision, prepared: PreparedAttack, hit: Hit, *, wait: bool) -> None:
        """Answer a hit that is about to be dealt."""

    def holds_back(self, decision: HeroDecision, hit: Hit) -> bool:
        """Whether it takes charge of the hit, to deal it later."""
        return False

    def aftermath(self, decision: HeroDecision, hit: Hit, who: str, rolled: tuple[int, int], flew: int | None) -> None:
        """Follow up the STUN and BODY of a hit. `flew` is None if Knockback is not in play."""

    def stance(self, state: HeroState, prepared: PreparedAttack, taken: StanceTaken) -> StanceTaken:
        return taken

    # Asked of the mechanics that the limits on an ability call on.

    def bars(self, state: HeroState, who: str, usages: Sequence[Usage]) -> Iterable[Breach]:
        """Why he cannot use all of these at once."""
        return ()

    def works(self, decision: HeroDecision, who: str, usage: Usage) -> bool:
        """Do what it takes to use it, and say whether it comes off."""
        return True

    def falters(self, decision: HeroDecision, who: str, defense: Defense) -> bool:
        """Answer a defence's failed Activation Roll, and say whether it meets this blow all the same."""
        return False

    def chance_to_work(self, fighter: Fighter, usage: Usage) -> Fraction:
        return Fraction(1)

    def defers(self, decision: HeroDecision, who: str, usage: Usage) -> bool:
        """Whether it takes charge of something that is being switched on, to bring it on later."""
        return False

    # Asked of the mechanics that the fight, or a fighter who is concerned, calls on.

    def forbids(self, state: HeroState, intent: Intent) -> Iterable[Breach]:
        return ()

    def terms(self, state: HeroState, query: Query) -> None:
        """Add to a sum."""

    def guards(self, state: HeroState, prepared: PreparedAttack, target: str, ocv: Sum) -> Guard | None:
        return None

    def passes(self, state: HeroState, who: str, attack: Attack, target: str) -> bool:
        """Whether such an attack of `who`'s would never so much as touch the target."""
        return False

    def meets(self, decision: HeroDecision, hit: Hit) -> None:
        """Answer a hit, before its damage is rolled."""

    def shields(self, decision: HeroDecision, hit: Hit, who: str, body: int) -> bool:
        """Meet a hit as it is dealt, and say whether that keeps it from him altogether."""
        return False

    def alters(self, state: HeroState, hit: Hit, target: Fighter, rolled: Sum, of: Counted) -> Sum:
        """What the dice come to against him, before anything else is done with it."""
        return rolled

    def softens(self, state: HeroState, hit: Hit, target: Fighter, damage: Sum, of: Counted, *, defended: bool) -> Sum:
        """The STUN, or the BODY, before his defences and again after them."""
        return damage

    def suffers(self, decision: HeroDecision, blow: Blow) -> None:
        """Answer damage once it is taken. The campaign's options call on this too."""

    def touches(self, decision: HeroDecision, prepared: PreparedAttack, target: str, *, wait: bool) -> None:
        """Answer an attack that has hit, once all of it is dealt."""

    def upkeep(self, decision: HeroDecision, who: str) -> Iterable[Term]:
        """The END that he owes as a Phase ends."""
        return ()

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        """Answer a signal with more than the end of something ongoing."""


class AttackPower(Mechanic):
    """What an attack's dice do in place of damage. Its first `called_by` is the attack's `power`."""

    rule: ClassVar[str]
    points: ClassVar[dict[Edition, int]] = {}  # for a die, where that is not the usual
    costs_end: ClassVar[tuple[Edition, ...]] = (5, 6)
    counts_body: ClassVar[bool] = False
    covers_area: ClassVar[bool] = False
    kept_up: ClassVar[bool] = False  # by its nature, so that the Constant Advantage adds nothing

    def counts_both(self, form: Attack) -> bool:
        """Whether its dice are read as Normal damage, for `takes_both`."""
        return False

    def takes_both(self, decision: HeroDecision, hit: Hit, who: str, stun: int, body: int) -> None:
        raise NotImplementedError

    def count(self, damage: Damage, faces: tuple[int, ...], edition: Edition) -> int:
        return damage.normal_body(faces) if self.counts_body else damage.total(faces)

    def takes_effect(self, decision: HeroDecision, hit: Hit, who: str, count: int) -> None:
        """Do what the dice came to."""


class SwitchedPower(Mechanic):
    """A Constant power. While it is on, its owner has the first of its `conditions`, if it has any."""

    name: ClassVar[str]
    rule: ClassVar[str] = ""
    price: ClassVar[tuple[int, int]] = (0, 0)  # its usual Active Points: to begin with, and for each level
    needs: ClassVar[tuple[str, ...]] = ()  # the fields of the power that must be given
    always_on: ClassVar[bool] = False  # unless the sheet says otherwise, it is on, Persistent and free
    costs_end: ClassVar[tuple[Edition, ...]] = ()  # the editions in which it is not, after all
    has_attack: ClassVar[bool] = False

    def points(self, levels: int, edition: Edition) -> int:
        return self.price[0] + levels * self.price[1]

    def changes(self, power: ConstantPower, edition: Edition) -> dict[str, int]:
        """To his values while it is on, unless the sheet gives others."""
        return {}


MECHANICS: list[Mechanic] = []
_CALLS: set[str] = set()  # every name that calls on one
POWERS: dict[str, AttackPower] = {}
SWITCHED_POWERS: dict[str, SwitchedPower] = {}
BOOK: dict[Edition, dict[str, Maneuver]] = {5: {STRIKE.name: STRIKE}, 6: {STRIKE.name: STRIKE}}
COMBINING: set[str] = set()  # rules
SPARE_DICE: dict[str, PointedOut] = {}


def install(mechanic: Mechanic) -> None:
    MECHANICS.append(mechanic)
    _CALLS.update(mechanic.called_by)
    CONDITIONS.update(mechanic.conditions)
    SPARE_DICE.update(mechanic.dice)
    if isinstance(mechanic, AttackPower):
        POWERS[mechanic.called_by[0]] = mechanic
    if isinstance(mechanic, SwitchedPower):
        SWITCHED_POWERS[mechanic.name] = mechanic
    for each, edition in product(mechanic.maneuvers, BOOK):
        if mechanic.editions.get(each.name, edition) == edition:
            BOOK[edition][each.name] = replace(each, velocity=each.velocity * one_hex(edition))
        if mechanic.combines:
            COMBINING.add(each.rule)


@lru_cache(maxsize=1024)
def called(names: frozenset[str]) -> tuple[Mechanic, ...]:
    return tuple(each for each in MECHANICS if not names.isdisjoint(each.called_by))


def in_play(state: HeroState, *fighters: Fighter | None, also: Iterable[str] = ()) -> tuple[Mechanic, ...]:
    names = [*also]
    for each in state.ongoing:
        names += each.kind, each.family
    for fighter in fighters:
        if fighter is not None and (
            (fighter.conditions and not _CALLS.isdisjoint(fighter.conditions))
            or (fighter.stance and fighter.stance.rule in _CALLS)
            or (fighter.sheet.calls or fighter.effects or fighter.haste)
        ):
            names += fighter.calls
    return called(frozenset(names)) if names else ()


def ask(state: HeroState, query: Query) -> Query:
    for mechanic in in_play(state, query.fighter, query.foe):
        mechanic.terms(state, query)
    return query


def permit(decision: HeroDecision, intent: Intent) -> None:
    """Ask every mechanic in play whether he may."""
    state = decision.state
    for mechanic in in_play(state, state[intent.who]):
        for rule, message in mechanic.forbids(state, intent):
            decision.forbid(rule, message)


def can_touch(state: HeroState, who: str, attack: Attack, target: str) -> bool:
    mechanics = in_play(state, state.combatants.get(who), state[target])
    return not any(each.passes(state, who, attack, target) for each in mechanics)


def limiting(*usages: Usage) -> tuple[Mechanic, ...]:
    names = [name for each in usages for name in limits_of(each.ability)]
    return called(frozenset(names)) if names else ()


def limits_of(ability: Ability) -> list[str]:
    """A defence makes its Activation Roll against each hit, and not as it is used. An attack pays its own Charges."""
    rolled = ability.activation is not None and not isinstance(ability, Defense)
    names = [*ability.use.calls, "activation"] if rolled else ability.use.calls
    return names if isinstance(ability, Attack) or ability.charges is None else [*names, "charges"]


def remark_on(ability: Ability | Framework | Reserve | Maneuver) -> PointedOut:
    return PointedOut(GM_NOTE, f"For the GM, on {ability.name}: {ability.note.rstrip('.')}.")


def barred(state: HeroState, who: str, *usages: Usage) -> list[Breach]:
    return [breach for mechanic in limiting(*usages) for breach in mechanic.bars(state, who, usages)]


def comes_off(decision: HeroDecision, who: str, usage: Usage) -> bool:
    outcomes = [mechanic.works(decision, who, usage) for mechanic in limiting(usage)]
    return all(outcomes)


def announce(decision: HeroDecision, signal: Signal, who: str = "", *others: str) -> None:
    """End what the signal breaks, and let the mechanics answer it. One from the clock names nobody."""
    state = decision.state
    if state.ongoing and (broken := [each for each in state.ongoing if each.is_broken(signal, who, others)]):
        end_all(decision, sorted(broken, key=lambda each: (each.by != who, each.rank)))
    for mechanic in in_play(state, state[who]) if who else in_play(state, *state.combatants.values()):
        mechanic.reacts(decision, signal, who)


def end_all(decision: HeroDecision, ongoing: Iterable[Ongoing]) -> None:
    for each in ongoing:
        if each in decision.state.ongoing:  # one may take others with it
            each.end(decision)


def is_several(maneuver: Maneuver) -> bool:
    return any(each.several for each in called(frozenset([maneuver.rule])))


def maneuvers_of(sheet: HeroSheet) -> dict[str, Maneuver]:
    """Those of his edition, learnt or not, and his own."""
    book = BOOK[sheet.edition]
    return book | {maneuver.name: maneuver for maneuver in sheet.maneuvers} if sheet.maneuvers else book


def maneuver_called(name: str, sheet: HeroSheet) -> Maneuver:
    if maneuver := maneuvers_of(sheet).get(name):
        return maneuver
    raise BadInput(f"There is no maneuver called {name}.")
