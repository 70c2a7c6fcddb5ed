"""How two boards differ, combatant by combatant."""

from collections.abc import Callable

from msgspec import Struct

from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.projections.games import view_of

CONDITIONS, STATE, PRESENT = "conditions", "state", "place in the fight"


class Effect(Struct, frozen=True):
    who: str
    what: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.who}'s {self.what}: {self.before} → {self.after}"


def effects(before: AnyState, after: AnyState) -> list[Effect]:
    """Every gauge, sum and condition that differs."""
    return _differences(before, after, _figures)


def net_change(before: AnyState, after: AnyState) -> list[Effect]:
    """The same over a whole amendment, in which any value may have changed, and who is there."""
    come = [Effect(who, PRESENT, "out", "in") for who in after.combatants if who not in before.combatants]
    gone = [Effect(who, PRESENT, "in", "out") for who in before.combatants if who not in after.combatants]
    tags = {id(state): _tags(state) for state in (before, after)}
    found = _differences(before, after, lambda state, who: _all_figures(state, who) | {STATE: tags[id(state)][who]})
    return [*found, *come, *gone]


def _tags(state: AnyState) -> dict[str, str]:
    """What the order of play shows besides conditions, such as an effect or a held action."""
    return {
        row.name: ", ".join(tag for tag in row.tags if not tag.startswith((*state[row.name].conditions,))) or "none"
        for row in view_of(state).board(state).rows
    }


def _differences(before: AnyState, after: AnyState, read: Callable[[AnyState, str], dict[str, str]]) -> list[Effect]:
    found = []
    for who, now in after.combatants.items():
        if who in before.combatants and (before.combatants[who] != now or before.options != after.options):
            old, new = read(before, who), read(after, who)
            found += [
                Effect(who, what, old.get(what, "none"), new.get(what, "none"))
                for what in old | new
                if old.get(what) != new.get(what)
            ]
    return found


def _figures(state: AnyState, who: str) -> dict[str, str]:
    gauges = {gauge.name.upper(): str(gauge.now) for gauge in RULESETS[state.rules].gauges(state, who)}
    sums = {value.label: str(value.total) for value in view_of(state).sums(state, who)}
    return gauges | {CONDITIONS: ", ".join(sorted(state[who].conditions)) or "none"} | sums


def _all_figures(state: AnyState, who: str) -> dict[str, str]:
    ruleset, figures = RULESETS[state.rules], _figures(state, who)
    told = {name.partition(" ")[0].casefold() for name in figures}
    fields = (field for field in ruleset.fields if field not in told)
    return figures | {field.replace("_", " ").upper(): str(ruleset.value(state, who, field)) for field in fields}
