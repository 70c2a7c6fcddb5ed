"""What HERO's events count for: hits against the odds, damage, and what levels were put on and did."""

from collections.abc import Iterable, Iterator, Sequence

from phasekeeper.domain.hero.attack.apply import DamageTaken
from phasekeeper.domain.hero.attack.roll import AttackRolled
from phasekeeper.domain.hero.health.endurance import EndSpent
from phasekeeper.domain.hero.levels.assigning import LevelsAssigned
from phasekeeper.domain.hero.levels.lapsing import LevelsLapsed
from phasekeeper.domain.hero.model.state import USES
from phasekeeper.domain.hero.rolls import chance, succeeds
from phasekeeper.domain.hero.time.phase import PhaseEnded
from phasekeeper.domain.hero.values import levels_in
from phasekeeper.domain.messages import Event
from phasekeeper.domain.step import Step
from phasekeeper.projections.hero.sentences import use_name
from phasekeeper.projections.tally import ATTACK_COLUMNS, ATTACK_LEGEND, Column, Count, Tally, attack_counts

STUN_DEALT = Column("Damage", "stun_dealt", "STUN dealt")
BODY_DEALT = Column("Damage", "body_dealt", "BODY dealt")
STUN_TAKEN = Column("Damage", "stun_taken", "STUN taken")
BODY_TAKEN = Column("Damage", "body_taken", "BODY taken")
END_SPENT = Column("Damage", "end_spent", "END spent")
LEVELS = {use: Column("Levels", f"levels_{use}", use_name(use)) for use in USES}
HITS_WON = Column("Levels", "hits_won", "hits won")
HITS_SAVED = Column("Levels", "hits_saved", "hits saved")


def _count(events: Sequence[Event]) -> Iterator[Count]:
    for event in events:
        match event:
            case AttackRolled():
                yield from _rolled(event)
            case DamageTaken():
                yield from _taken(event)
            case EndSpent():
                yield event.who, END_SPENT, event.cost.total
            case LevelsAssigned():
                yield from ((event.who, LEVELS[use], n) for uses in event.split.values() for use, n in uses.items())


def _rolled(event: AttackRolled) -> Iterator[Count]:
    yield from attack_counts(event.who, event.target, chance(event.need), hit=event.hit)
    if event.hit and not _hits(event, -levels_in(event.ocv)):
        yield event.who, HITS_WON, 1
    if not event.hit and _hits(event, levels_in(event.dcv)):
        yield event.target, HITS_SAVED, 1


def _hits(event: AttackRolled, shift: int) -> bool:
    """Whether the same dice would have hit, had the attack been that much easier."""
    if event.roll is not None:
        return succeeds(event.roll, event.need + shift)
    return event.hit if event.called is None else event.called + shift >= event.dcv.total


def turned_then_lapsed(play: Iterable[Step]) -> dict[int, str]:
    """Levels put on DCV on trust can make an attack miss before the Phase shows that they were never used."""
    found: dict[int, str] = {}
    turned: dict[str, list[int]] = {}  # for each who has set levels and not yet ended his Phase
    for step in play:
        for event in step.events:
            if isinstance(event, AttackRolled) and not event.hit and _hits(event, levels_in(event.dcv)):
                turned.get(event.target, []).append(step.number)
            elif isinstance(event, LevelsLapsed):
                found |= dict.fromkeys(turned.get(event.who, ()), event.who)
            elif isinstance(event, LevelsAssigned):
                turned.setdefault(event.who, [])
            elif isinstance(event, PhaseEnded):
                turned.pop(event.who, None)
    return found


def _taken(event: DamageTaken) -> Iterator[Count]:
    yield event.who, STUN_TAKEN, event.stun.total
    yield event.who, BODY_TAKEN, event.body.total
    if event.by and event.by != event.who:
        yield event.by, STUN_DEALT, event.stun.total
        yield event.by, BODY_DEALT, event.body.total


TALLY = Tally(
    columns=(
        *ATTACK_COLUMNS,
        *(STUN_DEALT, BODY_DEALT, STUN_TAKEN, BODY_TAKEN, END_SPENT),
        *(*LEVELS.values(), HITS_WON, HITS_SAVED),
    ),
    count=_count,
    legends={
        "Attacks": ATTACK_LEGEND,
        "Damage": "After defences.",
        "Levels": "Summed over every assignment. Won, saved: rolls that the levels decided.",
    },
)
