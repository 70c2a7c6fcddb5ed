"""Damage Over Time."""

from collections.abc import Iterable

from msgspec.structs import replace

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.dice import KeptDice, Roll
from phasekeeper.domain.hero.advantages import LOCKOUT, NO_KNOCKBACK, ONE_DEFENSE
from phasekeeper.domain.hero.attack.apply import settle
from phasekeeper.domain.hero.attack.counting import count_hit_dice
from phasekeeper.domain.hero.attack.delayed import has_come
from phasekeeper.domain.hero.mechanic import Mechanic
from phasekeeper.domain.hero.model.abilities import LIMITS
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.conditions import Condition
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.state import FighterEvent, HeroDecision, HeroState, Ongoing, Signal, Tick
from phasekeeper.domain.hero.time.speed import rank
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Breach

OVER_TIME = LIMITS.rule(
    "OVER-TIME",
    "The hit of a Damage Over Time does nothing at once. The target is `afflicted`, and takes its dice after each "
    "gap of time until the doses run out, whatever becomes of the attacker. Each dose meets his defences by itself. "
    "With Lockout it cannot be used on him again meanwhile.",
    reading="A dose comes at the attacker's DEX, and has no Hit Location and no Knockback. Damage that is typed with "
    "the attack is kept for the doses in turn, and the engine rolls the rest.",
    gm="A cure: `unmark NAME afflicted` ends all the doses.",
)

AFFLICTED = "afflicted"


class Doses(Ongoing, frozen=True):
    kind, gives, target_breaks = "doses", ("", AFFLICTED), (Signal.LEFT, Signal.REFRESHED)
    hit: Hit
    left: int
    lands: Tick  # the next one
    dex: int
    dice: tuple[Roll, ...]  # the table's, for those that are left
    number: int  # which of those on him it is

    @property
    def due(self) -> int:
        return self.lands

    @property
    def figures(self) -> dict[str, str]:
        return {self.hit.attack: f"{self.left} to come"}

    def end(self, decision: HeroDecision) -> None:
        decision.record(DosesChanged(self.on, self.number, left=0))
        put_condition(decision, self.on, AFFLICTED, OVER_TIME, on=bool(Doses.find(decision.state, on=self.on)))


class DosesBegan(FighterEvent, frozen=True):
    rule = OVER_TIME
    hit: Hit
    dex: int
    dice: tuple[Roll, ...] = ()

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        form, number = self.hit.form, 1 + max((each.number for each in Doses.every(state, on=self.who)), default=0)
        first = Tick(state.tick + form.every)
        return state.replacing(new=Doses("", self.who, entry, self.hit, form.doses, first, self.dex, self.dice, number))


class DoseCame(FighterEvent, frozen=True):
    rule = OVER_TIME
    is_blow = True
    attack: str
    dose: int
    of: int


class DosesChanged(FighterEvent, frozen=True):
    rule = OVER_TIME
    number: int
    left: int
    so_far: tuple[int, int] = (0, 0)

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        [old] = (each for each in Doses.every(state, on=self.who) if each.number == self.number)
        hit, lands = replace(old.hit, so_far=self.so_far), Tick(old.lands + old.hit.form.every)
        new = replace(old, hit=hit, left=self.left, lands=lands, dice=_after_a_dose(old.dice))
        return state.replacing(old, new=new if self.left else None)


class OverTime(Mechanic):
    called_by = ("doses",)
    conditions = {AFFLICTED: Condition(OVER_TIME)}

    def prepare(self, state: HeroState, prepared: PreparedAttack) -> None:
        prepared.doses = prepared.attack.doses
        prepared.form = replace(prepared.form, limitations=(*prepared.form.limitations, NO_KNOCKBACK))

    def check(self, state: HeroState, prepared: PreparedAttack) -> Iterable[Breach]:
        name, own = prepared.attack.name, (prepared.fighter.name, prepared.attack.name)
        if prepared.held_back:
            yield OVER_TIME, f"{name} works over time, and cannot be held back. Make it a plain attack."
        for target in prepared.declared.targets if prepared.attack.has(LOCKOUT) else ():
            if any((each.hit.who, each.hit.attack) == own for each in Doses.every(state, on=target)):
                yield OVER_TIME, f"{name} is still at work on {target}. Choose another target or attack."

    def holds_back(self, decision: HeroDecision, hit: Hit) -> bool:
        if not hit.form.doses:
            return False
        dice, dex = tuple(_given(decision, hit)), rank(decision.state, decision.state[hit.who])
        for target in hit.targets:
            own = replace(hit, target=target, others=(), more=False, was_awake=False, recoil=0, falls=False)
            decision.record(DosesBegan(target, own, dex, dice))
            put_condition(decision, target, AFFLICTED, OVER_TIME)
        return True

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        for each in Doses.every(decision.state):
            if each in decision.state.ongoing and has_come(decision.state, signal, who, each.lands, each.dex):
                _dose(decision, each)


def _given(decision: HeroDecision, hit: Hit) -> Iterable[Roll]:
    """The table's dice, read now so that impossible ones are refused while they can still be typed again."""
    for purpose in ("damage", "stundie") * hit.form.doses:
        if decision.dice.has(purpose) and (throw := decision.dice.throw(purpose)).given:
            faces = count_hit_dice(throw, hit, decision.state.edition) if purpose == "damage" else throw.faces(1)
            yield replace(throw.given, purpose=purpose, faces=faces)


def _after_a_dose(dice: tuple[Roll, ...]) -> tuple[Roll, ...]:
    purposes = [each.purpose for each in dice]
    return tuple(each for place, each in enumerate(dice) if purposes.index(each.purpose) != place)


def _dose(decision: HeroDecision, doses: Doses) -> None:
    hit, form = doses.hit, doses.hit.form
    decision.record(DoseCame(doses.on, hit.attack, form.doses - doses.left + 1, form.doses))
    dice, decision.dice = decision.dice, KeptDice(doses.dice, decision.dice)
    stun, body = settle(decision, hit if hit.who in decision.state.combatants else replace(hit, who=""))
    decision.dice = dice
    if doses.left == 1:
        doses.end(decision)
    else:
        so_far = (hit.so_far[0] + stun, hit.so_far[1] + body) if form.has(ONE_DEFENSE) else (0, 0)
        decision.record(DosesChanged(doses.on, doses.number, doses.left - 1, so_far))
