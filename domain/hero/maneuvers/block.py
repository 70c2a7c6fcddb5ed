"""Block."""

from functools import partial

from msgspec.structs import replace

from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.hero.advantages import is_area
from phasekeeper.domain.hero.health.vitals import disability
from phasekeeper.domain.hero.mechanic import Mechanic, can_touch, maneuvers_of
from phasekeeper.domain.hero.model.attack import one_offs
from phasekeeper.domain.hero.model.questions import Guard, PreparedAttack
from phasekeeper.domain.hero.model.sheet import HTH, MANEUVERS, PHYSICAL, Attack, Maneuver
from phasekeeper.domain.hero.model.state import Fighter, FighterEvent, HeroDecision, HeroState, Tick
from phasekeeper.domain.hero.powers.deflection import DEFLECTION, catch, deflection_of
from phasekeeper.domain.hero.rolls import chance, needed, succeeds
from phasekeeper.domain.hero.time.speed import next_action
from phasekeeper.domain.hero.values import in_his_state, offset, own_ocv
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.terms import Sum, Term

MAN_BLOCK = MANEUVERS.rule(
    "MAN-BLOCK",
    "Block: before a HTH attack is rolled, 3d6 at or under 11 + own OCV - the attacker's OCV stops it. "
    "Each further Block is 2 harder, and one failure ends the blocking. A success puts the blocker ahead "
    "of the attacker if they next act in one Segment. It ends the Phase, and one may Abort to it. Blocking "
    "for a neighbour is at -2.",
    gm="Who is near enough to be blocked for, and whether he has the means to Block a Ranged attack with no "
    "Deflection: give it `block N` and `allow`.",
)

BLOCK = Maneuver("Block", MAN_BLOCK, "block", kinds=HTH)


class BlockRolled(FighterEvent, frozen=True):
    rule = MAN_BLOCK
    attacker: str
    ocv: Sum
    against: Sum
    need: int
    roll: int
    blocked: bool
    first_at: Tick | None = None  # the tick in which he now acts before the attacker

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        fighter = state.combatants[self.who]
        if fighter.stance is None or fighter.stance.blocks is None:
            raise ValueError(f"{self.who} was not blocking")
        stance = replace(fighter.stance, blocks=fighter.stance.blocks + 1 if self.blocked else None)
        ahead_of = fighter.ahead_too(state.tick, self.first_at, self.attacker) if self.first_at else fighter.ahead_of
        return state.changing(self.who, stance=stance, ahead_of=ahead_of)


class Blocking(Mechanic):
    called_by = PHYSICAL  # a neighbour may Block, so the target's own stance does not tell
    maneuvers = (BLOCK,)
    dice = {
        "block": PointedOut(
            MAN_BLOCK, "The Block roll is not used: nobody could Block this. `late NAME: abort block` lets one in."
        )
    }

    def guards(self, state: HeroState, prepared: PreparedAttack, target: str, ocv: Sum) -> Guard | None:
        neighbours = [each for each in state.combatants.values() if each.stance and each.stance.ward == target]
        for blocker in () if prepared.sure or is_area(prepared.attack) else (state[target], *neighbours):
            own = block_ocv(state, blocker, target, prepared)
            if own and (blocker.name == target or can_touch(state, prepared.fighter.name, prepared.form, blocker.name)):
                odds = chance(needed(own, ocv)) * _can_block(state, blocker.name, prepared)
                return Guard("Blocked", odds, partial(_block, prepared, blocker.name, own, ocv))
        return None


def block_ocv(state: HeroState, fighter: Fighter, target: str = "", met: PreparedAttack | None = None) -> Sum | None:
    """The OCV of his next Block, if he is blocking."""
    stance = fighter.stance
    if stance is None or stance.blocks is None or disability(fighter):
        return None
    if (maneuver := maneuvers_of(fighter.sheet).get(stance.maneuver)) is None:  # his sheet has changed
        return None
    weapon = fighter.sheet.attack(stance.attack) if stance.attack else None
    earlier = Term("earlier Blocks", -2 * stance.blocks, MAN_BLOCK, stance.cause)
    repeated = offset(fighter, "block", earlier, weapon, maneuver) if fighter.sheet.edition == 5 else [earlier]
    deflection = met and deflection_of(state, fighter.name, met.form)
    reaches = target in ("", fighter.name) or bool(deflection and state.edition == 6)
    for_another = Term(f"for {target}", -2 * (not reaches), MAN_BLOCK)
    levels = [Term(deflection.name, deflection.levels, DEFLECTION)] if deflection else []
    if deflection and not weapon:
        weapon = Attack(deflection.name, "hth", tags=deflection.tags)  # for the levels that name it
    weapon = weapon and replace(weapon, kind="hth")  # a bow that is held up to Block is being used in HTH
    own = own_ocv(fighter, weapon, maneuver).plus(
        *repeated, *levels, for_another, *one_offs(met.how.modifiers if met else (), "block")
    )
    return in_his_state(state, fighter, weapon, own, met.fighter if met else None)


def _can_block(state: HeroState, who: str, prepared: PreparedAttack) -> bool:
    return prepared.attack.kind == "hth" or deflection_of(state, who, prepared.form) is not None


def _block(prepared: PreparedAttack, who: str, own: Sum, against: Sum, decision: HeroDecision) -> bool:
    state, attacker = decision.state, prepared.fighter.name
    if not _can_block(state, who, prepared) and not (
        decision.dice.has("block") and decision.excuses(MAN_BLOCK, f"{who} Blocks a Ranged attack.")
    ):
        return False
    need, roll = needed(own, against), decision.dice.throw("block").total(3)
    blocked, tick = succeeds(roll, need), next_action(state, state[who])
    first_at = tick if blocked and tick == next_action(state, state[attacker]) else None
    decision.record(BlockRolled(who, attacker, own, against, need, roll, blocked, first_at))
    if blocked and prepared.attack.kind == "ranged":
        catch(decision, who, prepared)
    return blocked
