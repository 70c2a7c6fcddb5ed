"""Whether two rulings are the same, and which rules are behind it if they are not."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import asdict, astuple, replace

from phasekeeper.domain.decision import PointedOut, RuleLifted
from phasekeeper.domain.errata import Erratum
from phasekeeper.domain.messages import Event, subject
from phasekeeper.domain.step import Step
from phasekeeper.domain.terms import Sum, Term


class Difference(Struct, frozen=True):
    """Where a recorded step and its fresh decision first disagree."""

    what: str
    step: int | None = None
    recorded: Event | None = None
    decided: Event | None = None

    def is_explained_by(self, erratum: Erratum) -> bool:
        """Today's ruling must cite the rule too, or a forger could slip in any term under its name."""
        if erratum.refuses or erratum.knew:
            return False
        rule, (was, now) = erratum.rule, (Counter(_figures(each)) for each in (self.recorded, self.decided))
        if type(self.recorded) is not type(self.decided) or was == now:
            return rule == getattr(self.decided, "rule", "") or (
                erratum.drops and rule == getattr(self.recorded, "rule", "")
            )
        cited = {label for label, each, _ in now if each == rule} | {erratum.drops_from}
        return any(each == rule and label in cited for label, each, _ in (was - now) + (now - was))


def unworded(value: object) -> Hashable:
    """What a ruling comes to, without the engine's own words or the order in which it lists a sum."""
    match value:
        case Sum():
            return frozenset(Counter((term.value, term.rule, term.cause) for term in value.terms).items())
        case RuleLifted():
            return RuleLifted, value.rule, value.reason
        case PointedOut():
            return PointedOut, value.rule
        case Event() if value.wording:
            return type(value), unworded({name: x for name, x in asdict(value).items() if name not in value.wording})
        case Struct():
            return type(value), unworded(astuple(value))
        case tuple():
            return tuple(map(unworded, value))
        case dict():
            return frozenset((key, unworded(each)) for key, each in value.items())
    return value


def difference(recorded: Step, decided: Step) -> Difference | None:
    """None if they hold the same facts. Those that have no bearing on each other may come in either order."""
    faces = {roll.purpose: roll.faces for roll in decided.rolled}
    if any(a != b for roll in recorded.rolled for a, b in zip(roll.faces, faces.get(roll.purpose, ()), strict=False)):
        return Difference("the engine's dice", recorded.number)
    was, should = _first_lacking(recorded.events, decided.events), _first_lacking(decided.events, recorded.events)
    if was or should:
        return Difference("the outcome", recorded.number, was, should)
    if recorded.rolled != decided.rolled:
        return Difference("the engine's dice", recorded.number)
    was_kept, kept = (
        unworded(replace(step, events=(), lifted=tuple(sorted(step.lifted)))) for step in (recorded, decided)
    )
    return None if was_kept == kept else Difference("what is kept with the outcome", recorded.number)


def _first_lacking(events: Sequence[Event], others: Sequence[Event]) -> Event | None:
    left = Counter(map(unworded, others))
    for event in events:
        left[fact := unworded(event)] -= 1
        if left[fact] < 0:
            return event
    return None


def bystanders(recorded: Step, decided: Step) -> set[str]:
    """Those whom only the recorded ruling touches. No change of a rule accounts for that."""
    concerned = {name for part in (*decided.instruction.commands, *decided.events) for name in _texts(part)}
    return {subject(event) for event in recorded.events} - concerned - {""}


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Struct | tuple):
        for each in astuple(value) if isinstance(value, Struct) else value:
            yield from _texts(each)


def _sums(value: object) -> Iterator[Sum]:
    if isinstance(value, Sum):
        yield value
    elif isinstance(value, Struct):
        for each in astuple(value):
            yield from _sums(each)


def _terms(value: object) -> Iterator[Term]:
    return (term for each in _sums(value) for term in each.terms)


def _figures(value: object) -> Iterator[tuple[str, str, int]]:
    """Each term's rule and value, after the label of its sum."""
    return ((each.label, term.rule, term.value) for each in _sums(value) for term in each.terms)


def relabelled(recorded: Step, decided: Step, labels: Collection[str]) -> Difference | None:
    """The engine may reword a term. One that is in the GM's own words must still be in them."""
    kept = Counter((term.label, term.value) for event in recorded.events for term in _terms(event))
    for event in decided.events:
        if any(term.label in labels and not kept[term.label, term.value] for term in _terms(event)):
            return Difference("the GM's label of a modifier", recorded.number)
    return None


def labels_in(value: object) -> Iterator[str]:
    """What the GM called the modifiers and effects in a command."""
    if isinstance(value, Struct):
        yield from filter(None, [getattr(value, "label", "")])
        value = astuple(value)
    if isinstance(value, tuple):
        for each in value:
            yield from labels_in(each)


def causes_in(step: Step) -> set[int]:
    return {term.cause for event in step.events for term in _terms(event) if term.cause}
