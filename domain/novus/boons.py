"""Spending the Boon Points of a wide hit."""

from collections.abc import Callable, Iterator
from typing import ClassVar, Literal, cast

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.novus.actions import Attack, Cast
from phasekeeper.domain.novus.attack import BOON_POINTS, self_attack, wound
from phasekeeper.domain.novus.catalogue import DISARM, Result, Stat
from phasekeeper.domain.novus.effects import BoostGained
from phasekeeper.domain.novus.gear import Weapon
from phasekeeper.domain.novus.moves import MOVE_DAMAGE
from phasekeeper.domain.novus.plan import AttackGranted, plain_attack
from phasekeeper.domain.novus.resistance import resistance_to
from phasekeeper.domain.novus.results import Source, bring_about, effects_of, ranks
from phasekeeper.domain.novus.state import (
    BLEEDING,
    DAZED,
    PRONE,
    Blow,
    Boost,
    Boosted,
    NovusCommand,
    NovusDecision,
    NovusEvent,
    NovusState,
)
from phasekeeper.domain.novus.values import ARMOR_RATING
from phasekeeper.domain.novus.weapons import WEAPON_READY, LoadChanged, readying
from phasekeeper.domain.plural import counted
from phasekeeper.domain.rulebook import BadInput, Breach, Chapter, Refusal
from phasekeeper.domain.terms import Sum, Term, sum_of

OTHER = "other"

_chapter = Chapter("Novus", "Boons and Snags")
BOON_EFFECT = _chapter.rule(
    "BOON-EFFECT",
    "Each Boon has its price and its effect. Adrenal Surge and Strong Attack exclude each other, Bleeder needs a "
    "weapon that slashes or pierces, and Rapid Reload a bow.",
    reading="A Boon's damage meets whatever armour the hit did not use up. A Lightning Attack is a Basic attack "
    "with the same weapon, at no penalty. A Move that deals no damage takes no Boon that wounds, and one that deals "
    "half also halves what a Boon adds to Base Damage.",
)
BOON_ONCE = _chapter.rule("BOON-ONCE", "A Boon with a fixed price is bought once for a hit.", basis="house")
BOON_HIT = _chapter.rule(
    "BOON-HIT",
    "Boons and Snags belong to the roll just made.",
    basis="engine",
    firm=True,
    excuses=True,
)


class Purchase(Struct, frozen=True):
    """One Boon being bought."""

    decision: NovusDecision
    who: str
    action: Attack | Cast
    name: str
    points: int
    at: str = ""  # whom a Lightning Attack is for

    def add_damage(self, boon: "Boon") -> None:
        damage = added_damage(self.decision.state, self.who, boon)
        if soaked := -sum(term.value for term in damage.terms if term.rule == ARMOR_RATING):
            self.decision.record(ArmorUsedUp(self.who, soaked))
        wound(self.decision, self.action, damage, hits=0)

    def boost(self, result: Result, who: str = "") -> None:
        to = cast(Boosted, "ip" if result.what == "initiative" else result.what)
        boost = Boost(to, result.by, self.name, self.decision.state.round + 1, BOON_EFFECT)
        self.decision.record(BoostGained(who or self.who, boost))


class Boon(Struct, frozen=True):
    name: str
    price: int
    text: str
    adds: Stat | Literal["ranks"] | None = None  # to the damage
    result: Result | None = None  # for each point, if it scales
    apply: Callable[[Purchase], None] | None = None
    scales: bool = False  # more points than its price buy more of it

    def result_for(self, points: int) -> Result | None:
        return self.result and replace(self.result, by=self.result.by * (points if self.scales else 1))

    @property
    def wounds(self) -> bool:
        return bool(self.adds or (self.result and self.result.what == BLEEDING))


