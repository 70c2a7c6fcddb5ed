"""Novus's verbs."""

from collections.abc import Callable
from typing import Literal, cast

from msgspec.structs import replace

from phasekeeper.domain.novus.actions import Attack, Cast, Guard, Modifier
from phasekeeper.domain.novus.advice import advise
from phasekeeper.domain.novus.aid import GiveAid
from phasekeeper.domain.novus.boons import BOONS, DISARM_FOE, LIGHTNING, OTHER, BuyBoon, require_roll
from phasekeeper.domain.novus.catalogue import SAVE_TN, STATS, Stat
from phasekeeper.domain.novus.declare import Declare
from phasekeeper.domain.novus.initiative import RollInitiative
from phasekeeper.domain.novus.moves import Learn
from phasekeeper.domain.novus.reactions import Cancel, Delay
from phasekeeper.domain.novus.resolve import Forgo, Resolve, may_roll, roller
from phasekeeper.domain.novus.roll import HIGHEST_TOTAL, LOWEST_TOTAL, RollSave
from phasekeeper.domain.novus.snags import MISHAP, SNAGS, WILD_BLOW, InvokeFate, SufferSnag
from phasekeeper.domain.novus.state import DECLARING, Blow
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.language.novus import answers, rulings
from phasekeeper.language.novus.actions import (
    DEFENCES,
    FURTHEST,
    Aim,
    NovusReader,
    actions,
    attack,
    casting,
    guard,
    modifier,
    move_name,
)
from phasekeeper.language.verb import Question, Verb


def _dice(line: NovusReader, purpose: str) -> None:
    line.give_roll(purpose, 10, LOWEST_TOTAL, HIGHEST_TOTAL)


def _own_roll(line: NovusReader, purpose: str) -> bool:
    """Read `roll FACES` or `total N`, if one comes next."""
    keyword = line.words.accept("roll", "total")
    if keyword and purpose in line.dice:
        raise BadInput("The roll is given twice. Give `roll` or `total`, once.")
    if keyword == "roll":
        _dice(line, purpose)
    elif keyword:
        line.give(purpose, result=line.words.number("the total", -999, 999))
    return bool(keyword)


def _initiative(line: NovusReader) -> RollInitiative:
    words = line.words
    if line.named is None:
        raise BadInput("Say whose, as in `NAME: initiative 7 4`.")
    if words.accept("total"):
        line.give("initiative", result=words.number("the Initiative Point", -99, 999))
    elif words.accept("roll") or words.at_number():
        line.give_roll("initiative", 10, 2, 20)
    return RollInitiative(line.actor)


def _declaring(first: str | None) -> Callable[[NovusReader], Declare | Cancel]:
    def read(line: NovusReader) -> Declare | Cancel:
        command = Declare(line.actor, actions(line, first))
        match command.actions:
            # Once the declarations are over, a forgotten defence can only be a cancel.
            case (Guard() as forgotten,) if line.inserted and line.state.wave != DECLARING:
                return Cancel(command.who, forgotten)
        if line.preview is None or command.who == line.state.acting:
            line.preview = lambda: answers.outlook(line.state, command.who, command.actions)
        return command

    return read


def _share(line: NovusReader) -> None:
    ready = [who for who, each in line.state.combatants.items() if may_roll(line.state, each)]
    line.give_share("attack", LOWEST_TOTAL, HIGHEST_TOTAL, ready)


def _for_roller(line: NovusReader) -> str:
    """With nobody named, a roll is that of whoever has one due, who need not be the one acting."""
    if line.named is None and (fighter := roller(line.state)):
        line.named = fighter.name
    return line.actor


def _resolve(line: NovusReader) -> Resolve:
    _for_roller(line)
    words, aim, fate = line.words, Aim(), 0
    while True:
        if _own_roll(line, "attack") or aim.read(line):
            continue
        match words.accept("rolls", "block", "save", "fate", "fatedice"):
            case "rolls":
                _share(line)
            case "block" | "save" as purpose:
                _dice(line, str(purpose))
            case "fate":
                fate = words.number("the Fate dice to add", 1, 9)
            case "fatedice":
                line.give("fate", *words.numbers("a d10", 1, 10))
                fate = len(line.dice["fate"].faces)
            case _:
                break
    command = Resolve(line.actor, aim.target, aim.range, aim.part, aim.modifiers, aim.sneak, fate)
    if line.preview is None and (action := _pending(line)):
        line.preview = lambda: answers.outlook(line.state, command.who, [command.changed(action)])
    return command


