"""HERO's part of the live screen."""

import re

from phasekeeper.domain.hero.model.state import HeroState
from phasekeeper.domain.hero.powers.breakout import awaits_breakout
from phasekeeper.language.hero.words import DAMAGE_WORDS, REQUIRED_ROLLS
from phasekeeper.session import Session
from phasekeeper.tui.kit import Kit, Screens, Tool, when_opened

# How the actions panel leaves a command that awaits dice. With none typed, the engine rolls.
_AWAITING = re.compile(
    r"(.*: )?((un)?luck dice|escape strength|presence .+ total|(switch|shift|move|heal) .+ (skill|activation))"
)
_ADVICE = when_opened("hero.advice:AdvicePanel")


def expand(state: HeroState, typed: str) -> str:
    words = typed.casefold().replace(",", " ").split()
    if _AWAITING.fullmatch(typed):
        return typed.rsplit(maxsplit=1)[0]
    if not state.pending and awaits_breakout(state) and len(words) <= 1 and all(map(str.isdecimal, words)):
        return f"breakout roll {typed}" if words else "breakout"
    if not words:
        return "start" if not state.started else "damage" if state.pending else "next"
    if not state.pending or not (words[0].isdecimal() or words[0] in DAMAGE_WORDS):
        return typed
    numbers = [int(word) for word in words if word.isdecimal() and len(word) < 6]
    hit = state.pending[0]
    if len(numbers) == len(words) == 1 and hit.form.power != "damage" and hit.damage.thrown > 1:
        return f"damage total {numbers[0]}"
    # A number that no d6 shows is a total. With two, the larger can only be the STUN.
    if len(numbers) == len(words) <= 2 and max(numbers) > 6:
        return f"damage stun {max(numbers)}" + (f" body {min(numbers)}" if numbers[1:] else "")
    if words[1::2] and set(words[1::2]) <= {"stun", "body"} and len(numbers) * 2 == len(words):
        return "damage " + " ".join(f"{name} {number}" for name, number in zip(words[1::2], numbers, strict=True))
    return f"damage {typed}"


def lesson(session: Session) -> str:
    state: HeroState = session.state  # type: ignore[assignment]
    if not state.started:
        return "Everyone is listed in DEX order. Press Enter to start the fight, in Segment 12."
    if state.pending:
        return (
            f"A hit! Roll {state.pending[0].damage} and type the faces, or the STUN and BODY as in 28 8, "
            "then Enter. Enter alone rolls for you."
        )
    if state.acting is None or state.turn > 1:
        return ""
    fighter = state[state.acting]
    if any(each.came_up for each in state.combatants.values() if each.name != fighter.name and not each.phase):
        return ""
    if fighter.phase is None or fighter.phase.held:
        return "That was a Phase. F6 shows its sums and Ctrl+Z takes it back; F1 lists the rest. Enter passes on."
    if fighter.sheet.levels and not fighter.levels:
        return f"{fighter.name} is up. Press F2 to put Combat Skill Levels on OCV or DCV."
    return "Now F3 attacks: pick a target and an attack, type your 3d6 total, and press Enter."


def screens() -> Screens:
    from phasekeeper.language.hero.advice import RankedAdvice

    return {RankedAdvice: lambda session, _, ranked: _ADVICE(session, None, ranked)}


HERO_KIT = Kit(
    tools=(
        Tool("f2", "levels", "Assign the selected combatant's levels", when_opened("hero.levels:LevelsPanel")),
        Tool("f3", "attack", "Pick a target and an attack", when_opened("hero.attack:AttackPanel")),
        Tool("f4", "abort", "Abort to a Dodge or a Block, also after the roll", when_opened("hero.abort:AbortPanel")),
        Tool("f5", "advice", "Rank the splits of the selected combatant's levels", _ADVICE),
        Tool(
            "ctrl+a",
            "other",
            "On an empty line: heal, switch a power, move, roll a skill and more",
            when_opened("hero.action_panel:open_actions"),
        ),
    ),
    expand=expand,
    lesson=lesson,
    repeats=("attack",),
    dice_words=(
        "roll",
        "rolls",
        "hits",
        "block",
        *REQUIRED_ROLLS,
        "scatter",
        "ego",
        "strength",
        "resistance",
        *DAMAGE_WORDS,
    ),
    roll_word="roll",
    screens=screens,
)
