"""Spending the Snag Points of a wide miss, and the Fate Points that buy a Boon or ward off a Snag."""

from collections.abc import Iterator
from itertools import count
from typing import ClassVar, Literal

from msgspec import Struct

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.novus.actions import Attack, Cast
from phasekeeper.domain.novus.attack import SNAG_POINTS
from phasekeeper.domain.novus.boons import BOON_HIT, weapon_of
from phasekeeper.domain.novus.effects import EffectBegan
from phasekeeper.domain.novus.expiry import afflict, last_round
from phasekeeper.domain.novus.gear import Weapon
from phasekeeper.domain.novus.health import hurt
from phasekeeper.domain.novus.moves import usual_move
from phasekeeper.domain.novus.plan import AttackGranted, plain_attack
from phasekeeper.domain.novus.roll import FATE_SPEND, spend_fate
from phasekeeper.domain.novus.sheet import NovusSheet
from phasekeeper.domain.novus.spells import spell_points
from phasekeeper.domain.novus.state import STRAINED, Fighter, NovusCommand, NovusDecision, NovusEvent, NovusState
from phasekeeper.domain.novus.values import ARMOR_RATING, armor, base_damage
from phasekeeper.domain.novus.weapons import GripChanged, handling, readying
from phasekeeper.domain.rulebook import BadInput, Breach, Refusal
from phasekeeper.domain.terms import Sum, Term, sum_of

TEN_MINUTES = 120  # in rounds
FUMBLE, STRAIN, MISHAP = "Fumble", "Strain", "Mishap"
WILD_BLOW, SHATTER, BACKLASH = "Wild Blow", "Shatter", "Backlash"
_BY_FATE = "Fate"


class Snag(Struct, frozen=True):
    name: str
    price: int
    text: str
    only: Literal["weapon", "spell"] | None = None
    enforced: bool = True


_TABLE = (
    Snag(FUMBLE, 1, "The weapon is dropped."),
    Snag(STRAIN, 1, "-1 on all actions for ten minutes."),
    Snag("Slow", 1, "The task takes a round longer.", enforced=False),
    Snag("Noise", 1, "Foes within 100 feet are alerted.", enforced=False),
    Snag("Dud", 1, "The spell seems to work, and does nothing.", "spell", enforced=False),
    Snag(MISHAP, 2, "1d10 damage to oneself, less AR."),
    Snag("Breakage", 2, "The weapon breaks."),
    Snag("Setback", 2, "The task must be begun again.", enforced=False),
    Snag(WILD_BLOW, 2, "A new attack, on the nearest ally.", "weapon"),
    Snag("Stray", 2, "The spell lands on whoever is nearest its target.", "spell", enforced=False),
    Snag(SHATTER, 3, "The weapon breaks and deals its wielder double damage.", "weapon"),
    Snag(BACKLASH, 3, "The caster takes the Will bonus for each Spell Point.", "spell"),
)
SNAGS = {snag.name: snag for snag in _TABLE}


def snag_faults(state: NovusState, who: str, snag: Snag) -> Iterator[Breach]:
    blow = state.blows[who]
    if snag.price > blow.snags:
        yield SNAG_POINTS, f"{snag.name} takes {snag.price} in Snag Points, and {who} has {blow.snags}. Pick another."
    if snag.only not in (None, "spell" if isinstance(blow.action, Cast) else "weapon"):
        yield SNAG_POINTS, f"{snag.name} happens only with a {snag.only}. Pick another."


def backlash(sheet: NovusSheet, cast: Cast) -> Sum:
    value = max(0, sheet.bonus("will")) * spell_points(sheet, cast).total
    return sum_of("Damage", Term("Will bonus × Spell Points", value, SNAG_POINTS))


def shattering(sheet: NovusSheet, weapon: Weapon) -> Sum:
    double = 2 * max(0, base_damage(sheet, weapon, usual_move(weapon)).total)
    return sum_of("Damage", Term("twice Base Damage", double, SNAG_POINTS))


