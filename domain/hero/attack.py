"""Making an attack: its time, its cost and the stance that it leaves."""

from typing import ClassVar, Self

from msgspec.structs import replace

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.hero import maneuver_rules as rules
from phasekeeper.domain.hero.characteristics import characteristic_roll
from phasekeeper.domain.hero.charges import use_charges
from phasekeeper.domain.hero.classes import PUSHING
from phasekeeper.domain.hero.commitments import give_up, moved_away
from phasekeeper.domain.hero.conditions import GRABBING
from phasekeeper.domain.hero.endurance import spend_end
from phasekeeper.domain.hero.haymaker import wind_up
from phasekeeper.domain.hero.health import require_able
from phasekeeper.domain.hero.knockback import KB_ROLL
from phasekeeper.domain.hero.legality import continuing, faults
from phasekeeper.domain.hero.level_faults import Deed
from phasekeeper.domain.hero.locations import LOC_ROLL
from phasekeeper.domain.hero.maneuvers import SET, STRAFE, STRIKE, moves
from phasekeeper.domain.hero.odds import Assault, Odds, cost_of, prepare, reckon
from phasekeeper.domain.hero.options import HEROIC, HIT_LOCATIONS, KNOCKBACK, KNOCKDOWN
from phasekeeper.domain.hero.phase import StanceTaken, end_phase, spend_time
from phasekeeper.domain.hero.plan import PLAIN, Manner, Plan
from phasekeeper.domain.hero.sheet import FULL, HALF
from phasekeeper.domain.hero.skill import roll_against
from phasekeeper.domain.hero.state import HeroCommand, HeroDecision, HeroEvent, HeroState
from phasekeeper.domain.hero.to_hit import activates
from phasekeeper.domain.hero.volley import fire
from phasekeeper.domain.messages import Command, EntryNumber
from phasekeeper.domain.rulebook import BadInput


class AttackMade(HeroEvent, frozen=True):
    who: str
    targets: tuple[str, ...]
    attack: str
    maneuver: str
    rule: str
    location: str = ""


class Pushed(HeroEvent, frozen=True):
    rule: ClassVar[str] = PUSHING
    who: str
    points: int


class AimTaken(HeroEvent, frozen=True):
    rule: ClassVar[str] = rules.MAN_SET
    who: str
    target: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, aim=(self.target, entry))


class TakeAim(HeroCommand, frozen=True):
    who: str
    target: str
    attack: str | None = None

    def decide(self, decision: HeroDecision) -> None:
        sheet = decision.state[self.who].sheet
        ranged = (attack for attack in sheet.attacks if attack.kind == "ranged")
        attack = sheet.attack(self.attack) if self.attack else next(ranged, None)
        spend_time(decision, self.who, FULL)
        if attack is None or attack.kind != "ranged":
            decision.forbid(rules.MAN_FITS, f"Set helps only a Ranged attack. {self.who} needs one to aim.")
        decision.record(AimTaken(self.who, decision.state[self.target].name))
        end_phase(decision, self.who, Deed(SET, attack))


