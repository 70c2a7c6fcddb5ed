"""Dodging, blocking, diving and rolling with a punch, and Aborting to any of them."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from phasekeeper.domain.common import FIGHT_START, NOT_BEGUN, put_condition
from phasekeeper.domain.hero.characteristics import characteristic_roll
from phasekeeper.domain.hero.commitments import give_up, moved_away
from phasekeeper.domain.hero.conditions import ENTANGLED, MOD_ENTANGLED, MOD_SURPRISED, SURPRISED, UNAWARE
from phasekeeper.domain.hero.distance import length, one_hex
from phasekeeper.domain.hero.endurance import END_MANEUVER, spend_end
from phasekeeper.domain.hero.health import disability, require_able
from phasekeeper.domain.hero.level_faults import Deed, Split, timing_faults
from phasekeeper.domain.hero.levels import assign
from phasekeeper.domain.hero.maneuver_rules import MAN_BLOCK, MAN_DIVE, MAN_DODGE, MAN_FITS, MAN_ROLL
from phasekeeper.domain.hero.maneuvers import ROLL, knows, maneuver_called, maneuvers_of
from phasekeeper.domain.hero.phase import StanceTaken, end_phase, spend_time
from phasekeeper.domain.hero.plan import Modifier, one_offs
from phasekeeper.domain.hero.speed import next_action, phase_to_come, segment_of
from phasekeeper.domain.hero.state import PRONE, Fighter, HeroCommand, HeroDecision, HeroEvent, HeroState, Hit
from phasekeeper.domain.hero.switches import switch
from phasekeeper.domain.hero.to_hit import needed, succeeds
from phasekeeper.domain.hero.values import ocv, offset
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term

_chapter = Chapter("HERO", "Actions")
ABORT = _chapter.rule(
    "ABORT",
    "An Abort buys a defence at once. Its price is his next Phase, which may be one still to "
    "come in this Segment. A holder gives up only the held action. The modifiers last until the next "
    "Phase that he does take.",
)
ABORT_WHEN = _chapter.rule(
    "ABORT-WHEN",
    "Nobody Aborts in a Segment in which he has already used his Phase, or again before the Phase that he "
    "gave up has gone by.",
    reading="A Phase that he let pass with no action, or spent recovering from being Stunned, is not used.",
    excuses=True,
)


class Aborted(HeroEvent, frozen=True):
    rule: ClassVar[str] = ABORT
    who: str
    costs: Literal["this", "held", "next"]  # which Phase
    segment: int = 0  # of that next Phase

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        if self.costs == "next":
            return state.changing(self.who, aborted=entry, stance=None, on_skill=0)
        return state.changing(self.who, acted=state.tick, stance=None)


class BlockRolled(HeroEvent, frozen=True):
    rule: ClassVar[str] = MAN_BLOCK
    who: str
    attacker: str
    ocv: Sum
    against: Sum
    need: int
    roll: int
    blocked: bool
    first_at: int | None = None  # the tick in which he now acts before the attacker

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        fighter = state.combatants[self.who]
        if fighter.stance is None or fighter.stance.blocks is None:
            raise ValueError(f"{self.who} was not blocking")
        stance = replace(fighter.stance, blocks=fighter.stance.blocks + 1 if self.blocked else None)
        ahead_of = fighter.ahead_too(state.tick, self.first_at, self.attacker) if self.first_at else fighter.ahead_of
        return state.changing(self.who, stance=stance, ahead_of=ahead_of)


class PunchRolledWith(HeroEvent, frozen=True):
    rule: ClassVar[str] = MAN_ROLL
    who: str
    ocv: Sum
    against: Sum
    need: int
    roll: int
    made: bool

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing_stance(self.who, made=self.made)


class Dived(HeroEvent, frozen=True):
    rule: ClassVar[str] = MAN_DIVE
    who: str
    need: Sum
    roll: int
    made: bool

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing_stance(self.who, made=self.made)


class Defend(HeroCommand, frozen=True):
    """A defensive maneuver in one's own Phase."""

    who: str
    maneuver: str
    attack: str | None = None
    ward: str = ""  # whom he blocks for
    distance: int = 0  # of a dive
    modifiers: tuple[Modifier, ...] = ()

    def decide(self, decision: HeroDecision) -> None:
        fighter = decision.state[self.who]
        deed = deed_of(fighter, self.maneuver, self.attack)
        spend_time(decision, self.who, maneuver_called(self.maneuver, fighter.sheet).takes)
        _take_up(decision, self, deed)
        end_phase(decision, self.who, deed)


