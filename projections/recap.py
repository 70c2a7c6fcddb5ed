"""A fight for the players to look back on: the play that stands, by Turn or round, with its turning points."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.correction import corrected
from phasekeeper.domain.course import Course
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.play import Past, steps
from phasekeeper.domain.state import PARTY
from phasekeeper.domain.step import evolve
from phasekeeper.domain.timeline import Fight, Place
from phasekeeper.projections.games import view_of
from phasekeeper.projections.players.chronicle import Chronicle
from phasekeeper.projections.sentences import listed


class Deed(Struct, frozen=True):
    entry: int
    when: str
    text: str  # empty if all that is worth telling is its turning point
    turning_point: str
    completes: bool


class Chapter(Struct, frozen=True):
    title: str
    deeds: Sequence[Deed]


def recap(past: Past, fight: Fight, progress: Callable[[int, int], None] | None = None) -> list[Chapter]:
    found = groupby(_deeds(past, fight, progress), lambda each: each[0])
    return [Chapter(title, _joined(deed for _, deed in deeds)) for title, deeds in found]


def _joined(deeds: Iterable[Deed]) -> list[Deed]:
    """An attack and its damage are one deed, though the table gave their dice apart."""
    joined: list[Deed] = []
    for deed in deeds:
        if deed.completes and joined and not joined[-1].turning_point:
            gap = "\n" if "\n" in joined[-1].text else " "
            deed = replace(joined[-1], text=f"{joined.pop().text}{gap}{deed.text}", turning_point=deed.turning_point)
        joined.append(deed)
    return joined


def _deeds(past: Past, fight: Fight, progress: Callable[[int, int], None] | None) -> Iterator[tuple[str, Deed]]:
    players, right = Chronicle(past, fight), corrected(past, fight.play)
    ruleset, view = RULESETS[fight.state.rules], view_of(fight.state)
    state = ruleset.empty()
    for step in steps(past, fight.course.after(Course())):
        place = right.get(step.number, None if step.is_correction else Place(step, step.number, fight.play))
        before, state = state, evolve(state, step)
        if progress:
            progress(step.number, fight.version)
        if place is None:
            continue
        # What `only` has put right is told as it should have gone, though later play stood on what first happened.
        text, after = players.deeds(place, None if step.number in right else before)
        if step.routine:
            text = ""
        turning_point = _turning_point(players, before, after) if before.started else ""
        if text or turning_point:
            title, _, when = view.when(ruleset.moment(before).time).partition(", ")
            title, when = (title, when) if before.started else ("Before the fight", "")
            yield title, Deed(step.number, when, text, turning_point, step.completes)


def _turning_point(players: Chronicle, before: AnyState, after: AnyState) -> str:
    """Who fell, died, got up, came or went, and whether that leaves a side with nobody standing."""
    if before.combatants is after.combatants:
        return ""
    was, now = (_standing(players, state) for state in (before, after))
    changes: dict[tuple[str, str], list[str]] = {}
    for who in was | now:
        if (old := was.get(who, "away")) != (new := now.get(who, "away")):
            changes.setdefault(_VERBS["back" if (new, old) in (("up", "down"), ("up", "dead")) else new], []).append(
                who
            )
    parts = [f"{listed(names)} {verbs[len(names) > 1]}." for verbs, names in changes.items()]
    for ours, beaten in ((True, "The party has nobody left standing."), (False, "No foe is left standing.")):
        up = [
            [who for who, how in each.items() if how == "up" and _is_ours(who, before, after) == ours]
            for each in (was, now)
        ]
        if up[0] and not up[1] and any(_is_ours(who, before, after) for who in was):
            parts.append(beaten)
    return " ".join(parts)


_VERBS = {
    "down": ("falls", "fall"),
    "dead": ("dies", "die"),
    "back": ("is back in the fight", "are back in the fight"),
    "up": ("arrives", "arrive"),
    "away": ("is gone", "are gone"),
}


def _is_ours(who: str, before: AnyState, after: AnyState) -> bool:
    return bool((after.combatants.get(who) or before[who]).sheet.side == PARTY)


def _standing(players: Chronicle, state: AnyState) -> dict[str, str]:
    is_down = RULESETS[state.rules].is_down
    return {
        who: "dead" if "dead" in each.conditions else "down" if is_down(state, who) else "up"
        for who, each in state.combatants.items()
        if players.sees(state, who)
    }
