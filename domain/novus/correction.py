"""What `amend … only` puts right besides Hit Points and conditions, and what it can only name."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from phasekeeper.domain.common import GM_WORD, SetValue
from phasekeeper.domain.messages import Command, EntryNumber
from phasekeeper.domain.novus.actions import is_rolled
from phasekeeper.domain.novus.catalogue import STATS
from phasekeeper.domain.novus.gear import BodyPart
from phasekeeper.domain.novus.overrule import value_of
from phasekeeper.domain.novus.state import Effect, Injury, NovusCommand, NovusDecision, NovusEvent, NovusState
from phasekeeper.domain.plural import counted
from phasekeeper.domain.state import UnderWay

# The stats come first, since other values follow from them.
_FIELDS = (*STATS, "training", "max_hp", "def", "ar", "sp", "fate", "points", "initiative")


class Restored(NovusEvent, frozen=True):
    rule: ClassVar[str] = GM_WORD
    who: str
    effects: tuple[Effect, ...]
    injuries: dict[BodyPart, Injury]

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        return state.having(replace(state.combatants[self.who], injuries=self.injuries).with_effects(self.effects))


class Restore(NovusCommand, frozen=True):
    discretion = "correction"
    who: str
    effects: tuple[Effect, ...]
    injuries: dict[BodyPart, Injury]

    def decide(self, decision: NovusDecision) -> None:
        decision.record(Restored(self.who, self.effects, self.injuries))


def putting_right(now: NovusState, should: NovusState, who: str) -> Iterator[Command]:
    for field in _FIELDS:
        if (value := value_of(should, who, field)) != value_of(now, who, field):
            yield SetValue(who, field, value)
    effects = tuple(
        each
        for each in should[who].effects
        if (each.last is None or each.last >= now.round) and each.against in ("", *now.combatants)
    )
    if (effects, should[who].injuries) != (now[who].effects, now[who].injuries):
        yield Restore(who, effects, should[who].injuries)


def lasting(state: NovusState, who: str) -> dict[str, str]:
    fighter = state[who]
    effects: dict[str, list[str]] = {}
    for each in fighter.effects:
        effects.setdefault(each.label, []).append(f"{each.value:+} {each.on.upper()}")
    return {
        **{label: " and ".join(sorted(changes)) for label, changes in effects.items()},
        **{f"{part} injury": f"{x.damage} in {counted(x.hits, 'hit')}" for part, x in fighter.injuries.items()},
        **{each.name: fighter.grip(each.name) for each in fighter.sheet.weapons},
        **{f"{weapon}'s load": "spent" for weapon, missiles in fighter.loads.items() if not missiles},
    }


def under_way(state: NovusState) -> list[UnderWay]:
    return [
        UnderWay(each.cause, (who,), each.action)
        for who, fighter in state.combatants.items()
        for each in fighter.plan
        if is_rolled(each.action) and not each.done
    ]
