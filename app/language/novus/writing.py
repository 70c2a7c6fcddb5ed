"""Novus actions in the words that declare them."""

from collections.abc import Sequence

from phasekeeper.domain.novus.actions import (
    Action,
    Attack,
    Cast,
    Draw,
    Guard,
    Load,
    Other,
    Run,
    Stand,
    Wait,
    Walk,
    target_of,
)
from phasekeeper.domain.novus.catalogue import BASIC_BLOCK, BASIC_DODGE
from phasekeeper.domain.novus.moves import usual_move
from phasekeeper.domain.novus.state import NovusState
from phasekeeper.language.words import in_quotes, quote


def _clauses(*clauses: object) -> str:
    """Those that apply, as in `_clauses("run", pace and f"pace {pace}")`."""
    return " ".join(str(clause) for clause in clauses if clause)


def _aim_text(action: Attack | Cast) -> str:
    mods = (f"mod {each.value:+} {in_quotes(each.label)}" for each in action.modifiers)
    return _clauses(action.range and f"range {action.range}", *mods)


def spelt(state: NovusState, who: str, action: Action, among: Sequence[str] = ()) -> str:
    """An action in the words that declare it. If it is aimed at the first of `among`, a group shares them all out."""
    target = quote(target_of(action))
    if among[1:] and target_of(action) == among[0]:
        target = f"among {', '.join(map(quote, among))}"
    match action:
        case Attack():
            usual = usual_move(state[who].sheet.weapon(action.weapon), action.range).name
            return _clauses(
                f"attack {target}",
                action.second and f"and {quote(action.second)}",
                f"with {quote(action.weapon)}",
                action.move != usual and f"as {quote(action.move)}",
                _aim_text(action),
                action.part and f"at {action.part}",
                action.off_hand and "offhand",
                action.sneak and "sneak",
                action.defensive and f"defensively {action.defensive}",
                action.split and "split",
            )
        case Cast():
            return _clauses(
                "cast",
                action.spell and quote(action.spell),
                action.target and f"at {target}",
                _aim_text(action),
                action.boost and f"boost {action.boost}",
            )
        case Guard():
            does, weapon = state.move(action.move).effects.does, action.weapon and f"with {quote(action.weapon)}"
            if does == "other" or action.target:
                return _clauses(f"use {quote(action.move)}", action.target and f"at {target}", weapon)
            return _clauses(
                "block" if does == "block" else "dodge",
                weapon,
                action.move not in (BASIC_BLOCK.name, BASIC_DODGE.name) and f"as {quote(action.move)}",
            )
        case Walk():
            return f"move {action.ap}"
        case Run():
            return _clauses(f"run {action.ap}", action.pace and f"pace {action.pace}")
        case Draw():
            return f"draw {quote(action.weapon)}"
        case Load():
            return _clauses(f"load {quote(action.weapon)}", action.arrows > 1 and "two")
        case Stand():
            return "stand"
        case Wait():
            return f"delay {action.until}"
        case Other():
            return f"act {action.ap} {in_quotes(action.text)}"


def declaration(state: NovusState, who: str, declared: tuple[Action, ...], among: Sequence[str] = ()) -> str:
    return f"declare {', '.join(spelt(state, who, each, among) for each in declared) or 'nothing'}"