def added_damage(state: NovusState, who: str, boon: Boon) -> Sum:
    """What a Boon would add to the hit just made."""
    assert boon.adds
    blow = state.blows[who]
    value = ranks(state, who, blow.action) // 2 if boon.adds == "ranks" else state[who].sheet.bonus(boon.adds)
    damage = sum_of("Damage", Term(boon.name, max(0, value), BOON_EFFECT))
    resistance = resistance_to(state, who, blow.action)
    is_base = boon.adds != "ranks"
    if is_base and effects_of(state, who, blow.action).halved:
        damage = damage.at_most(damage.total // 2, "the hit deals half", MOVE_DAMAGE)
    if resistance and (resistance.is_total or is_base):
        damage = resistance.lessen(damage)
    return damage.plus(Term("the rest of AR", -min(blow.spare_ar, damage.total), ARMOR_RATING))


def allies(state: NovusState, who: str, target: str) -> list[str]:
    side = state[who].sheet.side
    standing = (each for each in state.combatants.values() if each.sheet.side == side and not each.fallen)
    return [each.name for each in standing if each.name not in (who, target)]


def _shuffle(buy: Purchase) -> None:
    buy.decision.record(PointedOut(BOON_EFFECT, f"{buy.who} and {buy.action.target} shift {5 * buy.points} feet."))


def _reload(buy: Purchase) -> None:
    if (weapon := weapon_of(buy.decision.state, buy.who, buy.action)) and weapon.load:
        buy.decision.record(LoadChanged(buy.who, weapon.name, 1))


def _inspire(buy: Purchase) -> None:
    for ally in allies(buy.decision.state, buy.who, buy.action.target):
        buy.boost(Result("initiative", buy.points), ally)


def _lightning(buy: Purchase) -> None:
    if buy.at == buy.who:
        buy.decision.forbid(*self_attack(buy.who))
    attack = plain_attack(buy.decision.state, buy.who, buy.action, buy.at or buy.action.target)
    buy.decision.record(AttackGranted(buy.who, attack, BOON_EFFECT))


def _next_round(what: str, by: int) -> Result:
    return Result(what, by, on="self", rounds=1)


STRONG, SURGE, BLEEDER = "Strong Attack", "Adrenal Surge", "Bleeder"
DAZE_FOE, KNOCK_PRONE, DISARM_FOE = "Daze Foe", "Knock Prone", "Disarm Foe"
LIGHTNING, RELOAD, INSPIRING = "Lightning Attack", "Rapid Reload", "Inspiring Attack"
_TABLE = (
    Boon(STRONG, 1, "Add the Str bonus to the damage.", adds="str"),
    Boon("Skilled Attack", 1, "Add half the skill's ranks to the damage.", adds="ranks"),
    Boon(SURGE, 1, "Add the Will bonus to the damage.", adds="will"),
    Boon(BLEEDER, 1, "The foe loses 1 HP a round for each point.", result=Result(BLEEDING, 1), scales=True),
    Boon(DAZE_FOE, 1, "The foe is at -4 for a round.", result=Result(DAZED, rounds=1)),
    Boon(KNOCK_PRONE, 1, "The foe has DEF 12 until back up.", result=Result(PRONE)),
    Boon(DISARM_FOE, 1, "The foe makes a Str Save or drops the weapon.", result=replace(DISARM, plus="ranks")),
    Boon("Defensive Posture", 1, "DEF +2 next round.", result=_next_round("def", 2)),
    Boon(
        "Initiative Boost",
        1,
        "Initiative +2 next round for each point.",
        result=_next_round("initiative", 2),
        scales=True,
    ),
    Boon("Combat Shuffle", 1, "Both shift 5 feet for each point.", apply=_shuffle, scales=True),
    Boon(RELOAD, 1, "The bow is loaded again at once.", apply=_reload),
    Boon(
        "Attack Boost",
        2,
        "Next round's first attack has AB +1 for each point.",
        result=_next_round("ab", 1),
        scales=True,
    ),
    Boon(INSPIRING, 2, "Allies have initiative +1 next round for each point.", apply=_inspire, scales=True),
    Boon(LIGHTNING, 2, "One more attack now, on any foe.", apply=_lightning),
)
BOONS = {boon.name: boon for boon in _TABLE}
_EXCLUDES = {STRONG: SURGE, SURGE: STRONG}
_CLOUDING = (DAZE_FOE, OTHER)


def require_roll(state: NovusState, who: str | None) -> str:
    """`who`, if he has just rolled an attack."""
    if who is None or who not in state.blows:
        raise Refusal(BOON_HIT, "Boons and Snags follow an attack that has just been rolled.")
    return who


def weapon_of(state: NovusState, who: str, action: Attack | Cast) -> Weapon | None:
    return state[who].sheet.weapon(action.weapon) if isinstance(action, Attack) else None


def spendable(blow: Blow, name: str) -> int:
    return blow.boons + blow.head_boons * (name in _CLOUDING)


def boon_faults(state: NovusState, who: str, name: str, points: int) -> Iterator[Breach]:
    blow = state.blows[who]
    weapon = weapon_of(state, who, blow.action)
    if points > (has := spendable(blow, name)):
        yield BOON_POINTS, f"That takes {counted(points, 'Boon Point')}, and {who} has {has}. Fate can buy one."
    if name in blow.bought and name in BOONS and not BOONS[name].scales:
        yield BOON_ONCE, f"This hit already has {name}. Pick another Boon."
    if _EXCLUDES.get(name) in blow.bought:
        yield BOON_EFFECT, f"{name} does not go with {_EXCLUDES[name]}. Pick another Boon."
    if name == BLEEDER and not (weapon and weapon.can_be("slashing", "piercing")):
        yield BOON_EFFECT, "Bleeder needs a weapon that slashes or pierces. Pick another Boon."
    if name in BOONS and BOONS[name].wounds and effects_of(state, who, blow.action).harmless:
        yield BOON_EFFECT, f"This hit deals no damage, so {name} has none to add to. Pick another Boon."
    if name == RELOAD and not (weapon and weapon.bow):
        yield BOON_EFFECT, "Rapid Reload needs a bow. Pick another Boon."
    if name == LIGHTNING and not weapon:
        yield BOON_EFFECT, "Lightning Attack needs a weapon. Pick another Boon."
    elif name == LIGHTNING and readying(state, state[who], plain_attack(state, who, blow.action, who)):
        yield WEAPON_READY, "Lightning Attack needs the weapon in hand and loaded. Rapid Reload can come first."


class BoonBought(NovusEvent, frozen=True):
    rule: ClassVar[str] = BOON_POINTS
    who: str
    boon: str
    points: int
    left: int
    text: str = ""

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        blow = state.blows[self.who]
        head = min(self.points, blow.head_boons) if self.boon in _CLOUDING else 0
        boons = max(0, blow.boons - self.points + head)
        return state.changing_blow(
            self.who, boons=boons, head_boons=blow.head_boons - head, bought=(*blow.bought, self.boon)
        )


class ArmorUsedUp(NovusEvent, frozen=True):
    rule: ClassVar[str] = ARMOR_RATING
    who: str  # the attacker
    points: int

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        return state.changing_blow(self.who, spare_ar=state.blows[self.who].spare_ar - self.points)


class BuyBoon(NovusCommand, frozen=True):
    completes = True
    who: str
    boon: str
    points: int
    at: str = ""
    text: str = ""  # what a Boon of the GM's own does

    def decide(self, decision: NovusDecision) -> None:
        boon, blow = BOONS.get(self.boon), decision.state.blows.get(self.who)
        if boon is None and self.boon != OTHER:
            raise BadInput(f"There is no Boon called {self.boon}.")
        if blow is None or not blow.action.target:
            raise Refusal(BOON_HIT, f"{self.who} has not just attacked anyone. A Boon follows `resolve`.")
        if boon and (self.points < boon.price or (self.points > boon.price and not boon.scales)):
            price = f"{boon.price}{' or more' if boon.scales else ''}"
            decision.forbid(BOON_EFFECT, f"{boon.name} costs {price}, not {self.points}. Leave the number out.")
        for rule, message in boon_faults(decision.state, self.who, self.boon, self.points):
            decision.forbid(rule, message)
        left = blow.boon_points - min(self.points, spendable(blow, self.boon))
        decision.record(BoonBought(self.who, self.boon, self.points, left, self.text))
        if boon:
            _grant(Purchase(decision, self.who, blow.action, boon.name, self.points, self.at), boon)


def _grant(buy: Purchase, boon: Boon) -> None:
    result = boon.result_for(buy.points)
    if boon.adds:
        buy.add_damage(boon)
    elif boon.apply:
        boon.apply(buy)
    elif result and result.on == "self":
        buy.boost(result)
    elif result:
        target = buy.decision.state[buy.action.target].name
        bring_about(buy.decision, Source(buy.who, buy.action, target, boon.name, BOON_EFFECT), result)
