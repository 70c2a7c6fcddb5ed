"""Novus behind the view protocol."""

from collections.abc import Iterable, Mapping, Sequence

from phasekeeper.domain.messages import Event
from phasekeeper.domain.novus.acting import obstacle
from phasekeeper.domain.novus.actions import Attack, Cast, Guard, Rolled, target_of
from phasekeeper.domain.novus.aid import AidRolled
from phasekeeper.domain.novus.attack import AttackRolled, BlockRolled, PointsEarned, SpellRolled
from phasekeeper.domain.novus.boons import BoonBought
from phasekeeper.domain.novus.clock import lost_target
from phasekeeper.domain.novus.health import DamageTaken, Healed
from phasekeeper.domain.novus.moves import MOVE_DAMAGE
from phasekeeper.domain.novus.odds import odds
from phasekeeper.domain.novus.plan import due
from phasekeeper.domain.novus.resolve import may_roll, roller
from phasekeeper.domain.novus.roll import SaveRolled
from phasekeeper.domain.novus.state import DECLARING, NovusState, Planned
from phasekeeper.domain.novus.weapons import readiness_fault
from phasekeeper.domain.plural import counted
from phasekeeper.domain.step import Step
from phasekeeper.projections.novus import action_points, order, sentences  # noqa: F401 (sentences: it registers them)
from phasekeeper.projections.novus.phrases import phrase
from phasekeeper.projections.novus.statistics import TALLY
from phasekeeper.projections.view import Json, View


class NovusView:
    tally = TALLY
    board = staticmethod(order.board)
    rows_since = staticmethod(order.rows_since)
    warnings = staticmethod(order.warnings)
    when = staticmethod(order.when)
    card = staticmethod(action_points.card)
    time = staticmethod(order.time)
    sums = staticmethod(action_points.sums)
    behind_sums = staticmethod(action_points.behind_sums)
    behind_all_sums = staticmethod(action_points.behind_all_sums)
    summary = staticmethod(action_points.summary)

    def clock(self, state: NovusState) -> Json:
        return {"round": state.round, "step": order.step_name(state.wave), "acting": state.acting}

    def outcome(self, events: Sequence[Event]) -> Json:
        """With several attacks, `total` is the first's, `hit` is whether any landed, and the rest are sums."""
        reply: Json = {}
        attackers = {event.who for event in events if isinstance(event, AttackRolled | SpellRolled)}
        for event in events:
            match event:
                case AttackRolled() | SpellRolled():
                    reply = {"total": event.total.total, "hit": False, "damage": 0, "boons": 0, "snags": 0} | reply
                    if isinstance(event, SpellRolled):
                        reply["success"] = event.success
                case BlockRolled():
                    reply["blocked"] = event.blocked
                case DamageTaken() if event.who not in attackers:  # what a Move costs its user is not its damage
                    reply["damage"] = reply.get("damage", 0) + event.damage.total
                    if "hit" in reply and any(term.rule == MOVE_DAMAGE for term in event.damage.terms):
                        reply["hit"] = True
                case PointsEarned():
                    reply["hit"] |= event.blow.hit
                    reply["boons" if event.blow.hit else "snags"] += event.points.total
                case Healed():
                    reply["healed"] = reply.get("healed", 0) + event.gain.total
                case BoonBought():
                    reply = {"damage": 0} | reply | {"boons": event.left}
                case SaveRolled() if "hit" in reply or "damage" in reply:
                    reply["saved"] = event.success
                case SaveRolled() | AidRolled():
                    reply |= {"total": event.total.total, "success": event.success}
        return reply

    def lapsed(self, play: Iterable[Step]) -> Mapping[int, str]:
        return {}

    def prompt(self, state: NovusState) -> str:
        if not state.started:
            return "Type `NAME: initiative 7 4` for those who roll their own. Enter starts the fight."
        if state.acting is None:
            return "Nobody can act. Enter lets time pass."
        fighter = state[state.acting]
        if state.wave == DECLARING and not fighter.disability:
            return f"{fighter.name} is to declare, with {fighter.free} AP. Enter alone declares nothing."
        for who, blow in state.blows.items():
            if points := blow.boon_points:
                return f"{who} has {counted(points, 'Boon Point')} to spend with `boon`, before play goes on."
            if blow.snags:
                return f"{who} has {counted(blow.snags, 'Snag Point')} for `snag`, before play goes on."
        if (fighter := roller(state) or fighter) and (planned := due(fighter)):
            return _awaited(state, fighter.name, planned)
        return "Enter passes on."


def _hitch(state: NovusState, who: str, planned: Planned) -> str:
    """Why it cannot be rolled as it was declared, and what to do. Empty if it can."""
    if lost_target(state, planned):
        target = target_of(planned.action)
        return f"{target} is out of the fight. Give {who} a new target with `resolve at TARGET`, or `forgo`."
    if fault := readiness_fault(state, state[who], planned.action):
        return f"{fault.fact} Type `forgo`."
    breach = obstacle(state, state[who], planned)
    return f"{breach[1]} Type `forgo`." if breach else ""


def _awaited(state: NovusState, who: str, planned: Planned) -> str:
    action = planned.action
    assert isinstance(action, Rolled)
    if hitch := _hitch(state, who, planned):
        return hitch
    if isinstance(action, Guard):
        return f"{who}: {phrase(action)} needs no roll. Type the dice of any Save, or press Enter."
    group = state[who].sheet.group
    members = (each for each in state.combatants.values() if group and each.sheet.group == group)
    rolls = {each.name: roll for each in members if (roll := may_roll(state, each))}
    if len(rolls) < 2:
        need = odds(state, who, action).need
        return f"{who}: {phrase(action)} needs {need} on the dice. Type their faces, or Enter rolls them."
    return f"{group} ×{len(rolls)}: {_needs(state, rolls)}. Type a dice total for each, or Enter rolls them."


def _needs(state: NovusState, rolls: Mapping[str, Planned]) -> str:
    """Of a group's rolls, in order. Each has his own target and hindrances, and a dash if he cannot attack."""
    needs = [
        str(odds(state, who, roll.action).need)
        if isinstance(roll.action, Attack | Cast) and not _hitch(state, who, roll)
        else "-"
        for who, roll in rolls.items()
    ]
    actions = {roll.action for roll in rolls.values()}
    if len(actions) == 1 and len(set(needs)) == 1:
        return f"{phrase(actions.pop())} needs {needs[0]}"
    return f"they need {', '.join(needs)}"


VIEW: View[NovusState] = NovusView()