def _strain(decision: NovusDecision, fighter: Fighter) -> None:
    """The first is a condition, and each further one an effect with its own ten minutes."""
    last = last_round(decision.state, fighter, TEN_MINUTES)
    if STRAINED not in fighter.conditions:
        afflict(decision, fighter.name, STRAINED, last, SNAG_POINTS)
        return
    taken = {each.label for each in fighter.effects}
    label = next(name for number in count(2) if (name := f"Strain {number}") not in taken)
    decision.record(EffectBegan(fighter.name, label, "actions", -1, SNAG_POINTS, last))


class SnagSuffered(NovusEvent, frozen=True):
    rule: ClassVar[str] = SNAG_POINTS
    who: str
    snag: str
    points: int

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        return state.changing_blow(self.who, snags=max(0, state.blows[self.who].snags - self.points))


class SufferSnag(NovusCommand, frozen=True):
    completes = True
    who: str
    snag: str
    at: str = ""  # the ally whom a Wild Blow finds

    def decide(self, decision: NovusDecision) -> None:
        if (snag := SNAGS.get(self.snag)) is None:
            raise BadInput(f"There is no Snag called {self.snag}.")
        if self.who not in decision.state.blows:
            raise Refusal(BOON_HIT, f"{self.who} has not just rolled. A Snag follows `resolve`.")
        for rule, message in snag_faults(decision.state, self.who, snag):
            decision.forbid(rule, message)
        decision.record(SnagSuffered(self.who, snag.name, snag.price))
        if not (snag.enforced and self._apply(decision, decision.state.blows[self.who].action)):
            decision.record(PointedOut(SNAG_POINTS, f"The GM settles it: {snag.text}"))

    def _apply(self, decision: NovusDecision, action: Attack | Cast) -> bool:
        who, name, sheet = self.who, self.snag, decision.state[self.who].sheet
        weapon = weapon_of(decision.state, who, action)
        broken = weapon is not None and decision.state[who].grip(weapon.name) == "broken"
        if name == STRAIN:
            _strain(decision, decision.state[who])
        elif name == MISHAP:
            die = Term("1d10", decision.dice.throw("snag").total(1, 10), SNAG_POINTS)
            damage = sum_of("Damage", die, Term("AR", -armor(decision.state[who]).total, ARMOR_RATING))
            hurt(decision, who, damage.at_least(0, ARMOR_RATING))
        elif name == BACKLASH and isinstance(action, Cast):
            hurt(decision, who, backlash(sheet, action))
        elif name == WILD_BLOW:
            attack = plain_attack(decision.state, who, action, decision.state[self.at].name)
            # It is the same arrow or throw, gone astray.
            for needed in [] if broken else readying(decision.state, decision.state[who], attack):
                decision.record(*handling(decision.state, decision.state[who], needed))
            decision.record(AttackGranted(who, attack, SNAG_POINTS))
        elif weapon and not weapon.is_natural and name != BACKLASH:
            if not broken:
                decision.record(GripChanged(who, weapon.name, "dropped" if name == FUMBLE else "broken", SNAG_POINTS))
            if name == SHATTER:
                hurt(decision, who, shattering(sheet, weapon))
        else:
            return False
        return True


class FateInvoked(NovusEvent, frozen=True):
    rule: ClassVar[str] = FATE_SPEND
    who: str
    on: Literal["boon", "snag"]

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        blow = state.blows[self.who]
        if self.on == "snag":
            return state.changing_blow(self.who, snags=blow.snags - 1)
        return state.changing_blow(self.who, boons=blow.boons + 1, bought=(*blow.bought, _BY_FATE))


class InvokeFate(NovusCommand, frozen=True):
    completes = True
    who: str
    on: Literal["boon", "snag"]

    def decide(self, decision: NovusDecision) -> None:
        blow = decision.state.blows.get(self.who)
        if blow is None or not (blow.hit if self.on == "boon" else blow.snags):
            lacks = "has not just hit anyone" if self.on == "boon" else "has no Snag Point"
            raise Refusal(BOON_HIT, f"{self.who} {lacks}. Fate is spent straight after `resolve`.")
        if self.on == "boon" and _BY_FATE in blow.bought:
            decision.forbid(FATE_SPEND, "Fate buys one Boon Point for a roll, and already has.")
        spend_fate(decision, self.who, 2 if self.on == "boon" else 1)
        decision.record(FateInvoked(self.who, self.on))
