"""HERO behind the view protocol."""

from collections.abc import Iterable, Mapping, Sequence

from phasekeeper.domain.hero.attack.apply import DamageAwaited, DamageRolled, DamageTaken, EffectRolled, LocationStruck
from phasekeeper.domain.hero.attack.areas import AreaStrayed
from phasekeeper.domain.hero.attack.declare import AttackMade
from phasekeeper.domain.hero.attack.knockback import KnockbackRolled
from phasekeeper.domain.hero.attack.locations import location_at
from phasekeeper.domain.hero.attack.roll import AttackRolled
from phasekeeper.domain.hero.maneuvers.cover import TargetCovered
from phasekeeper.domain.hero.maneuvers.dive import Dived
from phasekeeper.domain.hero.maneuvers.escape import StrengthContested
from phasekeeper.domain.hero.maneuvers.haymaker import HaymakerBegun, HaymakerLanded
from phasekeeper.domain.hero.maneuvers.roll_with import PunchRolledWith
from phasekeeper.domain.hero.model.state import HeroState
from phasekeeper.domain.hero.powers.breakout import BreakoutRolled, awaits_breakout
from phasekeeper.domain.hero.powers.damage_shield import ShieldStruck
from phasekeeper.domain.hero.powers.deflection import CatchEnded
from phasekeeper.domain.hero.powers.dispel import DispelMet
from phasekeeper.domain.hero.powers.extra_time import SlowAttack, SlowAttackBegun, SlowAttackLanded
from phasekeeper.domain.hero.powers.healing import Healed
from phasekeeper.domain.hero.powers.mental import MindMet
from phasekeeper.domain.hero.powers.other import PowerLanded
from phasekeeper.domain.hero.powers.transform import TransformMet
from phasekeeper.domain.hero.powers.zones import ZonePlaced
from phasekeeper.domain.hero.rolls import SkillRolled
from phasekeeper.domain.messages import Event
from phasekeeper.domain.step import Step
from phasekeeper.domain.terms import Sum
from phasekeeper.projections.hero import cv_sheet, order, states
from phasekeeper.projections.hero.statistics import TALLY, turned_then_lapsed
from phasekeeper.projections.view import Json, View


class HeroView:
    tally = TALLY
    board = staticmethod(order.board)
    rows_since = staticmethod(order.rows_since)
    warnings = staticmethod(states.warnings)
    when = staticmethod(order.when)
    card = staticmethod(cv_sheet.card)
    time = staticmethod(order.time)
    sums = staticmethod(cv_sheet.sums)
    behind_sums = staticmethod(cv_sheet.behind_sums)
    behind_all_sums = staticmethod(cv_sheet.behind_all_sums)
    summary = staticmethod(cv_sheet.summary)

    def clock(self, state: HeroState) -> Json:
        return {"turn": state.turn, "segment": state.segment, "acting": state.acting}

    def outcome(self, events: Sequence[Event]) -> Json:
        """With several hits, `hit` is whether any landed, and the damage is their sum."""
        reply: Json = {}
        shielding = False  # a Damage Shield strikes after all else
        for event in events:
            match event:
                case AttackMade() | HaymakerLanded() | SlowAttackLanded():
                    reply.setdefault("hit", False)
                case CatchEnded() if event.target:
                    reply["hit"] = False
                case HaymakerBegun() | SlowAttackBegun():
                    reply["hit"] = None
                case AttackRolled(hit=False, ocv=Sum(label="OECV" | "OMCV")):
                    reply.setdefault("took_hold", False)
                case AttackRolled(hit=True) | PowerLanded() | TargetCovered():
                    reply["hit"] = True
                case DamageAwaited():
                    reply["hit"] = None if event.hit.delayed else True
                    reply.setdefault("damage", str(event.hit.damage))
                case ShieldStruck():
                    shielding = True
                case DamageRolled() | DamageTaken() | EffectRolled() if shielding:
                    if isinstance(event, DamageTaken):
                        _add(reply, "shield", event.stun.total, event.body.total)
                case AreaStrayed():
                    reply["strayed"] = {"distance": event.distance, "direction": event.direction}
                case DamageRolled():
                    reply["hit"] = True
                    reply.setdefault("damage", str(event.damage))
                    _add(reply, "rolled", event.stun, event.body)
                case EffectRolled():
                    reply |= {"hit": True, "damage": str(event.damage), "effect": event.count}
                case DamageTaken():
                    _add(reply, "recoil" if event.recoil else "taken", event.stun.total, event.body.total)
                case LocationStruck():
                    reply.setdefault("location", location_at(event.roll).name)
                case KnockbackRolled():
                    reply.setdefault("knockback", event.distance if event.result.total >= 0 else None)
                case StrengthContested():
                    reply["success"] = event.won
                case Dived() | PunchRolledWith():
                    reply["success"] = event.made
                case MindMet():
                    reply["took_hold"] = event.took_hold or reply.get("took_hold", False)
                case Healed():
                    healed = reply.setdefault("healed", {})
                    healed[event.on] = healed.get(event.on, 0) + event.amount.total
                case ZonePlaced():
                    reply["hit"] = True
                case DispelMet() | TransformMet():
                    reply["success"] = event.works
                case SkillRolled() | BreakoutRolled():
                    reply["success"] = event.success
        return reply

    def lapsed(self, play: Iterable[Step]) -> Mapping[int, str]:
        return turned_then_lapsed(play)

    def prompt(self, state: HeroState) -> str:
        if not state.started:
            return "Enter starts the fight."
        if state.pending:
            hit = state.pending[0]
            slow = hit.attack if SlowAttack.find(state, by=hit.who) else "Haymaker"
            by = hit.who if hit.form.power == "damage" and not state.pending[1:] else f"{hit.who}'s {hit.attack}"
            verb = "reached" if hit.form.power in ("heal", "aid", "succor") else "hit"
            blow = f"{hit.who}'s {slow}" if hit.delayed else f"{by} {verb} {hit.target}"
            call = {"damage": "stun N body N", "flash": "body N", "entangle": "body N"}.get(hit.form.power, "total N")
            return f"{blow}: type the {hit.damage} dice, or `{call}`. Enter rolls them."
        if state.acting is None:
            return "Nobody can act. Enter lets time pass."
        if awaits_breakout(state):
            return f"{state.acting} has a Breakout Roll: type the total of the 3d6. Enter rolls them."
        if (phase := state[state.acting].phase) and not phase.held:
            return f"{state.acting} is up: {cv_sheet.status(state, state[state.acting])}. Enter would give that up."
        return "Enter passes on."


def _add(reply: Json, key: str, stun: int, body: int) -> None:
    so_far = reply.get(key, {"stun": 0, "body": 0})
    reply[key] = {"stun": so_far["stun"] + stun, "body": so_far["body"] + body}


VIEW: View[HeroState] = HeroView()
