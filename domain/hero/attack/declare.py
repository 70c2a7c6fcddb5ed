"""Making an attack: its time, its cost and the stance that it leaves."""

from typing import Self

from msgspec.structs import replace

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.hero.attack.classes import PUSHING
from phasekeeper.domain.hero.attack.costs import pay_for_attack, usage_of
from phasekeeper.domain.hero.attack.knockback import KB_ROLL
from phasekeeper.domain.hero.attack.legality import attack_faults
from phasekeeper.domain.hero.attack.locations import LOC_ROLL
from phasekeeper.domain.hero.attack.odds import Odds, odds_against
from phasekeeper.domain.hero.attack.prepare import prepare
from phasekeeper.domain.hero.attack.roll import roll_attack
from phasekeeper.domain.hero.health.vitals import require_able
from phasekeeper.domain.hero.mechanic import SPARE_DICE, announce, called, comes_off, limits_of, permit, remark_on
from phasekeeper.domain.hero.model.attack import PLAIN, Declaration, Details, Modifier
from phasekeeper.domain.hero.model.characteristics import characteristic_roll
from phasekeeper.domain.hero.model.measures import length
from phasekeeper.domain.hero.model.options import HEROIC, HIT_LOCATIONS, KNOCKBACK, KNOCKDOWN
from phasekeeper.domain.hero.model.questions import Intent, PreparedAttack
from phasekeeper.domain.hero.model.sheet import STRIKE
from phasekeeper.domain.hero.model.stance import StanceTaken
from phasekeeper.domain.hero.model.state import FighterCommand, FighterEvent, HeroDecision, HeroState, Signal
from phasekeeper.domain.hero.rolls import roll_against
from phasekeeper.domain.hero.time.actions import MOVE_LIMIT, full_move
from phasekeeper.domain.hero.time.phase import end_phase, spend_time
from phasekeeper.domain.messages import Command


class AttackMade(FighterEvent, frozen=True):
    wording = ("helps",)
    targets: tuple[str, ...]
    attack: str
    maneuver: str
    rule: str
    location: str = ""
    others: tuple[str, ...] = ()  # more attacks that are made with it
    helps: bool = False


class Pushed(FighterEvent, frozen=True):
    rule = PUSHING
    points: int


class MakeAttack(FighterCommand, frozen=True):
    is_attack = True
    targets: tuple[str, ...]
    attack: str
    maneuver: str = STRIKE.name
    range: int = 0
    wait: bool = False
    how: Details = PLAIN

    @property
    def declared(self) -> Declaration:
        return Declaration(self.who, self.targets, self.attack, self.maneuver, self.range, self.how)

    def odds(self, state: HeroState, target: str) -> Odds:
        return odds_against(state, prepare(state, self.declared), target)

    def decide(self, decision: HeroDecision) -> None:
        prepared = prepare(decision.state, self.declared)
        who, attack = self.who, prepared.attack
        others = tuple(each.attack for each in prepared.every[1:])
        intent = Intent(who, prepared.maneuvers, attack, self.targets, moves=prepared.moves, others=others)
        if prepared.carries_on:
            require_able(decision, who)
            permit(decision, intent)
        else:
            spend_time(decision, intent, prepared.takes)
        for rule, message in attack_faults(decision.state, prepared):
            decision.forbid(rule, message)
        names = ", ".join([each.name for each in prepared.maneuvers])
        more, rule = tuple(each.name for each in others), prepared.maneuver.rule
        decision.record(
            AttackMade(who, self.targets, self.attack, names, rule, self.how.location, more, prepared.helps)
        )
        if prepared.moves:
            _point_out_speed(decision, prepared)
            announce(decision, Signal.MOVED, who)
        announce(decision, Signal.ATTACKED, who, *self.targets)
        _push(decision, prepared)
        if _works(decision, prepared) and not _is_put_off(decision, prepared, wait=self.wait):
            roll_attack(decision, prepared, wait=self.wait)
            _point_out_unused(decision)
        for part in prepared.every:
            if part.attack.note and (part.form.damage or part.form.power != "other" or part.attack.negative):
                decision.record(remark_on(part.attack))
        decision.record(*(remark_on(each) for each in prepared.maneuvers if each.note))
        if not prepared.paid:
            _take_stance(decision, prepared)
            pay_for_attack(decision, prepared)
        if not prepared.carries_on:
            end_phase(decision, intent)

    def with_modifier(self, modifier: Modifier) -> Self:
        return replace(self, how=replace(self.how, modifiers=(*self.how.modifiers, modifier)))

    def replacing(self, old: Command) -> Self:
        # The old attack's damage dice are in the same entry or in a later one; this one's must be too.
        return replace(self, wait=old.wait) if isinstance(old, MakeAttack) else self


