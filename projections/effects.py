"""How two boards differ, combatant by combatant."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import asdict

from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.play import Past, Play
from phasekeeper.domain.step import after_step
from phasekeeper.domain.timeline import Place
from phasekeeper.projections.games import view_of
from phasekeeper.projections.memory import Memory

CONDITIONS, PRESENT = "conditions", "place in the fight"
_sheet = attrgetter("sheet")


class Effect(Struct, frozen=True):
    who: str
    what: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.who}'s {self.what}: {self.before} → {self.after}"


class Comparer:
    """It remembers each combatant's sums and the last step that it went through, so use one for a whole log."""

    def __init__(self) -> None:
        self._memory = Memory()
        self._last: tuple[Play, int, AnyState] | None = None

    def around(self, past: Past, place: Place) -> tuple[AnyState, AnyState]:
        """The states just before a step and just after it."""
        step, play, last = place.step, None if place.ahead_of else place.play, self._last
        goes_on = last and play and last[0] is play and last[1] == play.course.previous(step.number)
        before = last[2] if last and goes_on else place.state_before(past)
        after = after_step(before, step)
        if play and play.course.holder(step.number) == place.holder:
            self._last = play, step.number, after
        return before, after

    def effects(self, before: AnyState, after: AnyState, among: Iterable[str] | None = None) -> list[Effect]:
        """Every gauge, sum and condition that differs."""
        names = changed(before, after) if among is None else among
        return _differences(before, after, names, self._vitals, self.totals)

    def totals(self, state: AnyState, who: str) -> dict[str, str]:
        return self._memory.recall(_totals, state, who, view_of(state).behind_sums(state, who))

    def _vitals(self, state: AnyState, who: str) -> dict[str, str]:
        return self._memory.recall(_vitals, state, who, state[who])


def effects(before: AnyState, after: AnyState) -> list[Effect]:
    return Comparer().effects(before, after)


def net_change(before: AnyState, after: AnyState) -> list[Effect]:
    """The same over a whole amendment, in which any value may have changed, and who is there."""
    come = [Effect(who, PRESENT, "out", "in") for who in after.combatants if who not in before.combatants]
    gone = [Effect(who, PRESENT, "in", "out") for who in before.combatants if who not in after.combatants]
    found = _differences(before, after, changed(before, after), _all_figures)
    # What another has on him is no part of his own state.
    everyone = [who for who in after.combatants if who in before.combatants]
    found += _differences(before, after, everyone, RULESETS[after.rules].lasting) + sheet_changes(before, after)
    told: dict[str, dict[str, Effect]] = {who: {} for who in after.combatants}
    for each in found:
        told[each.who].setdefault(each.what.casefold(), each)
    return [*(each for own in told.values() for each in own.values()), *come, *gone]


def sheet_changes(before: AnyState, after: AnyState) -> list[Effect]:
    """What an edit did, which the board may not show: a defence, say, or an attack's dice."""
    if [*map(_sheet, before.combatants.values())] == [*map(_sheet, after.combatants.values())]:
        return []
    return _differences(before, after, changed(before, after), lambda state, who: dict(_parts("", state[who].sheet)))


def _totals(state: AnyState, who: str) -> dict[str, str]:
    return {value.label: str(value.total) for value in view_of(state).sums(state, who)}


def _vitals(state: AnyState, who: str) -> dict[str, str]:
    gauges = {gauge.name.upper(): str(gauge.now) for gauge in RULESETS[state.rules].gauges(state, who)}
    return {**gauges, CONDITIONS: ", ".join(sorted(state[who].conditions)) or "none"}


def _parts(name: str, value: object) -> Iterator[tuple[str, str]]:
    """A value that can be written, as dice are, is one part. Anything else is taken apart."""
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _parts(str(key).replace("_", " ").upper(), each)
    elif isinstance(value, Struct) and type(value).__str__ is object.__str__:
        for key, each in asdict(value).items():
            yield from _parts(f"{name} {key.replace('_', ' ')}".strip(), each)
    elif isinstance(value, tuple) and all(hasattr(each, "name") for each in value):
        for each in value:
            yield from _parts(each.name, each)
    elif value is not None and value != "":
        yield name, ", ".join(map(str, value)) if isinstance(value, tuple | frozenset) else str(value)


def changed(before: AnyState, after: AnyState) -> list[str]:
    """Those who are in both and may differ. An option, or what another has on him, may change anyone's sums."""
    was, view = before.combatants, view_of(after)
    if view.behind_all_sums(before) != view.behind_all_sums(after):
        return [who for who in after.combatants if who in was]
    return [who for who, now in after.combatants.items() if was.get(who, now) is not now and was[who] != now]


def _differences(
    before: AnyState, after: AnyState, names: Iterable[str], *readers: Callable[[AnyState, str], Mapping[str, str]]
) -> list[Effect]:
    found = []
    for who in names:
        for read in readers:
            if (old := read(before, who)) != (new := read(after, who)):
                found += [
                    Effect(who, what, old.get(what, "none"), new.get(what, "none"))
                    for what in {**old, **new}
                    if old.get(what) != new.get(what)
                ]
    return found


def _all_figures(state: AnyState, who: str) -> dict[str, str]:
    ruleset, figures = RULESETS[state.rules], _vitals(state, who) | _totals(state, who)
    told = {name.partition(" ")[0].casefold() for name in figures}
    fields = (field for field in ruleset.fields if field not in told)
    return figures | {field.replace("_", " ").upper(): str(ruleset.value(state, who, field)) for field in fields}
