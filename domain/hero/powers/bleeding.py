"""The option of Bleeding."""

from msgspec.structs import replace

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.hero.attack.declare import AttackMade
from phasekeeper.domain.hero.health.vitals import update_conditions
from phasekeeper.domain.hero.mechanic import Mechanic
from phasekeeper.domain.hero.model.abilities import TURN
from phasekeeper.domain.hero.model.attack import Modifier, one_offs
from phasekeeper.domain.hero.model.conditions import Condition
from phasekeeper.domain.hero.model.options import BLEEDING
from phasekeeper.domain.hero.model.questions import Blow, Intent
from phasekeeper.domain.hero.model.sheet import FULL
from phasekeeper.domain.hero.model.state import (
    DEAD,
    FighterCommand,
    FighterEvent,
    HeroDecision,
    HeroState,
    Ongoing,
    Signal,
    Tick,
)
from phasekeeper.domain.hero.powers.healing import wounds
from phasekeeper.domain.hero.powers.wounds import WOUNDS
from phasekeeper.domain.hero.rolls import SKILL_ROLL, roll_against
from phasekeeper.domain.hero.skills import own_skill
from phasekeeper.domain.hero.time.actions import Moved
from phasekeeper.domain.hero.time.phase import end_if_spent, spend_time
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import NothingToDo
from phasekeeper.domain.terms import Sum, Term, sum_of

WOUND_BLEED = WOUNDS.rule(
    "WOUND-BLEED",
    "With the option bleeding, as each Segment 1 begins, someone loses 1d6 STUN for each 5 BODY that he has lost, or "
    "part of 5, up to 6d6. It is a die fewer if all of it was Normal damage. Any 6 costs 1 BODY too, once a Turn. "
    "After a Turn of rest it stops on a total of no more than 1 for 1d6, and 4 more for each further die. Paramedics, "
    "a Full Phase, stops it too. After a Turn in which he uses STR or makes a Full Move, it opens again if 3d6 is "
    "under 9 and its dice, less what Paramedics was made by.",
    reading="The roll that stops it is still lost. Rest is a Turn with no new wound, HTH attack or Full Move. Someone "
    "without Paramedics rolls 8 or less. An automaton does not bleed.",
)

BLEEDS = "bleeding"
_MOST_DICE, _UNTRAINED = 6, 8


class Wound(Ongoing, frozen=True):
    kind = "wound"
    strained: Tick  # when he was last wounded, or exerted himself
    cut: bool = False  # some of it was Killing damage
    open: bool = False
    stopped: bool = False  # it was open, and may open again
    margin: int = 0  # of the Paramedics roll that stopped it
    faces: tuple[int, ...] = ()  # that the table has thrown for the coming Turn

    @property
    def gives(self) -> tuple[str, str]:
        return "", BLEEDS * self.open

    def end(self, decision: HeroDecision) -> None:
        decision.record(WoundChanged(self.on))
        put_condition(decision, self.on, BLEEDS, WOUND_BLEED, on=False)


class WoundChanged(FighterEvent, frozen=True):
    rule = WOUND_BLEED
    strained: Tick | None = None  # None if it is gone
    cut: bool = False
    open: bool = False
    stopped: bool = False
    margin: int = 0
    faces: tuple[int, ...] = ()

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        old, figures = Wound.find(state, on=self.who), (self.cut, self.open, self.stopped, self.margin, self.faces)
        new = (
            None if self.strained is None else Wound("", self.who, old.cause if old else entry, self.strained, *figures)
        )
        return state.replacing(old, new=new)


class BloodLost(FighterEvent, frozen=True):
    rule, is_blow = WOUND_BLEED, True
    dice: Sum
    faces: tuple[int, ...]

    @property
    def body(self) -> int:
        return int(6 in self.faces)

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.having(state.combatants[self.who].losing(stun=sum(self.faces), body=self.body))


class WoundTried(FighterEvent, frozen=True):
    rule, rolled_for = WOUND_BLEED, "wound"
    under: Sum
    roll: int


class BleedingThrown(FighterEvent, frozen=True):
    rule = WOUND_BLEED


class Bleed(FighterCommand, frozen=True):
    """The table's dice for the coming Segment 1."""

    def decide(self, decision: HeroDecision) -> None:
        wound = _open_wound(decision.state, self.who)
        faces = decision.dice.throw("bleeding").faces(bleeding_dice(decision.state, wound).total)
        decision.record(BleedingThrown(self.who))
        _change(decision, replace(wound, faces=faces))


