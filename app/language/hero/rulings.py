"""The verbs by which the GM puts effects and damage on the record, and those of the order of play."""

from typing import Literal

from msgspec.structs import replace

from phasekeeper.domain.hero.attack.hazards import Hurt, Impact
from phasekeeper.domain.hero.health.effects import LiftEffect, PutEffect, Span, affectable
from phasekeeper.domain.hero.maneuvers.haste import GoEarly
from phasekeeper.domain.hero.model.attack import Modifier
from phasekeeper.domain.hero.model.conditions import CONDITIONS
from phasekeeper.domain.hero.model.damage import Damage
from phasekeeper.domain.hero.time.initiative import ChooseSpeed, ContestOrder
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.language.hero.words import (
    AFTERMATH,
    HeroReader,
    all_damage_dice,
    damage_dice,
    label,
    modifier,
    targets,
)
from phasekeeper.language.verb import Verb

_FIFTH_NAMES = {"oecv": "omcv", "decv": "dmcv"}
_SPANS: dict[str, Span] = {
    "segments": "segment",
    "phases": "phase",
    "turns": "turn",
    "segment": "segment",
    "phase": "phase",
    "turn": "turn",
}
_AGAINST: dict[str, Literal["pd", "ed", "mental", "none"]] = {
    "pd": "pd",
    "ed": "ed",
    "mental": "mental",
    "direct": "none",
}
_EARLY: tuple[Literal["ego", "reflexes", "hipshot", "hurry"], ...] = ("ego", "reflexes", "hipshot", "hurry")
_DICE = ("dice", "stun", "body", "stundie", "armor", *AFTERMATH)


def _effect(line: HeroReader) -> list[PutEffect]:
    words, names, value = line.words, targets(line), 0
    if on := words.accept(*affectable(line.state.edition), *_FIFTH_NAMES):
        value = words.number("the change", -999, 999)
        if not value:
            raise BadInput("An effect of 0 changes nothing. Give a number above or below 0.")
    elif words.peek().quoted:
        on = label(line, "").casefold()
    else:
        on = words.name("a value or a condition", CONDITIONS, bare=True)
    name, span, count = label(line, "GM's effect"), None, 0
    if lasting := words.accept("for", "until"):
        count = words.number("how long it lasts", 1, 999) if lasting == "for" else 0
        span = _SPANS[words.expect("segments, phases or turns", list(_SPANS)[0 if count else 3 :])]
    name = label(line, name)
    return [PutEffect(who, name, _FIFTH_NAMES.get(on, on), value, span, count) for who in dict.fromkeys(names)]


def _lift(line: HeroReader) -> list[LiftEffect]:
    bearers = {who: [each.label for each in line.state[who].effects] for who in dict.fromkeys(targets(line))}
    labels = dict.fromkeys(name for names in bearers.values() for name in names)
    if not labels:
        raise BadInput(f"There is no effect on {', '.join(bearers)} to lift.")
    name = line.words.name("an effect", labels)
    return [LiftEffect(who, name) for who, names in bearers.items() if name in names]


def _hurt(line: HeroReader) -> Hurt:
    words, names = line.words, tuple(dict.fromkeys(targets(line)))
    damage = Damage.parse(words.value("damage")) if words.at_dice() else None
    called: dict[str, int] = {}
    against, killing, name = _AGAINST["pd"], False, ""
    while True:
        name = label(line, name)
        if keyword := words.accept(*_AGAINST, "killing", *(() if damage else ("stun", "body"))):
            if keyword in _AGAINST:
                against = _AGAINST[keyword]
            elif keyword == "killing":
                killing = True
            else:
                called[keyword] = words.number(keyword.upper())
        elif not damage_dice(line, _DICE if damage else ("armor", *AFTERMATH)):
            break
    if not damage and not called:
        raise words.complaint("dice, such as 4d6, or `stun N body N`")
    damage = replace(damage, killing=killing or damage.killing) if damage else Damage(killing=killing)
    return Hurt(names, damage, against, called.get("stun", 0), called.get("body", 0), name)


def _impact(line: HeroReader) -> Impact:
    words, who = line.words, line.combatant()
    wall = words.accept("wall", "ground") == "wall"
    obstacle = words.number("its DEF and BODY", 1) if wall and words.at_number() else None
    after = words.number("the distance to it") if obstacle and words.accept("after") else None
    command = Impact(who, wall, obstacle, after)
    if words.accept("roll"):
        line.give_roll("skill", 6, 3, 18)
    all_damage_dice(line, _DICE)
    return command


def _early(line: HeroReader) -> GoEarly:
    word = line.words.expect("a way to go early", _EARLY)
    if word == "hurry" and line.words.accept("roll"):
        line.give("hurry", line.words.number("a d6", 1, 6))
    return GoEarly(line.actor, next(each for each in _EARLY if each == word))


def _contest(line: HeroReader) -> ContestOrder:
    words = line.words
    names: list[str] = []
    mental: list[str] = []
    modifiers: list[Modifier] = []
    while len(names) < 2 or words.peek().keyword == ",":
        words.accept(",")
        if (who := line.combatant()) in names:
            raise BadInput(f"{who} is named twice. Name each contestant once.")
        names.append(who)
        while keyword := words.accept("ego", "mod"):
            if keyword == "ego":
                mental.append(who)
            else:
                modifiers.append(modifier(line, on=who))
    if words.accept("rolls"):
        for total in words.numbers("a roll", 3, 18):
            line.give("contest", total=total)
    return ContestOrder(tuple(names), tuple(mental), tuple(modifiers))


VERBS = (
    Verb(
        "effect",
        'NAME FIELD ±N | CONDITION ["LABEL"] [for N segments|phases|turns | until segment|phase|turn]',
        "Change a CV, defence, characteristic or `dc`, or give a condition, for a time.",
        _effect,
    ),
    Verb("lift", 'NAME "LABEL"', "End an effect, a Flash, a Drain or an Aid now.", _lift),
    Verb(
        "hurt",
        'NAME[, NAME] DICE | stun N body N [killing] [pd|ed|mental|direct] ["LABEL"] [dice FACES]',
        "Deal damage with no attacker. Defences count unless it is `direct`.",
        _hurt,
    ),
    Verb(
        "impact",
        "NAME [wall [DEF+BODY [after N]]] [roll N] [dice FACES | stun N body N]",
        "Deal the damage of Knockback. `roll` is his Breakfall.",
        _impact,
    ),
    Verb("early", "ego|reflexes|hipshot|hurry [roll N]", "Move up the order, before the Phase begins.", _early),
    Verb(
        "contest",
        "NAME [ego] [mod ±N], NAME [ego] [mod ±N] [rolls N N]",
        "Opposed DEX or EGO Rolls for who goes first.",
        _contest,
    ),
    Verb(
        "speed",
        "SPD",
        "Choose a lower SPD, or one's own again, from the next Turn.",
        lambda line: ChooseSpeed(line.actor, line.words.number("SPD", 1, 12)),
    ),
)