class Abort(HeroCommand, frozen=True):
    who: str
    maneuver: str | None
    attack: str | None = None
    split: Split = {}
    ward: str = ""
    distance: int = 0
    modifiers: tuple[Modifier, ...] = ()
    raising: tuple[str, ...] = ()  # defences that he switches on

    def decide(self, decision: HeroDecision) -> None:
        state, fighter = decision.state, decision.state[self.who]
        deed = deed_of(fighter, self.maneuver, self.attack)
        if not state.started:
            for rule, message in timing_faults(state, fighter, self.split) if self.split else ():
                decision.forbid(rule, message)
            decision.forbid(FIGHT_START, NOT_BEGUN)
        require_able(decision, self.who)
        if fault := abort_fault(state, fighter):
            decision.forbid(ABORT_WHEN, fault)
        if is_surprised(fighter):
            decision.forbid(MOD_SURPRISED, f"{self.who} is surprised, and cannot Abort. `unmark` that if it is over.")
        if fighter.phase:
            decision.record(Aborted(self.who, "held" if fighter.phase.held else "this"))
        else:
            tick = phase_to_come(state, fighter)
            decision.record(Aborted(self.who, "next", segment_of(tick) if tick else 0))
        give_up(decision, self.who, "haymaker", "cover")
        if self.split:
            assign(decision, self.who, self.split, deed)
        for name in self.raising:
            switch(decision, self.who, name, on=True)
        _take_up(decision, self, deed)
        end_phase(decision, self.who, deed)


def deed_of(fighter: Fighter, maneuver: str | None, attack: str | None) -> Deed:
    sheet = fighter.sheet
    return Deed(maneuver_called(maneuver, sheet) if maneuver else None, sheet.attack(attack) if attack else None)


def is_surprised(fighter: Fighter) -> bool:
    return SURPRISED in fighter.conditions or UNAWARE in fighter.conditions


def may_abort(state: HeroState, fighter: Fighter) -> bool:
    return state.started and not (disability(fighter) or is_surprised(fighter) or abort_fault(state, fighter))


def abort_fault(state: HeroState, fighter: Fighter) -> str | None:
    """Why he cannot Abort now, apart from being surprised, Stunned or worse."""
    if fighter.phase:
        return None
    if fighter.aborted:
        return f"{fighter.name} Aborted in entry {fighter.aborted}, and can again once that Phase has gone by."
    if fighter.acted == state.tick:
        return f"{fighter.name} has used a Phase in this Segment, and can Abort from the next Segment on."
    if phase_to_come(state, fighter) is None:
        return f"{fighter.name} has no Phase to give up. Raise SPD above 0 first."
    return None


