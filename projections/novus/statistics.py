"""What Novus's events count for: hits against the odds, damage, and where the Action Points went."""

from collections.abc import Iterator, Sequence

from phasekeeper.domain.messages import Event
from phasekeeper.domain.novus.actions import Attack, Cast, Guard, Run, Walk
from phasekeeper.domain.novus.attack import AttackRolled, BlockRolled
from phasekeeper.domain.novus.boons import BoonBought
from phasekeeper.domain.novus.chances import chance
from phasekeeper.domain.novus.clock import ActionCarried, Declared
from phasekeeper.domain.novus.health import BloodLost, DamageTaken
from phasekeeper.domain.novus.plan import ActionPointsCommitted, ActionTaken
from phasekeeper.domain.novus.reactions import ActionsCancelled
from phasekeeper.domain.novus.state import Planned
from phasekeeper.projections.tally import ATTACK_COLUMNS, ATTACK_LEGEND, Column, Count, Tally, attack_counts

DEALT = Column("Damage", "damage_dealt", "dealt")
TAKEN = Column("Damage", "damage_taken", "taken")
BLED = Column("Damage", "bled", "bled")
BOONS = Column("Damage", "boon_points", "Boon Points")
ON_ATTACKS = Column("Action Points", "ap_attacks", "attacks")
ON_DEFENCE = Column("Action Points", "ap_defense", "defence")
ON_SPELLS = Column("Action Points", "ap_spells", "spells")
ON_MOVING = Column("Action Points", "ap_moving", "moving")
ON_OTHER = Column("Action Points", "ap_other", "other")

_SPENT_ON: dict[type, Column] = {
    Attack: ON_ATTACKS,
    Guard: ON_DEFENCE,
    Cast: ON_SPELLS,
    Walk: ON_MOVING,
    Run: ON_MOVING,
}


def _count(events: Sequence[Event]) -> Iterator[Count]:
    striker = ""  # damage follows the action, the Block or the Boon that did it
    for event in events:
        match event:
            case AttackRolled():
                striker, odds = event.who, chance(event.defense.total - event.ab.total)
                yield from attack_counts(event.who, event.target, odds, hit=event.hit)
            case ActionTaken() | BlockRolled(blocked=True):
                striker = event.who
            case BoonBought():
                striker = event.who
                yield event.who, BOONS, event.points
            case DamageTaken():
                yield event.who, TAKEN, event.damage.total
                if striker not in ("", event.who):
                    yield striker, DEALT, event.damage.total
            case BloodLost():
                yield event.who, BLED, event.loss.total
            case ActionPointsCommitted() | ActionCarried():
                yield event.who, _spent_on(event.planned), event.planned.ap
            case Declared() | ActionsCancelled():
                yield from ((event.who, _spent_on(each), -each.ap) for each in event.withdrawn)


def _spent_on(planned: Planned) -> Column:
    return _SPENT_ON.get(type(planned.action), ON_OTHER)


TALLY = Tally(
    columns=(*ATTACK_COLUMNS, DEALT, TAKEN, BLED, BOONS, ON_ATTACKS, ON_DEFENCE, ON_SPELLS, ON_MOVING, ON_OTHER),
    count=_count,
    legends={
        "Attacks": f"{ATTACK_LEGEND} A hit counts even if it was Blocked.",
        "Damage": "After armour. Boon Points are those spent.",
        "Action Points": "As committed and not withdrawn, whether or not the action came off.",
    },
)
