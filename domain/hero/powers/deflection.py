"""Deflection and Reflection. The Block itself is the maneuver's."""

from msgspec.structs import replace

from phasekeeper.domain.hero.advantages import THROWN, active_points
from phasekeeper.domain.hero.attack.apply import deal
from phasekeeper.domain.hero.attack.odds import odds_against
from phasekeeper.domain.hero.attack.prepare import prepare
from phasekeeper.domain.hero.attack.protection import is_any
from phasekeeper.domain.hero.attack.ranges import range_terms
from phasekeeper.domain.hero.attack.roll import AttackRolled
from phasekeeper.domain.hero.health.vitals import require_able
from phasekeeper.domain.hero.mechanic import POWERS, SwitchedPower, end_all
from phasekeeper.domain.hero.model.attack import Declaration, Modifier, one_offs
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.sheet import STRIKE, Attack, ConstantPower, Edition, HeroSheet, parted
from phasekeeper.domain.hero.model.state import FighterCommand, FighterEvent, HeroDecision, HeroState, Ongoing, Signal
from phasekeeper.domain.hero.powers.switches import powers_on
from phasekeeper.domain.hero.rolls import HIT_ROLL, needed, succeeds
from phasekeeper.domain.hero.values import dcv, in_his_state, own_ocv
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Chapter, NothingToDo

_chapter = Chapter("HERO", "Damage and defences")
DEFLECTION = _chapter.rule(
    "DEFLECTION",
    "Someone with Deflection on may Block Ranged attacks as he would HTH ones, but not area or mental ones. Its levels "
    "add to his OCV. In 5th Edition it has a grade, each including those before it: `thrown`, `arrows`, `bullets`, or "
    "any. In 6th Edition it costs END, and a Block for someone else takes the range penalty in place of the -2.",
    basis="unconfirmed",
    reading="An attack is thrown if it has that Advantage or tag, and an arrow if it is tagged `arrows` or `bows`. Any "
    "attack on PD counts as a bullet. Combat Skill Levels help if they cover Block or name the power.",
    gm="Whether he perceives the attack, and the range of a Block for someone else: `mod block`.",
)
REFLECTION = _chapter.rule(
    "REFLECTION",
    "Someone with Reflection who has Blocked a Ranged attack may send it back at once, with an Attack Roll that takes "
    "no time. In 6th Edition the attack may have no more Active Points than the Reflection has levels.",
    basis="unconfirmed",
    reading="The chance is gone once anyone else acts. He rolls with his own OCV, at the range that the attack came "
    "from, and a hit does what one hit of it would have done.",
    gm="Whether he may send it at someone else: `allow`.",
)

_ARROWS = ("arrows", "arrow", "bows", "bow")


class Caught(Ongoing, frozen=True):
    """An attack of `by`'s that `on` may send back."""

    kind, target_breaks = "caught", (Signal.DISABLED,)
    declared: Declaration

    def needs(self, sheet: HeroSheet) -> object:
        return sheet

    def end(self, decision: HeroDecision) -> None:
        decision.record(CatchEnded(self.on))


class AttackCaught(FighterEvent, frozen=True):
    rule = REFLECTION
    declared: Declaration

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        caught = Caught(self.declared.who, self.who, entry, self.declared)
        return state.replacing(Caught.find(state, on=self.who), new=caught)


class CatchEnded(FighterEvent, frozen=True):
    rule = REFLECTION
    target: str = ""  # at whom he sends it, if he does
    attack: str = ""

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.replacing(Caught.find(state, on=self.who))


class Reflect(FighterCommand, frozen=True):
    target: str = ""  # its maker unless given
    modifiers: tuple[Modifier, ...] = ()
    wait: bool = False

    def decide(self, decision: HeroDecision) -> None:
        state, fighter = decision.state, decision.state[self.who]
        if not (caught := Caught.find(state, on=self.who)):
            raise NothingToDo(f"{self.who} has just Blocked nothing that he can Reflect.")
        require_able(decision, self.who)
        foe, prepared = state[self.target or caught.by], prepare(state, caught.declared)
        if foe.name != caught.by:
            decision.forbid(REFLECTION, f"It goes back at {caught.by}. Leave {foe.name} out.")
        own = Attack(next((each.name for each in powers_on(state, self.who, Reflection.name)), ""), "ranged")
        distance = range_terms(replace(prepared, fighter=fighter, attack=own, maneuvers=(STRIKE,)))
        offense = own_ocv(fighter, own, STRIKE).plus(*distance, *one_offs(self.modifiers))
        offense, defence = in_his_state(state, fighter, own, offense, foe), dcv(state, foe, "ranged", foe=fighter)
        need, roll = needed(offense, defence), decision.dice.throw("attack").total(3)
        decision.record(
            CatchEnded(self.who, foe.name, prepared.attack.name),
            AttackRolled(self.who, foe.name, offense, defence, need, succeeds(roll, need), HIT_ROLL, roll),
        )
        odds = odds_against(state, replace(prepared, sure=REFLECTION), foe.name)
        if succeeds(roll, need) and odds.hit and not any(guard.stops(decision) for guard in odds.guards):
            deal(decision, replace(odds.hit, who=self.who, ocv=offense, location=""), wait=self.wait)


class Deflection(SwitchedPower):
    name, rule, always_on, costs_end = "deflection", DEFLECTION, True, (6,)

    def points(self, levels: int, edition: Edition) -> int:
        return 20 + 2 * levels


class Reflection(SwitchedPower):
    name, rule, always_on, called_by = "reflection", REFLECTION, True, (Caught.kind,)
    costs_end = (6,)

    def points(self, levels: int, edition: Edition) -> int:
        return 2 * levels // 3 or 20

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        if signal in (Signal.ACTS, Signal.SEGMENT_ENDS):
            end_all(decision, Caught.every(decision.state))


def deflection_of(state: HeroState, who: str, form: Attack) -> ConstantPower | None:
    """What he has on that can Block this Ranged attack."""
    fitting = (each for each in powers_on(state, who, Deflection.name) if _covers(each, form))
    return max(fitting, key=lambda each: each.levels, default=None) if form.kind == "ranged" else None


def catch(decision: HeroDecision, who: str, prepared: PreparedAttack) -> None:
    """Let someone who has Blocked it send it back, if he can."""
    state, form, declared = decision.state, prepared.form, prepared.declared
    plain = form.damage and not (form.power in POWERS and POWERS[form.power].kept_up)
    points = active_points(prepared.attack, state.edition)
    if plain and any(not 0 < each.levels < points for each in powers_on(state, who, Reflection.name)):
        alone = replace(declared, targets=(who,), attack=form.name, how=replace(declared.how, others=()))
        decision.record(AttackCaught(who, alone))


def _covers(power: ConstantPower, form: Attack) -> bool:
    thrown = bool(form.has(THROWN)) or is_any(form, [THROWN])
    arrow = thrown or is_any(form, _ARROWS)
    grades = {"any": True, THROWN: thrown, "arrows": arrow, "bullets": arrow or is_any(form, ["physical"])}
    named = any(grades.get(word) or is_any(form, [word]) for word in parted(power.affects or "any"))
    return named and not is_any(form, power.against)