def _take_up(decision: HeroDecision, command: Defend | Abort, deed: Deed) -> None:
    who, maneuver, attack = command.who, deed.maneuver, deed.attack
    if maneuver is None:
        return
    if maneuver.does in ("attack", "escape"):
        decision.forbid(ABORT, f"{maneuver.name} is no defence. Choose a Block or a Dodge.")
    if not knows(decision.state[who].sheet, maneuver):
        decision.forbid(MAN_FITS, f"{who} has not learnt {maneuver.name}. Choose a plain Block or Dodge.")
    if attack and maneuver.does == "dodge":
        decision.forbid(MAN_DODGE, "A Dodge is made with nothing. Leave `with` out, or Block.")
    if maneuver.does == "dive" and ENTANGLED in decision.state[who].conditions:
        decision.forbid(MOD_ENTANGLED, f"{who} is entangled and cannot move. Type `escape` first.")
    ward = decision.state[command.ward].name if command.ward else ""
    blocking, with_name = maneuver.does == "block", attack.name if attack else None
    stance = StanceTaken(
        who, maneuver.name, maneuver.rule, maneuver.dcv, attack=with_name, blocking=blocking, ward=ward
    )
    decision.record(replace(stance, modifiers=command.modifiers) if maneuver.does == "roll" else stance)
    if maneuver.does == "dive":
        _dive(decision, command)
    elif hit := next((each for each in decision.state.pending if each.target == who and not each.delayed), None):
        try_rolling_with(decision, hit)
    spend_end(decision, who, Term(maneuver.name, int(not maneuver.martial), END_MANEUVER))


def _dive(decision: HeroDecision, command: Defend | Abort) -> None:
    who, edition = command.who, decision.state.edition
    distance = command.distance or one_hex(edition)
    need = characteristic_roll(decision.state[who], "dex").plus(
        Term(length(distance, edition), -distance // one_hex(edition), MAN_DIVE), *one_offs(command.modifiers)
    )
    roll = decision.dice.throw("skill").total(3)
    decision.record(Dived(who, need, roll, made := succeeds(roll, need.total)))
    put_condition(decision, who, PRONE, MAN_DIVE)
    if made:
        moved_away(decision, who)


def blocker_of(state: HeroState, target: str) -> Fighter | None:
    """Who stands ready to Block a blow at him: himself if he can, else a neighbour."""
    neighbours = (each for each in state.combatants.values() if each.stance and each.stance.ward == target)
    return next((each for each in (state[target], *neighbours) if block_ocv(each)), None)


def block_ocv(fighter: Fighter, target: str = "", *situation: Term, foe: Fighter | None = None) -> Sum | None:
    """The OCV of his next Block, if he is blocking."""
    stance = fighter.stance
    if stance is None or stance.blocks is None or disability(fighter):
        return None
    if (maneuver := maneuvers_of(fighter.sheet).get(stance.maneuver)) is None:  # his sheet has changed
        return None
    weapon = fighter.sheet.attack(stance.attack) if stance.attack else None
    earlier = Term("earlier Blocks", -2 * stance.blocks, MAN_BLOCK, stance.cause)
    repeated = offset(fighter, "block", earlier, weapon, maneuver) if fighter.sheet.edition == 5 else [earlier]
    for_another = Term(f"for {target}", -2 * (target not in ("", fighter.name)), MAN_BLOCK)
    # A bow that is held up to Block is being used in HTH.
    return ocv(fighter, weapon and replace(weapon, kind="hth"), maneuver, *repeated, for_another, *situation, foe=foe)


def try_block(decision: HeroDecision, who: str, attacker: str, own: Sum, against: Sum) -> bool:
    state = decision.state
    need, roll = needed(own, against), decision.dice.throw("block").total(3)
    blocked = succeeds(roll, need)
    tick = next_action(state, state[who])
    first_at = tick if blocked and tick == next_action(state, state[attacker]) else None
    decision.record(BlockRolled(who, attacker, own, against, need, roll, blocked, first_at))
    return blocked


def try_rolling_with(decision: HeroDecision, hit: Hit) -> None:
    fighter = decision.state[hit.target]
    situation = one_offs(fighter.stance.modifiers) if fighter.stance else []
    ready = fighter.stance and fighter.stance.rule == MAN_ROLL and fighter.stance.made is None
    if ready and hit.ocv and hit.form.kind == "hth" and not disability(fighter):
        own = ocv(fighter, None, ROLL, *situation)
        need, roll = needed(own, hit.ocv), decision.dice.throw("block").total(3)
        decision.record(PunchRolledWith(fighter.name, own, hit.ocv, need, roll, succeeds(roll, need)))
