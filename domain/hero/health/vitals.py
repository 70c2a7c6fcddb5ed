"""STUN, BODY and END, and the states that losing them brings."""

from typing import Literal

from msgspec.structs import replace

from phasekeeper.domain.common import GM_WORD, put_condition
from phasekeeper.domain.hero.mechanic import announce, end_all
from phasekeeper.domain.hero.model.conditions import CONDITIONS, Condition
from phasekeeper.domain.hero.model.state import (
    DEAD,
    DYING,
    PRONE,
    STUNNED,
    UNCONSCIOUS,
    Fighter,
    FighterEvent,
    HeroDecision,
    HeroState,
    Signal,
)
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Chapter

_chapter = Chapter("HERO", "Stunned, Knocked Out and dying")
STUNNING = _chapter.rule(
    "STUNNED",
    "One attack that does more STUN than the target's CON, after defences, Stuns him. He loses any held "
    "action and can do nothing, not even Abort, until he has spent a whole Phase recovering from it.",
    excuses=True,
)
STUN_LOCK = _chapter.rule(
    "STUN-LOCK",
    "If someone already Stunned takes more damage in the Segment of his Phase, before his DEX, he does "
    "not recover until the Phase after. The option no-stun-lock turns this off.",
    basis="unconfirmed",
)
KNOCKED_OUT = _chapter.rule(
    "KNOCKED-OUT",
    "At 0 STUN or less a character is Knocked Out: he falls, can do nothing and has no END. He wakes when "
    "his STUN is above 0, with as much END as STUN.",
    excuses=True,
)
BLEEDING_OUT = _chapter.rule(
    "DYING",
    "At 0 BODY or less a character is dying, and loses 1 BODY at the end of each Segment 12. He can act "
    "while he has STUN.",
    gm="Paramedics: `unmark NAME dying` stops the loss until he is wounded again.",
)
DEATH = _chapter.rule(
    "DEATH",
    "A character dies when his BODY is as far below 0 as it started above.",
    reading="An Aid, or a Drain that fades, does not bring him back; `set` and `unmark` do.",
    excuses=True,
)
MINION = _chapter.rule(
    "MINION",
    "A minion drops once as many hits as his sheet says have got past his defences, and does not recover.",
    basis="house",
)

Vital = Literal["stun", "body", "end"]
VITALS: tuple[Vital, ...] = ("stun", "body", "end")
DISABLING = frozenset((DEAD, UNCONSCIOUS, STUNNED))


class KnockedOut(FighterEvent, frozen=True):
    rule = KNOCKED_OUT

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        fighter = state.combatants[self.who]
        conditions = {PRONE: entry, **fighter.conditions, UNCONSCIOUS: entry}
        fighter = fighter.losing(end=fighter.end)
        return state.having(replace(fighter, conditions=conditions, fell=state.tick, stance=None, resting=False))


class CameRound(FighterEvent, frozen=True):
    end: int
    rule: str = KNOCKED_OUT

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        conditions = dict(state.combatants[self.who].conditions)
        del conditions[UNCONSCIOUS]
        return state.changing(self.who, conditions=conditions, end=self.end)


class Bled(FighterEvent, frozen=True):
    rule = BLEEDING_OUT

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, body=state.combatants[self.who].body - 1)


class MinionHit(FighterEvent, frozen=True):
    rule = MINION
    left: int

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, hits=state.combatants[self.who].hits + 1)


class PhaseCutShort(FighterEvent, frozen=True):
    rule: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, phase=None)


def disability(fighter: Fighter) -> tuple[str, str] | None:
    """The rule that keeps him from acting, and how things stand."""
    conditions = fighter.conditions
    if DEAD in conditions:
        return DEATH, f"{fighter.name} is dead."
    if UNCONSCIOUS in conditions and fighter.stun > 0:
        return KNOCKED_OUT, f"{fighter.name} is Knocked Out, until `unmark {fighter.name} unconscious`."
    if UNCONSCIOUS in conditions:
        return KNOCKED_OUT, f"{fighter.name} is Knocked Out, and can act once STUN is above 0."
    if STUNNED in conditions:
        return STUNNING, f"{fighter.name} is Stunned, and must first spend a Phase recovering."
    return None


