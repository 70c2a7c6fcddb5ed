"""Spending the Boon Points of a wide hit."""

from collections.abc import Callable, Iterator
from typing import ClassVar

from msgspec import Struct

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.novus.actions import Attack, Cast
from phasekeeper.domain.novus.attack import BOON_POINTS, disarm, self_attack, wound
from phasekeeper.domain.novus.catalogue import Stat
from phasekeeper.domain.novus.gear import Weapon
from phasekeeper.domain.novus.health import BleedingChanged, afflict
from phasekeeper.domain.novus.moves import usual_move
from phasekeeper.domain.novus.plan import AttackGranted, BoostGained
from phasekeeper.domain.novus.state import (
    DAZED,
    DEAD,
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
from phasekeeper.domain.novus.weapons import WEAPON_DISARM, WEAPON_READY, LoadChanged, readying
from phasekeeper.domain.plural import counted
from phasekeeper.domain.rulebook import BadInput, Breach, Chapter, Refusal
from phasekeeper.domain.terms import Term, sum_of

OTHER = "other"

_chapter = Chapter("Novus", "Boons and Snags")
BOON_EFFECT = _chapter.rule(
    "BOON-EFFECT",
    "Each Boon has its price and its effect. Adrenal Surge and Strong Attack exclude each other, Bleeder needs a "
    "weapon that slashes or pierces, and Rapid Reload a bow.",
    reading="A Boon's damage meets whatever armour the hit did not use up. A Lightning Attack is a Basic attack "
    "with the same weapon, at no penalty.",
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

    @property
    def ranks(self) -> int:
        sheet = self.decision.state[self.who].sheet
        weapon = weapon_of(self.decision.state, self.who, self.action)
        skill = sheet.skill_with(weapon) if weapon else sheet.casting
        return skill.ranks if skill else 0

    def add_damage(self, value: int) -> None:
        spare, value = self.decision.state.blows[self.who].spare_ar, max(0, value)
        soaked = min(spare, value)
        if soaked:
            self.decision.record(ArmorUsedUp(self.who, soaked))
        damage = sum_of("Damage", Term(self.name, value, BOON_EFFECT), Term("the rest of AR", -soaked, ARMOR_RATING))
        wound(self.decision, self.action, damage, hits=0)

    def add_stat(self, stat: Stat) -> None:
        self.add_damage(self.decision.state[self.who].sheet.bonus(stat))

    def boost(self, to: Boosted, value: int, who: str = "") -> None:
        self.decision.record(
            BoostGained(who or self.who, Boost(to, value, self.name, self.decision.state.round + 1, BOON_EFFECT))
        )


class Boon(Struct, frozen=True):
    name: str
    price: int
    text: str
    apply: Callable[[Purchase], None]
    scales: bool = False  # more points than its price buy more of it


def _bleed(buy: Purchase) -> None:
    foe = buy.decision.state[buy.action.target]
    if DEAD not in foe.conditions:
        buy.decision.record(BleedingChanged(foe.name, foe.bleeding + buy.points))


def _shuffle(buy: Purchase) -> None:
    buy.decision.record(PointedOut(BOON_EFFECT, f"{buy.who} and {buy.action.target} shift {5 * buy.points} feet."))


def _reload(buy: Purchase) -> None:
    if (weapon := weapon_of(buy.decision.state, buy.who, buy.action)) and weapon.load:
        buy.decision.record(LoadChanged(buy.who, weapon.name, 1))


def _inspire(buy: Purchase) -> None:
    side = buy.decision.state[buy.who].sheet.side
    for ally in buy.decision.state.combatants.values():
        if ally.sheet.side == side and ally.name not in (buy.who, buy.action.target) and not ally.fallen:
            buy.boost("ip", buy.points, ally.name)


def encore(state: NovusState, who: str, action: Attack | Cast, target: str) -> Attack:
    """A plain attack with the weapon just used."""
    weapon = weapon_of(state, who, action) or state[who].sheet.every_weapon[0]
    distance = action.range if isinstance(action, Attack) else 0
    off_hand = isinstance(action, Attack) and action.off_hand
    return Attack(target, weapon.name, usual_move(weapon, distance).name, distance, off_hand=off_hand)


def _lightning(buy: Purchase) -> None:
    if buy.at == buy.who:
        buy.decision.forbid(*self_attack(buy.who))
    attack = encore(buy.decision.state, buy.who, buy.action, buy.at or buy.action.target)
    buy.decision.record(AttackGranted(buy.who, attack, BOON_EFFECT))


_TABLE = (
    Boon("Strong Attack", 1, "Add the Str bonus to the damage.", lambda buy: buy.add_stat("str")),
    Boon("Skilled Attack", 1, "Add half the skill's ranks to the damage.", lambda buy: buy.add_damage(buy.ranks // 2)),
    Boon("Adrenal Surge", 1, "Add the Will bonus to the damage.", lambda buy: buy.add_stat("will")),
    Boon("Bleeder", 1, "The foe loses 1 HP a round for each point.", _bleed, scales=True),
    Boon(
        "Daze Foe",
        1,
        "The foe is at -4 for a round.",
        lambda buy: afflict(buy.decision, buy.action.target, DAZED, 1, BOON_EFFECT),
    ),
    Boon(
        "Knock Prone",
        1,
        "The foe has DEF 12 until back up.",
        lambda buy: put_condition(buy.decision, buy.action.target, PRONE, BOON_EFFECT),
    ),
    Boon(
        "Disarm Foe",
        1,
        "The foe makes a Str Save or drops the weapon.",
        lambda buy: disarm(buy.decision, buy.action.target, Term("ranks", buy.ranks, WEAPON_DISARM)),
    ),
    Boon("Defensive Posture", 1, "DEF +2 next round.", lambda buy: buy.boost("def", 2)),
    Boon(
        "Initiative Boost",
        1,
        "Initiative +2 next round for each point.",
        lambda buy: buy.boost("ip", 2 * buy.points),
        scales=True,
    ),
    Boon("Combat Shuffle", 1, "Both shift 5 feet for each point.", _shuffle, scales=True),
    Boon("Rapid Reload", 1, "The bow is loaded again at once.", _reload),
    Boon(
        "Attack Boost",
        2,
        "Next round's first attack has AB +1 for each point.",
        lambda buy: buy.boost("ab", buy.points),
        scales=True,
    ),
    Boon("Inspiring Attack", 2, "Allies have initiative +1 next round for each point.", _inspire, scales=True),
    Boon("Lightning Attack", 2, "One more attack now, on any foe.", _lightning),
)
BOONS = {boon.name: boon for boon in _TABLE}
_EXCLUDES = {"Strong Attack": "Adrenal Surge", "Adrenal Surge": "Strong Attack"}
_CLOUDING = ("Daze Foe", OTHER)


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
    if name == "Bleeder" and not (weapon and weapon.can_be("slashing", "piercing")):
        yield BOON_EFFECT, "Bleeder needs a weapon that slashes or pierces. Pick another Boon."
    if name == "Rapid Reload" and not (weapon and weapon.bow):
        yield BOON_EFFECT, "Rapid Reload needs a bow. Pick another Boon."
    if name == "Lightning Attack" and not weapon:
        yield BOON_EFFECT, "Lightning Attack needs a weapon. Pick another Boon."
    elif name == "Lightning Attack" and readying(state, state[who], encore(state, who, blow.action, who)):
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
    completes: ClassVar[bool] = True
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
        left = blow.boons + blow.head_boons - min(self.points, spendable(blow, self.boon))
        decision.record(BoonBought(self.who, self.boon, self.points, left, self.text))
        if boon:
            boon.apply(Purchase(decision, self.who, blow.action, boon.name, self.points, self.at))