class MakeAttack(HeroCommand, frozen=True):
    is_attack: ClassVar[bool] = True
    who: str
    targets: tuple[str, ...]
    attack: str
    maneuver: str = STRIKE.name
    range: int = 0
    wait: bool = False
    how: Manner = PLAIN

    @property
    def plan(self) -> Plan:
        return Plan(self.who, self.targets, self.attack, self.maneuver, self.range, self.how)

    def odds(self, state: HeroState, target: str) -> Odds:
        return reckon(state, prepare(state, self.plan), target)

    def decide(self, decision: HeroDecision) -> None:
        assault = prepare(decision.state, self.plan)
        if not self.targets and assault.uses(rules.MAN_HAYMAKER):
            raise BadInput("A Haymaker needs a target. Type `attack TARGET as Haymaker`.")
        deed = Deed(assault.maneuver, assault.attack, assault.also)
        carries_on, paid = continuing(decision.state, assault)
        if carries_on:
            require_able(decision, self.who)
        else:
            spend_time(decision, self.who, _takes(assault), deed)
        for rule, message in faults(decision.state, assault):
            decision.forbid(rule, message)
        names = ", ".join(each.name for each in assault.maneuvers)
        decision.record(
            AttackMade(self.who, self.targets, self.attack, names, assault.maneuver.rule, self.how.location)
        )
        if moves(assault.maneuver) or STRAFE in assault.maneuvers:
            moved_away(decision, self.who)
        aim = assault.fighter.aim
        give_up(decision, self.who, "cover", "haymaker", *(() if aim and aim[0] in self.targets else ("aim",)))
        assault = _push(decision, assault)
        cost, attack = cost_of(decision.state, assault), assault.attack
        if attack.activation is None or activates(decision, self.who, attack.name, attack.activation):
            if assault.uses(rules.MAN_HAYMAKER):
                wind_up(decision, assault, wait=self.wait)
            else:
                follows_grab = carries_on and assault.maneuver.rule == rules.GRAB_HOLD
                fire(decision, assault, wait=self.wait, sure=follows_grab or attack.power == "aid")
                _point_out_unused(decision)
        if not paid:
            _take_stance(decision, assault)
            use_charges(decision, self.who, attack, assault.shots + self.how.boost)
            spend_end(decision, self.who, *cost.terms)
        if not carries_on:
            end_phase(decision, self.who, deed)

    def replacing(self, old: Command) -> Self:
        # The old attack's damage dice are in the same entry or in a later one; this one's must be too.
        return replace(self, wait=old.wait) if isinstance(old, MakeAttack) else self


def _point_out_unused(decision: HeroDecision) -> None:
    """Dice that show that the GM expected something else."""
    options = decision.state.options
    if decision.dice.has("block"):
        text = "The Block roll is not used: nobody could Block this. `late NAME: abort block` lets one in."
        decision.record(PointedOut(rules.MAN_BLOCK, text))
    if decision.dice.has("location") and HIT_LOCATIONS not in options:
        decision.record(PointedOut(LOC_ROLL, f"The location is not used: the option {HIT_LOCATIONS} is off."))
    if decision.dice.has("knockback") and {KNOCKBACK, KNOCKDOWN}.isdisjoint(options):
        decision.record(PointedOut(KB_ROLL, f"The Knockback roll is not used: the option {KNOCKBACK} is off."))


def _takes(assault: Assault) -> int:
    rapid = assault.fighter.sheet.rapid_attack
    return max(HALF if rapid and each.rule == rules.MAN_SWEEP else each.takes for each in assault.maneuvers)


def _push(decision: HeroDecision, assault: Assault) -> Assault:
    plan, points = assault.plan, assault.plan.how.push
    if not points:
        return assault
    if HEROIC in decision.state.options:
        margin = roll_against(decision, plan.who, characteristic_roll(assault.fighter, "ego"), "ego")
        points = 0 if margin is None else min(points, 5 + margin)
    decision.record(Pushed(plan.who, points))
    return replace(assault, plan=replace(plan, how=replace(plan.how, push=points)))


def _take_stance(decision: HeroDecision, assault: Assault) -> None:
    who = assault.fighter.name
    lasting = [each for each in assault.maneuvers if each.dcv or each.halves_dcv or each.rule == rules.MAN_SUPPRESS]
    if not lasting:
        return
    # While he holds on, that replaces the Grab's own modifier.
    holds = GRABBING in decision.state[who].conditions
    grab_dcv = sum(each.dcv for each in lasting if holds and each.effect == "grab")
    name, dcv = " + ".join(each.name for each in lasting), sum(each.dcv for each in lasting) - grab_dcv
    halves = any(each.halves_dcv for each in lasting)
    decision.record(StanceTaken(who, name, lasting[0].rule, dcv, halves, grab_dcv=grab_dcv))
