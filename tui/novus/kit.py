"""Novus's part of the live screen."""

import re

from phasekeeper.domain.common import require_started
from phasekeeper.domain.entries import Played
from phasekeeper.domain.novus.actions import Guard
from phasekeeper.domain.novus.boons import BuyBoon
from phasekeeper.domain.novus.clock import lost_target
from phasekeeper.domain.novus.plan import due
from phasekeeper.domain.novus.resolve import Resolve, roller
from phasekeeper.domain.novus.snags import InvokeFate, SufferSnag
from phasekeeper.domain.novus.state import DECLARING, NovusState
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.session import Reply, Session
from phasekeeper.tui.actors import prefix
from phasekeeper.tui.draft import Draft
from phasekeeper.tui.kit import Kit, Tool
from phasekeeper.tui.novus.choices import BoonPanel, cancelling, retarget, volley, with_points
from phasekeeper.tui.novus.combatants import novus_state
from phasekeeper.tui.novus.declaration import DeclarationPanel
from phasekeeper.tui.panel import Panel

BOONS_KEY, DECLARE_KEY = "f2", "f3"
DICE_WORDS = ("roll", "rolls", "total")


def expand(state: NovusState, typed: str) -> str:
    """Numbers alone are the dice of the attack that is due. For a volley, they are a total each."""
    words, fighter = typed.casefold().replace(",", " ").split(), roller(state)
    if fighter is None:
        return typed or ("next" if state.started else "start")
    if words[1:] and words[-1] in ("roll", "rolls", "save") and (words[-1] != "save" or "resolve" in words):
        return typed[: -len(words[-1])].strip()
    numbers = bool(words) and words[0].lstrip("-").isdecimal()
    if words and not numbers and words[0] not in DICE_WORDS:
        return typed
    if numbers and isinstance(fighter.plan[fighter.next_roll or 0].action, Guard):
        return f"{prefix(state, fighter.name)}resolve save {typed}"
    several = not words or words[0] == "rolls" or (numbers and len(words) > 1)
    together = several and bool(volley(state, fighter))
    dice = f"{'rolls' if together else 'roll'} {typed}" if numbers else typed
    return f"{prefix(state, fighter.name, together=together)}resolve {dice}".strip()


def _declare(session: Session, selected: str | None) -> Panel[Draft]:
    state = novus_state(session)
    require_started(state)
    if state.acting is None:
        raise BadInput("Nobody can act.")
    if state.wave != DECLARING:
        return retarget(session, roller(state) or state[state.acting])
    return DeclarationPanel(state, state[selected if selected and state[selected].declared else state.acting])


def _moves(session: Session, selected: str | None) -> Panel[Draft]:
    from phasekeeper.tui.novus.moves import MovesPanel

    return MovesPanel(session, selected)


def _cards(session: Session, text: str) -> Panel[Draft] | None:
    from phasekeeper.tui.novus.moves import MovesPanel

    return MovesPanel(session, None, text) if re.search(r"\bAP ?:", text, re.IGNORECASE) else None


def follow_up(session: Session, reply: Reply) -> str | None:
    state, entry = novus_state(session), session.history.entry(reply.entry or 1)
    if not isinstance(entry, Played):
        return None
    rolled = any(
        isinstance(each, Resolve | BuyBoon | SufferSnag | InvokeFate) for each in entry.step.instruction.commands
    )
    if rolled and with_points(state):
        return BOONS_KEY
    fighter = roller(state)
    planned = due(fighter) if fighter else None
    return DECLARE_KEY if planned and lost_target(state, planned) else None


def lesson(session: Session) -> str:
    state = novus_state(session)
    if not state.started:
        return "Press Enter to roll initiative and start. The slowest declare first, and the quickest act first."
    if state.acting is None or state.round > 1:
        return ""
    if state.wave == DECLARING:
        return f"{state.acting} is to declare, with 5 Action Points. Press F3, pick a foe and a Move, then Enter."
    if any(each.came_up for each in state.combatants.values() if each.name != state.acting):
        return ""
    if roller(state):
        return f"{state.acting} is up. Roll 2d10 and type the faces, rerolls last, then Enter. Enter alone rolls."
    return "That was a turn. F6 shows its sums and Ctrl+Z takes it back; F1 lists the rest. Enter passes on."


NOVUS_KIT = Kit(
    tools=(
        Tool(BOONS_KEY, "boons", "Spend the Boon or Snag Points of the last roll", BoonPanel),
        Tool(DECLARE_KEY, "declare", "Build a declaration, or give an attack a new target", _declare),
        Tool("f4", "cancel", "Cancel into a Dodge or a Block, also after the roll", cancelling),
        Tool("f5", "moves", "Paste cards, set up their effects, keep them for later fights, and learn them", _moves),
    ),
    expand=expand,
    lesson=lesson,
    repeats=("declare", "attack"),
    dice_words=(),
    pasted=_cards,
    follow_up=follow_up,
)
