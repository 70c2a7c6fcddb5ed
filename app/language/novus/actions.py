"""The actions of a Novus declaration, read from words."""

from typing import cast

from msgspec import Struct

from phasekeeper.domain.novus.actions import (
    Action,
    Attack,
    Cast,
    Draw,
    Guard,
    Load,
    Modifier,
    Other,
    Run,
    Stand,
    Wait,
    Walk,
)
from phasekeeper.domain.novus.catalogue import BASIC_BLOCK, BASIC_DODGE, Move
from phasekeeper.domain.novus.declare import with_readying
from phasekeeper.domain.novus.gear import BARE_HANDS, BODY_PARTS, UNARMED, BodyPart, Weapon
from phasekeeper.domain.novus.moves import move_faults, takes_weapon, usual_move
from phasekeeper.domain.novus.plan import LISTED_ACTIONS
from phasekeeper.domain.novus.state import ROUND_AP, NovusState
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.language.novus.repeating import again, fits
from phasekeeper.language.verb import CommandReader
from phasekeeper.language.words import Unfinished, quote

NovusReader = CommandReader[NovusState]

FURTHEST = 99_999
MOST_ACTIONS = 20
DEFENCES = {"dodge": BASIC_DODGE, "block": BASIC_BLOCK}
_KEYWORDS = (
    "attack",
    "dodge",
    "block",
    "move",
    "run",
    "draw",
    "load",
    "stand",
    "cast",
    "delay",
    "act",
    *LISTED_ACTIONS,
)


class Aim(Struct):
    """The words that may follow a target, when an attack is declared or when it is resolved."""

    target: str = ""
    range: int | None = None
    part: BodyPart | None = None
    modifiers: tuple[Modifier, ...] = ()
    sneak: bool = False

    def read(self, line: NovusReader) -> bool:
        """Read one clause, if one comes next."""
        words = line.words
        match words.accept("at", "range", "mod", "sneak"):
            case "at":
                words.offer(map(quote, line.state.combatants))
                if part := words.accept(*BODY_PARTS):
                    self.part = cast(BodyPart, part)
                else:
                    self.target = line.combatant()
            case "range":
                self.range = words.number("the range in feet", high=FURTHEST)
            case "mod":
                self.modifiers += (modifier(line),)
            case "sneak":
                self.sneak = True
            case _:
                return False
        return True


def modifier(line: NovusReader) -> Modifier:
    value = line.words.number("the modifier", -99, 99)
    return Modifier(value, line.words.text("what it is for, such as darkness"))


def move_name(line: NovusReader) -> str:
    try:
        return line.words.name("a Move", [move.name for move in line.state.catalogue])
    except Unfinished:
        raise
    except BadInput as error:
        raise BadInput(f"{error.message} For one from your book, `join` a file with its card or [[move]].") from None


def _weapon(line: NovusReader) -> str:
    weapons = line.state[line.actor].sheet.every_weapon
    typed = line.words.peek().text.casefold()
    if typed in BARE_HANDS and not any(typed in weapon.name.casefold() for weapon in weapons):
        line.words.text("a weapon")
        return UNARMED.name
    return line.words.name(f"one of {line.actor}'s weapons", [weapon.name for weapon in weapons])


def _fitting(line: NovusReader, move: Move | None) -> Weapon:
    """The weapon that is meant when none is named: the first that is in hand and that the Move works with."""
    fighter = line.state[line.actor]
    weapons = sorted(fighter.sheet.every_weapon, key=lambda weapon: fighter.grip(weapon.name) != "in hand")
    if move is None:
        return fighter.sheet.every_weapon[0]
    return next((each for each in weapons if not any(move_faults(fighter.sheet, move, each))), weapons[0])


def attack(line: NovusReader) -> Attack:
    words, aim = line.words, Aim(line.combatant())
    second = line.combatant() if words.accept("and") else ""
    weapon, move, off_hand, defensive, split = "", "", False, 0, 0
    while True:
        match words.accept("with", "as", "offhand", "defensively", "split"):
            case "with":
                weapon = _weapon(line)
            case "as":
                move = move_name(line)
            case "offhand":
                off_hand = True
            case "defensively":
                defensive = words.number("the AB to shift to DEF", 1, 99)
            case "split":
                split = 1
            case _ if not aim.read(line):
                break
    held = (
        line.state[line.actor].sheet.weapon(weapon)
        if weapon
        else _fitting(line, line.state.move(move) if move else None)
    )
    move = move or usual_move(held, aim.range or 0).name
    return Attack(
        aim.target,
        held.name,
        move,
        aim.range or 0,
        aim.part,
        aim.modifiers,
        off_hand,
        aim.sneak,
        second,
        defensive,
        split,
    )