def require_able(decision: HeroDecision, who: str) -> None:
    if reason := disability(decision.state[who]):
        decision.forbid(*reason)


def earned(fighter: Fighter) -> set[str]:
    """The conditions that follow from his STUN and BODY."""
    mindless = fighter.sheet.automaton == "takes no stun"
    dead = fighter.body <= (0 if mindless else -fighter.sheet["body"])
    holds = {UNCONSCIOUS: fighter.stun <= 0 and not mindless, DYING: fighter.body <= 0 and not dead, DEAD: dead}
    return {condition for condition, held in holds.items() if held}


def update_conditions(decision: HeroDecision, before: Fighter, *, by_gm: bool = False) -> None:
    """Record what follows from the change in someone's STUN and BODY since `before`.

    A condition ends only when its line is crossed, so that the GM's marks stay, and only the GM raises the dead.
    """
    now = decision.state[who := before.sheet.name]
    if before.stun != now.stun <= 0 and UNCONSCIOUS not in now.conditions and UNCONSCIOUS in earned(now):
        decision.record(KnockedOut(who))
    elif before.stun <= 0 < now.stun and UNCONSCIOUS in now.conditions:
        decision.record(CameRound(who, min(now.stun, now["end"])))
    if now.body != before.body or (now.stun != before.stun and now.sheet is not before.sheet):
        _follow_body(decision, before, now, by_gm=by_gm)
    cut_short(decision, who)


def _follow_body(decision: HeroDecision, before: Fighter, now: Fighter, *, by_gm: bool) -> None:
    had, has = earned(before), earned(now)
    if DEAD in now.conditions:
        if by_gm and now.body > before.body:
            had = {DEAD}  # however he died
        if not by_gm or DEAD not in had:
            return
    for condition, rule in ((DYING, BLEEDING_OUT), (DEAD, DEATH)):
        if (condition in had) != (condition in has) or (condition in has and now.body < before.body):
            put_condition(decision, now.name, condition, rule, on=condition in has)


def cut_short(decision: HeroDecision, who: str) -> None:
    """Take what is left of a Phase, and any hold on others, from someone who can no longer act."""
    fighter = decision.state[who]
    if fighter.conditions and (reason := disability(fighter)):
        announce(decision, Signal.DISABLED, who)
        if fighter.phase:
            decision.record(PhaseCutShort(who, reason[0]))


def count_hit(decision: HeroDecision, who: str) -> None:
    fighter = decision.state[who]
    if fighter.sheet.minion and fighter.conditions.keys().isdisjoint((UNCONSCIOUS, DEAD)):
        decision.record(MinionHit(who, left := max(0, fighter.sheet.minion - fighter.hits - 1)))
        if not left:
            decision.record(KnockedOut(who))
            cut_short(decision, who)


def stays_down(fighter: Fighter) -> bool:
    return bool(fighter.sheet.minion) and UNCONSCIOUS in fighter.conditions


def mark(decision: HeroDecision, who: str, condition: str, *, on: bool) -> None:
    if not on:
        end_all(decision, decision.state.giving(who, condition))
        lift_condition(decision, who, condition, CONDITIONS.get(condition, Condition()).unmarked)
    elif condition == UNCONSCIOUS and condition not in decision.state[who].conditions:
        decision.record(KnockedOut(who))
    else:
        put_condition(decision, who, condition, GM_WORD)
        announce(decision, Signal.MARKED, who)
    cut_short(decision, who)


def lift_condition(decision: HeroDecision, who: str, condition: str, rule: str) -> None:
    fighter = decision.state[who]
    if condition == UNCONSCIOUS and condition in fighter.conditions and fighter.stun > 0:
        decision.record(CameRound(who, max(fighter.end, min(fighter.stun, fighter["end"])), rule))
    else:
        put_condition(decision, who, condition, rule, on=False)


def bleed(decision: HeroDecision) -> None:
    for fighter in decision.state.combatants.values():
        if DYING in fighter.conditions and DEAD not in fighter.conditions:
            decision.record(Bled(fighter.name))
            update_conditions(decision, fighter)
