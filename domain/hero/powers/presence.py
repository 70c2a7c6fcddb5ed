"""Presence Attacks."""

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.hero.health.vitals import disability, require_able
from phasekeeper.domain.hero.model.attack import Modifier, one_offs
from phasekeeper.domain.hero.model.conditions import AWED, COWED, HESITANT
from phasekeeper.domain.hero.model.damage import MOST_DICE, Damage
from phasekeeper.domain.hero.model.state import FighterCommand, FighterEvent, HeroDecision
from phasekeeper.domain.hero.time.initiative import put_ahead
from phasekeeper.domain.rulebook import BadInput, Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

PRESENCE = Chapter("HERO", "Other attacks").rule(
    "PRESENCE",
    "A Presence Attack takes no time and no Attack Roll: 1d6 for each 5 PRE, which each target meets with PRE or "
    "EGO, whichever is better. Matching it lets the attacker act first in this Segment; 10 more makes the target "
    "hesitant, 20 awed and 30 cowed. Those it is not aimed at feel it one step less, and the Stunned not at all.",
    gm="The dice for the circumstances, and in 6th Edition the +40 step and how long the feeling lasts.",
)

CIRCUMSTANCES = {
    "combat": -1,
    "disadvantage": -1,
    "covered": -2,
    "repeated": -1,
    "surprise": 1,
    "power": 1,
    "violence": 1,
    "speech": 1,
    "retreat": 2,
    "rout": 4,
}
STEPS = ("impressed", HESITANT, AWED, COWED)


class PresenceRolled(FighterEvent, frozen=True):
    rule = PRESENCE
    dice: Sum
    damage: Damage
    total: int


class PresenceFelt(FighterEvent, frozen=True):
    rule = PRESENCE
    by: str
    margin: Sum
    effect: str = ""  # none if he is unmoved


class PresenceAttack(FighterCommand, frozen=True):
    is_check = True
    targets: tuple[str, ...]
    bystanders: tuple[str, ...] = ()
    circumstances: tuple[str, ...] = ()
    modifiers: tuple[Modifier, ...] = ()

    @property
    def judged(self) -> tuple[int, ...]:
        return tuple(CIRCUMSTANCES.get(name, 0) for name in self.circumstances)

    def decide(self, decision: HeroDecision) -> None:
        require_able(decision, self.who)
        fighter = decision.state[self.who]
        presence = max(fighter["pre"], 0)
        dice = sum_of(
            "Presence dice",
            Term(f"from PRE {presence}", presence // 5, PRESENCE, fighter.cause("pre")),
            *(Term(name, CIRCUMSTANCES.get(name, 0), PRESENCE) for name in self.circumstances),
            *one_offs(self.modifiers),
        )
        dice = dice.at_least(0, PRESENCE).at_most(MOST_DICE, "past the limit", PRESENCE)
        damage, throw = Damage(dice.total, half=presence % 5 >= 3), decision.dice.throw("damage")
        total = throw.called("total", str(damage), damage.thrown, damage.total((6,) * damage.thrown))
        if total is None and throw.calls:
            raise BadInput("Call a Presence Attack as `total N`, or give its `dice`.")
        total = damage.total(throw.faces(damage.thrown)) if total is None else total
        decision.record(PresenceRolled(self.who, dice, damage, total))
        felt = [who for who in dict.fromkeys((*self.targets, *self.bystanders)) if self._moves(decision, who, total)]
        put_ahead(decision, self.who, felt, PRESENCE)

    def _moves(self, decision: HeroDecision, who: str, total: int) -> bool:
        target = decision.state[who]
        if who == self.who:
            return False
        if disability(target) or target.sheet.automaton:
            decision.record(PointedOut(PRESENCE, f"{who} takes no notice."))
            return False
        nerve = "pre" if target["pre"] >= target["ego"] else "ego"
        margin = sum_of(
            "Margin",
            Term("rolled", total, PRESENCE),
            Term(nerve.upper(), -target[nerve], PRESENCE, target.cause(nerve)),
            Term("not aimed at", -10 * (who not in self.targets), PRESENCE),
        )
        step = STEPS[min(margin.total // 10, 3)] if margin.total >= 0 else ""
        decision.record(PresenceFelt(who, self.who, margin, step))
        for condition in {HESITANT: [HESITANT], AWED: [AWED], COWED: [AWED, COWED]}.get(step, []):
            put_condition(decision, who, condition, PRESENCE)
        return bool(step)
