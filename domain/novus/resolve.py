"""Making the attack that is due, or giving it up."""

from typing import Self

from msgspec.structs import replace

from phasekeeper.domain.common import ensure_started
from phasekeeper.domain.novus.acting import carry_out, obstacle
from phasekeeper.domain.novus.actions import Attack, Cast, Guard, Modifier, Rolled
from phasekeeper.domain.novus.attack import roll_action, self_attack
from phasekeeper.domain.novus.clock import ROUND_RESOLVE, CameUpAlongside, has_fallen, lost_target, pass_on
from phasekeeper.domain.novus.gear import BodyPart
from phasekeeper.domain.novus.health import require_able
from phasekeeper.domain.novus.initiative import is_awaited, place
from phasekeeper.domain.novus.plan import AP_SPAN, ActionGivenUp, due
from phasekeeper.domain.novus.spells import cast_faults
from phasekeeper.domain.novus.state import DECLARING, MAIMED, Fighter, NovusCommand, NovusDecision, NovusState, Planned
from phasekeeper.domain.novus.values import ATTACK_CALLED
from phasekeeper.domain.novus.weapons import WEAPON_READY, handling, reach_faults, readiness_fault
from phasekeeper.domain.rulebook import BadInput, Chapter, NothingToDo, Refusal

_chapter = Chapter("Novus", "The round")
ROUND_DECLARED = _chapter.rule(
    "ROUND-DECLARED",
    "Only what was declared is resolved, and only once.",
    basis="engine",
    firm=True,
    excuses=True,
)
ROUND_TARGET = _chapter.rule(
    "ROUND-TARGET",
    "An attack goes at its declared target. If that one has since fallen or left, it may go at another, "
    "or be given up.",
    basis="house",
    excuses=True,
)


def is_alongside(state: NovusState, fighter: Fighter) -> bool:
    """Whether he is a minion who may take his turn within that of the one who is acting."""
    if state.acting is None or state.wave == DECLARING or not is_awaited(fighter, state.wave):
        return False
    leader, group = state[state.acting], fighter.sheet.group
    return bool(group) and group == leader.sheet.group and place(fighter) == place(leader)


def may_roll(state: NovusState, fighter: Fighter) -> Planned | None:
    """What `resolve` would roll for him now."""
    return due(replace(fighter, came_up=state.wave) if is_alongside(state, fighter) else fighter)


def roller(state: NovusState) -> Fighter | None:
    """Whoever has a roll due. After a volley, a Boon may have given one to a minion who is not acting."""
    names = [state.acting, *state.combatants] if state.acting and state.wave != DECLARING else []
    return next((state[name] for name in names if due(state[name])), None)


def _catch_up(decision: NovusDecision, who: str) -> None:
    """Pass on until it is his turn, as far as nobody has a roll to make."""
    while True:
        state = decision.state
        if may_roll(state, state[who]) or state.acting is None or due(state[state.acting]):
            return
        if state.wave != DECLARING and not is_awaited(state[who], state.wave):
            return
        pass_on(decision)


def _take_up(decision: NovusDecision, who: str) -> int:
    """The place in his plan of the roll that he is to make, once it is his turn."""
    ensure_started(decision)
    require_able(decision, who)
    state, fighter = decision.state, decision.state[who]
    if (index := fighter.next_roll) is None:
        raise Refusal(ROUND_DECLARED, f"{who} has nothing to roll. An attack is first given to `declare`.")
    if owed := fighter.plan[index].owed:
        decision.forbid(AP_SPAN, f"{who} still owes {owed} AP for that. It comes up in the round that pays them.")
    elif not may_roll(state, fighter):
        step = "declare" if state.wave == DECLARING else "resolve"
        message = f"{who}'s attack is not due yet. {state.acting} is to {step} first."
        if not decision.insist(ROUND_RESOLVE, message):
            # A member of a group that has rolled, or can, is out of turn as he was the first time.
            under_way = decision.events or any(may_roll(state, each) for each in state.combatants.values())
            if not (decision.in_group and under_way):
                _catch_up(decision, who)
            if not may_roll(decision.state, decision.state[who]):
                raise Refusal(ROUND_RESOLVE, message)
    return index


def _come_up(decision: NovusDecision, who: str, index: int) -> None:
    if is_alongside(decision.state, decision.state[who]):
        decision.record(CameUpAlongside(who))
    carry_out(decision, who, until=index)


