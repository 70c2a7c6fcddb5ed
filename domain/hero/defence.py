"""Dodging, blocking, and Aborting to either."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from phasekeeper.domain.common import require_started
from phasekeeper.domain.hero.endurance import END_MANEUVER, spend_end
from phasekeeper.domain.hero.health import disability, require_able
from phasekeeper.domain.hero.levels import Deed, Split, assign
from phasekeeper.domain.hero.maneuver_rules import MAN_BLOCK, MAN_DODGE
from phasekeeper.domain.hero.maneuvers import maneuver_called
from phasekeeper.domain.hero.phase import StanceTaken, end_phase, spend_time
from phasekeeper.domain.hero.speed import next_action, phase_to_come, segment_of
from phasekeeper.domain.hero.state import Fighter, HeroCommand, HeroEvent, HeroState, HeroTable
from phasekeeper.domain.hero.to_hit import needed, succeeds
from phasekeeper.domain.hero.values import ocv
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term

_chapter = Chapter("HERO", "Actions")
ABORT = _chapter.rule(
    "ABORT",
    "To Abort is to take a defensive action now and give up one's next Phase, which may be one still to "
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
    costs: Literal["this Phase", "the held action", "the next Phase"]
    segment: int = 0  # of that next Phase

    def evolve(self, state: HeroState, entry: int) -> HeroState:
        if self.costs == "the next Phase":
            return state.changing(self.who, aborted=entry, stance=None)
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

    def evolve(self, state: HeroState, entry: int) -> HeroState:
        fighter = state.combatants[self.who]
        if fighter.stance is None or fighter.stance.blocks is None:
            raise ValueError(f"{self.who} was not blocking")
        stance = replace(fighter.stance, blocks=fighter.stance.blocks + 1 if self.blocked else None)
        ahead_of = (self.first_at, self.attacker) if self.first_at else fighter.ahead_of
        return state.changing(self.who, stance=stance, ahead_of=ahead_of)


class Defend(HeroCommand, frozen=True):
    """Dodge or Block in one's own Phase."""

    who: str
    maneuver: str
    attack: str | None = None

    def decide(self, table: HeroTable) -> None:
        deed = deed_of(table.state[self.who], self.maneuver, self.attack)
        spend_time(table, self.who, maneuver_called(self.maneuver).takes)
        _take_up(table, self.who, deed)
        end_phase(table, self.who, deed)


class Abort(HeroCommand, frozen=True):
    who: str
    maneuver: str | None
    attack: str | None = None
    split: Split = {}

    def decide(self, table: HeroTable) -> None:
        state, fighter = table.state, table.state[self.who]
        deed = deed_of(fighter, self.maneuver, self.attack)
        require_started(state)
        require_able(table, self.who)
        if fault := abort_fault(state, fighter):
            table.forbid(ABORT_WHEN, fault)
        if fighter.phase:
            table.record(Aborted(self.who, "the held action" if fighter.phase.held else "this Phase"))
        else:
            tick = phase_to_come(state, fighter)
            table.record(Aborted(self.who, "the next Phase", segment_of(tick) if tick else 0))
        if self.split:
            assign(table, self.who, self.split, deed)
        _take_up(table, self.who, deed)
        end_phase(table, self.who, deed)


def deed_of(fighter: Fighter, maneuver: str | None, attack: str | None) -> Deed:
    return Deed(maneuver_called(maneuver) if maneuver else None, fighter.sheet.attack(attack) if attack else None)


def abort_fault(state: HeroState, fighter: Fighter) -> str | None:
    """Why he cannot Abort now, apart from being Stunned or worse."""
    if fighter.phase:
        return None
    if fighter.aborted:
        return f"{fighter.name} Aborted in entry {fighter.aborted}, and can again once that Phase has gone by."
    if fighter.acted == state.tick:
        return f"{fighter.name} has used a Phase in this Segment, and can Abort from the next Segment on."
    if phase_to_come(state, fighter) is None:
        return f"{fighter.name} has no Phase to give up. Raise SPD above 0 first."
    return None


def _take_up(table: HeroTable, who: str, deed: Deed) -> None:
    maneuver, attack = deed.maneuver, deed.attack
    if maneuver is None:
        return
    if maneuver.does == "attack":
        table.forbid(ABORT, f"{maneuver.name} is an attack. Choose a Block or a Dodge.")
    if attack and maneuver.does == "dodge":
        table.forbid(MAN_DODGE, "A Dodge is made with nothing. Leave `with` out, or Block.")
    blocking = maneuver.does == "block"
    with_name = attack.name if attack else None
    table.record(StanceTaken(who, maneuver.name, maneuver.rule, maneuver.dcv, attack=with_name, blocking=blocking))
    spend_end(table, who, Term(maneuver.name, 1, END_MANEUVER))


def block_ocv(fighter: Fighter) -> Sum | None:
    """The OCV of his next Block, if he is blocking."""
    stance = fighter.stance
    if stance is None or stance.blocks is None or disability(fighter):
        return None
    maneuver = maneuver_called(stance.maneuver)
    weapon = fighter.sheet.attack(stance.attack) if stance.attack else None
    return ocv(fighter, weapon, maneuver, Term("earlier Blocks", -2 * stance.blocks, MAN_BLOCK, stance.cause))


def try_block(table: HeroTable, who: str, attacker: str, against: Sum) -> bool:
    state = table.state
    own = block_ocv(state[who])
    if own is None:
        return False
    need, roll = needed(own, against), table.dice.cup("block").total(3)
    blocked = succeeds(roll, need)
    tick = next_action(state, state[who])
    first_at = tick if blocked and tick == next_action(state, state[attacker]) else None
    table.record(BlockRolled(who, attacker, own, against, need, roll, blocked, first_at))
    return blocked