def _works(decision: HeroDecision, prepared: PreparedAttack) -> bool:
    """Make the rolls that its parts require, and say whether any of it is left."""
    parts = prepared.every
    if not (limited := [part for part in parts if limits_of(part.attack)]):
        return True
    for part in limited:
        part.works = comes_off(decision, prepared.fighter.name, usage_of(decision.state, part))
    if failed := [part.attack.name for part in parts if not part.works]:
        for part in parts:
            part.works &= part.attack.use.linked not in failed
    return any(part.works for part in parts)


def _is_put_off(decision: HeroDecision, prepared: PreparedAttack, *, wait: bool) -> bool:
    mechanics = called(prepared.calls.union(*[part.calls for part in prepared.every[1:]]))
    return any(each.delays(decision, prepared, wait=wait) for each in mechanics) if mechanics else False


def _point_out_unused(decision: HeroDecision) -> None:
    """Dice that show that the GM expected something else."""
    options, dice = decision.state.options, decision.dice
    if dice.purposes.isdisjoint((*SPARE_DICE, "location", "knockback")):
        return
    decision.record(*(remark for purpose, remark in SPARE_DICE.items() if dice.has(purpose)))
    if dice.has("location") and HIT_LOCATIONS not in options:
        decision.record(PointedOut(LOC_ROLL, f"The location is not used: the option {HIT_LOCATIONS} is off."))
    if dice.has("knockback") and {KNOCKBACK, KNOCKDOWN}.isdisjoint(options):
        decision.record(PointedOut(KB_ROLL, f"The Knockback roll is not used: the option {KNOCKBACK} is off."))


def _point_out_speed(decision: HeroDecision, prepared: PreparedAttack) -> None:
    """It is no refusal, since a target who comes to meet him adds to the velocity."""
    fighter = prepared.fighter
    ways = [each for each in fighter.sheet.movement if each.mode != "teleportation"]  # which has no velocity
    if ways and prepared.how.velocity > (most := max(full_move(fighter, each) for each in ways)):
        fastest = length(most, fighter.sheet.edition)
        decision.record(PointedOut(MOVE_LIMIT, f"That is faster than {fighter.name}'s own {fastest}."))


def _push(decision: HeroDecision, prepared: PreparedAttack) -> None:
    who, points = prepared.fighter.name, prepared.how.push
    if points and HEROIC in decision.state.options:
        margin = roll_against(decision, who, characteristic_roll(prepared.fighter, "ego"), "ego")
        points = 0 if margin is None else min(points, 5 + margin)
    if prepared.how.push:
        decision.record(Pushed(who, points))
        prepared.declared = replace(prepared.declared, how=replace(prepared.how, push=points))


def _take_stance(decision: HeroDecision, prepared: PreparedAttack) -> None:
    if lasting := prepared.lasting:
        name, change = " + ".join(each.name for each in lasting), sum(each.dcv for each in lasting)
        taken = StanceTaken(
            prepared.fighter.name, name, lasting[0].rule, change, any(each.halves_dcv for each in lasting)
        )
        for mechanic in called(prepared.calls):
            taken = mechanic.stance(decision.state, prepared, taken)
        decision.record(taken)
