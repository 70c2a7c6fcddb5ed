"""Whom a Novus panel's command is for, and whom it may be aimed at."""

from collections.abc import Sequence

from phasekeeper.domain.novus.health import full_hp
from phasekeeper.domain.novus.state import Fighter, NovusState
from phasekeeper.domain.novus.values import armor, defense
from phasekeeper.session import Session
from phasekeeper.tui.actors import members
from phasekeeper.tui.paint import Span, bar, fit, line
from phasekeeper.tui.widgets.menu import Item


def novus_state(session: Session) -> NovusState:
    if not isinstance(session.state, NovusState):
        raise TypeError("this panel is for Novus fights")
    return session.state


def able_members(state: NovusState, fighter: Fighter) -> list[Fighter]:
    """Those of his group who can act, if a pattern names the group and nobody else."""
    return [state[name] for name in members(state, fighter.sheet.group) if not state[name].disability]


def sides(state: NovusState, fighter: Fighter) -> tuple[list[Fighter], list[Fighter]]:
    """The foes who are still standing, and everyone else."""
    others = [each for each in state.combatants.values() if each is not fighter]

    def is_foe(other: Fighter) -> bool:
        return not state.are_friends(fighter, other) and not other.fallen

    return [each for each in others if is_foe(each)], [each for each in others if not is_foe(each)]


def target_items(state: NovusState, who: str, targets: Sequence[Fighter], *, greyed: bool = False) -> list[Item]:
    """DEF and AR are those that `who` would meet. Each has its combatant as its value."""
    return [
        Item(
            line(
                Span(fit(each.name, 20), "bold"),
                bar(each.hp, full_hp(each.sheet).total, 6),
                f" HP {each.hp:>3}  DEF {defense(state, each, who).total:>2}  AR {armor(each, foe=who).total:>2}  ",
                Span(", ".join(each.conditions), "warn"),
            ),
            each,
            greyed,
        )
        for each in targets
    ]
