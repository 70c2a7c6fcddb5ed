"""Whom a panel's command is for, and how that is written, in any game."""

from typing import Any

from phasekeeper.domain.state import State
from phasekeeper.language.words import in_quotes, quote

NOBODY = "Nobody is here. Ctrl+N adds someone."


def members(state: State[Any], group: str) -> list[str]:
    """Everyone in a group, or nobody if its pattern would take in an outsider too, as Goon* does a Goon Chief."""
    named = [name for name in state.combatants if group and name.casefold().startswith(group.casefold())]
    return named if all(state[name].sheet.group == group for name in named) else []


def pattern(group: str) -> str:
    return f"{group}*" if quote(group) == group else in_quotes(f"{group}*")


def prefix(state: State[Any], who: str, *, together: bool = False) -> str:
    if together:
        return f"{pattern(state[who].sheet.group)}: "
    return "" if who == state.acting else f"{quote(who)}: "
