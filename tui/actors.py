"""Whom a panel's command is for, and how that is written, in any game."""

from typing import Any

from phasekeeper.domain.state import State
from phasekeeper.language.words import in_quotes, quote

NOBODY = "Nobody is here. Ctrl+N adds someone."


def members(state: State[Any], group: str) -> list[str]:
    return [name for name, each in state.combatants.items() if group and each.sheet.group == group]


def pattern(state: State[Any], group: str) -> str:
    """Goon* or, if that would take in a Goon Chief too, Goon 1-6 or a list."""
    names = members(state, group)
    if names == [name for name in state.combatants if name.casefold().startswith(group.casefold())]:
        return f"{group}*" if quote(group) == group else in_quotes(f"{group}*")
    if names[1:] and names == [f"{group} {number}" for number in range(1, len(names) + 1)]:
        return in_quotes(f"{group} 1-{len(names)}")
    return ", ".join(map(quote, names))


def prefix(state: State[Any], who: str, *, together: bool = False) -> str:
    if together:
        return f"{pattern(state, state[who].sheet.group)}: "
    return "" if who == state.acting else f"{quote(who)}: "