def _pending(line: NovusReader) -> Attack | Cast | None:
    fighter = line.state[line.actor]
    action = None if fighter.next_roll is None else fighter.plan[fighter.next_roll].action
    return action if isinstance(action, Attack | Cast) else None


def _odds(line: NovusReader) -> Question:
    who, action = line.actor, None if line.words else _pending(line)
    if line.words.accept("cast"):
        if not (action := casting(line)).spell:
            raise line.words.complaint("a spell")
    elif action is None:
        action = attack(line)
        action = replace(action, split=2) if action.split else action
    asked, fighter = action, line.state[who]
    cause = next((each.cause for each in fighter.plan if each.action is asked), 0)
    return Question(lambda: answers.chances(line.state, who, asked, cause), quick=True)


def _advise(line: NovusReader) -> Question:
    who, target, distance = line.actor, line.combatant(), 0
    modifiers: tuple[Modifier, ...] = ()
    while keyword := line.words.accept("range", "mod"):
        if keyword == "mod":
            modifiers += (modifier(line),)
        else:
            distance = line.words.number("the range in feet", high=FURTHEST)
    return Question(lambda: answers.advice(line.state, who, advise(line.state, who, target, distance, modifiers)))


def _moves(line: NovusReader) -> Question:
    line.words.offer(line.state.combatants)
    who = line.combatant() if line.words else line.named
    return Question(lambda: answers.moves(line.state, who))


def _spender(line: NovusReader, has: Callable[[Blow], int]) -> str:
    """Whoever is named, or else the first with points to spend: after a volley, he need not be the one acting."""
    return line.named or next((who for who, blow in line.state.blows.items() if has(blow)), None) or line.actor


def _boons(line: NovusReader) -> Question:
    who = require_roll(line.state, _spender(line, lambda blow: blow.boon_points + blow.snags))
    return Question(lambda: answers.boons_or_snags(line.state, who))


def _boon(line: NovusReader) -> BuyBoon:
    words, who = line.words, _spender(line, lambda blow: blow.boon_points)
    name = words.accept(OTHER) or words.name("a Boon", BOONS)
    points = words.number("the Boon Points", 1, 99) if words.at_number() else BOONS[name].price if name in BOONS else 1
    if name == OTHER:
        return BuyBoon(who, name, points, text=words.text("what it does, in quotes"))
    if name == DISARM_FOE and words.accept("save"):
        _dice(line, "save")
    return BuyBoon(who, name, points, line.combatant() if name == LIGHTNING and words.accept("at") else "")


def _snag(line: NovusReader) -> SufferSnag:
    words, who = line.words, _spender(line, lambda blow: blow.snags)
    name = words.name("a Snag", SNAGS)
    if name == MISHAP and words.accept("roll"):
        line.give("snag", words.number("a d10", 1, 10))
    if name == WILD_BLOW:
        words.expect("`at ALLY`", ["at"])
    return SufferSnag(who, name, line.combatant() if name == WILD_BLOW else "")


def _fate(line: NovusReader) -> InvokeFate:
    on = cast(Literal["boon", "snag"], line.words.expect("boon or snag", ("boon", "snag")))
    return InvokeFate(_spender(line, lambda blow: blow.hit if on == "boon" else blow.snags), on)


def _cancel(line: NovusReader) -> Cancel:
    command = Cancel(line.actor, guard(line, DEFENCES[line.words.expect("dodge or block", DEFENCES)]))
    if line.words.accept("roll"):
        _dice(line, "block")
    return command