def casting(line: NovusReader) -> Cast:
    words, sheet = line.words, line.state[line.actor].sheet
    spells = [spell.name for spell in sheet.spells]
    words.offer(map(quote, spells))
    if not words or words.peek().keyword in (",", "allow"):
        return Cast()
    if not spells:
        raise BadInput(
            f"{sheet.name} has no spells in the roster. `cast` alone takes the AP, and leaves the rest to you."
        )
    spell, aim, boost = sheet.spell(words.name(f"one of {sheet.name}'s spells", spells)), Aim(), 0
    while True:
        if words.accept("boost"):
            boost = words.number("the extra damage", high=99)
        elif not aim.read(line):
            break
    if aim.part or aim.sneak:
        raise BadInput("A spell is neither aimed at a part nor sneaked. Leave that out.")
    if spell.targeted and not aim.target:
        raise words.complaint("`at TARGET`")
    return Cast(spell.name, aim.target, aim.range or 0, boost, aim.modifiers)


def guard(line: NovusReader, move: Move) -> Guard:
    weapon = target = ""
    while word := line.words.accept("with", "as", *(["at"] if move.effects.touch_target else [])):
        if word == "with":
            weapon = _weapon(line)
        elif word == "at":
            target = line.combatant()
        else:
            move = line.state.move(move_name(line))
    return Guard(move.name, weapon or (_fitting(line, move).name if takes_weapon(move) else ""), target)


def _use(line: NovusReader) -> Action:
    """A Move that is not an attack or, with none named, an item."""
    words = line.words
    words.offer(quote(move.name) for move in line.state.catalogue if move.effects.does == "other")
    if not words or words.peek().keyword in (",", "allow"):
        return LISTED_ACTIONS["use"]
    move = line.state.move(move_name(line))
    if move.effects.does == "attack":
        raise BadInput(f"{move.name} is an attack. Declare `attack TARGET as {quote(move.name)}`.")
    return guard(line, move)


def _action(line: NovusReader, keyword: str) -> Action:
    words = line.words
    match keyword:
        case "attack":
            return attack(line)
        case "dodge" | "block":
            return guard(line, DEFENCES[keyword])
        case "use":
            return _use(line)
        case "cast":
            return casting(line)
        case "move" | "run":
            ap = (
                words.number("the AP to spend on it", 1, max(ROUND_AP, line.state[line.actor].round_ap))
                if words.at_number()
                else 1
            )
            if keyword == "move":
                return Walk(ap)
            return Run(ap, words.number("the feet per AP", 1, 999) if words.accept("pace") else 0)
        case "draw":
            return Draw(_weapon(line))
        case "load":
            return Load(_weapon(line), 2 if words.accept("two") else 1)
        case "stand":
            return Stand()
        case "delay":
            return Wait(words.number("the Initiative Point", -99, 999))
        case "act":
            return Other(words.number("its cost in AP", 0, 999), words.text("what is done, in quotes"))
    return LISTED_ACTIONS[keyword]


def actions(line: NovusReader, first: str | None = None) -> tuple[Action, ...]:
    """`first` is the keyword of the first action, if it has been read already."""
    found: list[Action] = []
    while True:
        keyword = first or line.words.expect("an action", (*_KEYWORDS, "again", "nothing"))
        first = None
        if keyword == "again":
            found += again(line.state, line.actor)
        elif keyword != "nothing":
            found.append(_action(line, keyword))
        if len(found) > MOST_ACTIONS:
            raise BadInput(f"A declaration holds at most {MOST_ACTIONS} actions.")
        if not line.words.accept(","):
            return _changing_weapons(line.state, line.actor, found)


def _changing_weapons(state: NovusState, who: str, found: list[Action]) -> tuple[Action, ...]:
    """The draw that a change of weapons takes goes without saying, where there are AP for it."""
    whole = with_readying(state, who, found, hands_only=True)
    return tuple(whole if whole != found and fits(state, who, whole) else found)