class Bandage(FighterCommand, frozen=True):
    target: str
    modifiers: tuple[Modifier, ...] = ()

    def decide(self, decision: HeroDecision) -> None:
        _open_wound(decision.state, self.target)
        spend_time(decision, Intent(self.who), FULL)
        untrained = sum_of("Paramedics", Term("untrained", _UNTRAINED, SKILL_ROLL))
        need = (own_skill(decision.state[self.who], "Paramedics") or untrained).plus(*one_offs(self.modifiers))
        margin, wound = roll_against(decision, self.who, need, "skill"), Wound.find(decision.state, on=self.target)
        if margin is not None and wound:
            _change(decision, replace(wound, open=False, stopped=True, margin=margin, strained=Tick(0), faces=()))
        end_if_spent(decision, Intent(self.who))


class Bleeding(Mechanic):
    called_by = (BLEEDING, Wound.kind)
    conditions = {BLEEDS: Condition(WOUND_BLEED)}

    def suffers(self, decision: HeroDecision, blow: Blow) -> None:
        state, who = decision.state, blow.target.name
        if blow.taken[1].total and BLEEDING in state.options and not blow.target.sheet.automaton:
            old = Wound.find(state, on=who)
            wound = Wound("", who, decision.entry, state.tick, blow.hit.damage.killing or bool(old and old.cut))
            _change(
                decision, replace(wound, open=bleeding_dice(state, wound).total > 0, faces=old.faces if old else ())
            )

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        state = decision.state
        for wound in Wound.every(state) if signal is Signal.TURN_ENDS else ():
            _as_the_turn_ends(decision, wound)
        for wound in Wound.every(state, on=who) if signal in (Signal.ATTACKED, Signal.MOVED) else ():
            if wound.strained != state.tick and _exerts_himself(decision, who):
                _change(decision, replace(wound, strained=state.tick))
        for wound in Wound.every(state, on=who) if signal is Signal.REFRESHED else ():
            wound.end(decision)


def bleeding_dice(state: HeroState, wound: Wound) -> Sum:
    lost = wounds(state[wound.on], "body")
    dice = sum_of("Dice", Term(f"for {lost} BODY", min(-(-lost // 5), _MOST_DICE), WOUND_BLEED, wound.cause))
    return dice.plus(Term("Normal damage only", -(not wound.cut), WOUND_BLEED)).at_least(0, WOUND_BLEED)


def _open_wound(state: HeroState, who: str) -> Wound:
    if (wound := Wound.find(state, on=state[who].name)) and wound.open:
        return wound
    raise NothingToDo(f"{who} is not bleeding. For someone dying, `unmark NAME dying` stops the loss.")


def _change(decision: HeroDecision, wound: Wound) -> None:
    figures = wound.strained, wound.cut, wound.open, wound.stopped, wound.margin, wound.faces
    decision.record(WoundChanged(wound.on, *figures))
    put_condition(decision, wound.on, BLEEDS, WOUND_BLEED, on=wound.open)


def _exerts_himself(decision: HeroDecision, who: str) -> bool:
    """By the move or the attack that has just been recorded."""
    for event in reversed(decision.events):
        if isinstance(event, Moved | AttackMade) and event.who == who:
            sheet = decision.state[who].sheet
            return event.full if isinstance(event, Moved) else sheet.attack(event.attack).kind == "hth"
    return False


def _as_the_turn_ends(decision: HeroDecision, wound: Wound) -> None:
    state, who = decision.state, wound.on
    before, dice, rested = state[who], bleeding_dice(state, wound), state.tick - wound.strained >= TURN
    if DEAD in before.conditions or BLEEDING not in state.options or not wounds(before, "body"):
        wound.end(decision)
    elif not dice.total:
        if wound.open:
            _change(decision, replace(wound, open=False, faces=()))
    elif wound.open or (wound.stopped and not rested and _reopens(decision, wound, dice.total)):
        more = decision.dice.throw("bleeding", origin=f"{state.tick}/{who}").faces(
            max(0, dice.total - len(wound.faces))
        )
        decision.record(lost := BloodLost(who, dice, (*wound.faces, *more)[: dice.total]))
        stops = rested and sum(lost.faces) <= 4 * dice.total - 3
        _change(decision, replace(wound, open=not stops, stopped=stops, margin=0, faces=()))
        update_conditions(decision, before)


def _reopens(decision: HeroDecision, wound: Wound, dice: int) -> bool:
    under = sum_of(
        "Opens under",
        Term("base", 9, WOUND_BLEED),
        Term("its dice", dice, WOUND_BLEED),
        Term("Paramedics", -wound.margin, WOUND_BLEED),
    )
    roll = decision.dice.throw("reopening", origin=f"{decision.state.tick}/{wound.on}").total(3)
    decision.record(WoundTried(wound.on, under, roll))
    return roll < under.total