def _learn(line: NovusReader) -> Learn:
    who, move = line.actor, move_name(line)
    line.words.expect("`for SKILL`", ["for"])
    skills = [skill.name for skill in line.state[who].sheet.skills]
    return Learn(who, move, line.words.name(f"one of {who}'s skills", skills))


def _save(line: NovusReader) -> RollSave:
    words = line.words
    stat = cast(Stat, words.expect("a stat", STATS))
    words.accept("tn")
    tn = words.number("the target number", 1, 999) if words.at_number() else SAVE_TN
    modifiers: tuple[Modifier, ...] = ()
    while True:
        if words.accept("mod"):
            modifiers += (modifier(line),)
        elif not _own_roll(line, "save"):
            return RollSave(line.actor, stat, tn, modifiers)


def _aid(line: NovusReader) -> GiveAid:
    who, target = line.actor, line.combatant()
    bonus = line.words.number("the First Aid bonus", -99, 99) if line.words.accept("bonus") else 0
    _own_roll(line, "aid")
    return GiveAid(who, target, bonus)


_SITUATION = '[range FEET] [at head|arm|leg] [mod ±N "WHY"] [sneak]'
_ATTACK = f"TARGET [with WEAPON] [as MOVE] {_SITUATION} [offhand] [defensively N] [split]"
_ROLL = "[roll FACES | total N]"

VERBS = (
    Verb(
        "declare",
        "ACTION[, ACTION…]",
        "The round's actions: attack, dodge, block, move, run, draw, load, stand, cast, use, delay, act, "
        "again, nothing.",
        _declaring(None),
        short="d",
    ),
    Verb("attack", f"{_ATTACK} [, ACTION…]", "Short for `declare attack`.", _declaring("attack"), short="a"),
    Verb(
        "resolve",
        f"[at TARGET] [roll FACES | total N | rolls N…] {_SITUATION} [fate N] [block FACES] [save FACES]",
        "Roll the attack or spell that is due. Faces: both dice, then the first's rerolls, then the second's.",
        _resolve,
        short="r",
    ),
    Verb("forgo", "", "Give up the attack or spell that is due.", lambda line: Forgo(_for_roller(line))),
    Verb("boon", 'NAME [POINTS] | other POINTS "TEXT"', "Spend Boon Points on the hit just made.", _boon, short="b"),
    Verb("snag", "NAME [at ALLY]", "Spend the Snag Points of the miss just made.", _snag),
    Verb("boons", "", "What each Boon or Snag would do after the roll just made, the most telling first.", _boons),
    Verb("fate", "boon|snag", "Spend Fate: 2 points buy a Boon Point, and 1 cancels a Snag Point.", _fate),
    Verb("cancel", "dodge|block [with WEAPON]", "Abandon what was declared, and defend instead.", _cancel),
    Verb(
        "delay",
        "POINT",
        "Wait for a lower Initiative Point, for 1 AP. It is free in a declaration.",
        lambda line: Delay(line.actor, line.words.number("the Initiative Point", -99, 999)),
    ),
    Verb(
        "odds",
        f"[{_ATTACK} | cast SPELL at TARGET]",
        "The sums and the exact chance of an attack, or of the one declared. Records nothing.",
        _odds,
        short="o",
    ),
    Verb("advise", 'TARGET [range FEET] [mod ±N "WHY"]', "Rank the attacks that fit the AP, by damage.", _advise),
    Verb(
        "ap",
        "",
        "Everyone's Action Points: free, committed and owed.",
        lambda line: Question(lambda: answers.action_points(line.state)),
    ),
    Verb("moves", "[NAME]", "The catalogue of Moves, or which of them someone may use.", _moves),
    Verb("learn", "MOVE for SKILL", "Buy an Advanced Move with Character Points.", _learn),
    Verb("initiative", "[FACES | total N]", "Roll someone's initiative, before `start`.", _initiative, short="i"),
    Verb("save", f'STAT [TN] [mod ±N "WHY"] {_ROLL}', "Make a Save, which takes no time.", _save),
    Verb("aid", f"TARGET [bonus N] {_ROLL}", "First Aid: stop bleeding, or make the dying stable.", _aid),
    *rulings.VERBS,
)