class Resolve(NovusCommand, frozen=True):
    is_attack = True
    carries_out = True
    who: str
    target: str = ""
    range: int | None = None
    part: BodyPart | None = None
    modifiers: tuple[Modifier, ...] = ()
    sneak: bool = False
    fate: int = 0

    @property
    def judged(self) -> tuple[int, ...]:
        return (1,) if self.sneak else ()

    def with_modifier(self, modifier: Modifier) -> Self:
        return replace(self, modifiers=(*self.modifiers, modifier))

    def changed(self, action: Rolled) -> Rolled:
        """The declared action, with what is only now known."""
        if isinstance(action, Guard):
            if self != Resolve(self.who, self.target):
                raise BadInput(f"{action.move} has no attack roll. Give only `at TARGET`, or the target's `save`.")
            return replace(action, target=self.target or action.target)
        action = replace(
            action,
            target=self.target or action.target,
            range=action.range if self.range is None else self.range,
            modifiers=action.modifiers + self.modifiers,
        )
        if isinstance(action, Attack):
            return replace(action, part=self.part or action.part, sneak=self.sneak or action.sneak)
        if self.part or self.sneak:
            raise BadInput("A spell is neither aimed at a part nor sneaked. Leave that out.")
        return action

    def decide(self, decision: NovusDecision) -> None:
        index = _take_up(decision, self.who)
        planned = decision.state[self.who].plan[index]
        assert isinstance(planned.action, Rolled)
        action = self.changed(planned.action)
        self._check_target(decision, planned, planned.action.target)
        self._check_means(decision, index, action)
        _come_up(decision, self.who, index)
        roll_action(decision, self.who, index, action, fate=self.fate)
        carry_out(decision, self.who)

    def _check_target(self, decision: NovusDecision, planned: Planned, declared: str) -> None:
        state = decision.state
        if self.target == self.who and isinstance(planned.action, Attack):
            decision.forbid(*self_attack(self.who))
        if not self.target and lost_target(state, planned):
            message = f"{declared} is out of the fight. Type `resolve at TARGET`, or `forgo`."
            if declared not in state.combatants:
                raise Refusal(ROUND_DECLARED, message)
            decision.forbid(ROUND_TARGET, message)
        elif self.target not in ("", declared) and declared and not (planned.extra or has_fallen(state, declared)):
            decision.forbid(ROUND_TARGET, f"{declared} is still standing, and was declared. Leave `at` out.")

    def _check_means(self, decision: NovusDecision, index: int, action: Rolled) -> None:
        state, fighter = decision.state, decision.state[self.who]
        # What the GM lifted at the declaration is not asked about again, unless the range is new.
        if self.range is not None and not isinstance(action, Guard):
            faults = cast_faults(fighter, action) if isinstance(action, Cast) else reach_faults(state, fighter, action)
            for rule, message in faults:
                decision.forbid(rule, message)
        if (breach := obstacle(state, fighter, fighter.plan[index], action)) and breach[0] not in decision.lifted:
            decision.forbid(breach[0], f"{breach[1]} Type `forgo`, or `delay`.")
        maimed_since = fighter.conditions.get(MAIMED, 0) > fighter.plan[index].cause
        if maimed_since and isinstance(action, Attack) and not action.off_hand:
            decision.forbid(
                ATTACK_CALLED, f"{self.who}'s weapon arm is now useless. Type `forgo`, or `cancel` into a Dodge."
            )
        for planned in fighter.plan[:index]:
            for event in [] if planned.done else handling(state, fighter, planned.action):
                state = event.evolve(state, decision.entry)
        if fault := readiness_fault(state, state[self.who], action):
            decision.forbid(WEAPON_READY, f"{fault.fact} Type `forgo`, or `cancel` into a Dodge.")


class Forgo(NovusCommand, frozen=True):
    who: str

    def decide(self, decision: NovusDecision) -> None:
        ensure_started(decision)
        fighter = decision.state[self.who]
        if (index := fighter.next_roll) is None:
            raise NothingToDo(f"{self.who} has nothing to give up. Type `next` to pass on.", ROUND_DECLARED)
        if is_alongside(decision.state, fighter):
            _come_up(decision, self.who, index)
        decision.record(ActionGivenUp(self.who, index, fighter.plan[index].action, ROUND_DECLARED))
        carry_out(decision, self.who)
