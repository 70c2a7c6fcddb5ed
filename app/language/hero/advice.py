"""The question `advise`."""

from collections.abc import Callable
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import asdict

from phasekeeper.domain.hero.advice.ranking import MERITS, Advice, Choice, advise
from phasekeeper.domain.hero.attack.prospects import Prospect
from phasekeeper.domain.hero.levels.legality import Split
from phasekeeper.domain.hero.model.sheet import STRIKE
from phasekeeper.domain.hero.model.state import HeroState
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.language.hero.attack import read_attack
from phasekeeper.language.hero.words import HeroReader
from phasekeeper.language.verb import Answer, Question, Verb
from phasekeeper.language.words import quote
from phasekeeper.projections.view import Json
from phasekeeper.text import columns

NO_LEVELS = "(no level bears on this)"


class RankedAdvice(Struct, frozen=True):
    """Advice, and the order that it was asked for in."""

    advice: Advice
    by: str


# The heading and the cell of each merit, in the order of the table.
COLUMNS: dict[str, tuple[str, Callable[[Choice], str]]] = {
    "hit": ("Hit", lambda choice: _percent(choice.dealt.chance)),
    "stun": ("STUN", lambda choice: f"{float(choice.dealt.stun):.1f}"),
    "body": ("BODY", lambda choice: f"{float(choice.dealt.body):.1f}"),
    "stuns": ("Stuns", lambda choice: _percent(choice.dealt.stuns)),
    "taken": ("Taken", lambda choice: f"{float(choice.taken.stun):.1f}"),
    "wounds": ("Wounds", lambda choice: f"{float(choice.taken.body):.1f}"),
    "net": ("Net", lambda choice: f"{float(choice.net):+.1f}"),
}


def levels_command(state: HeroState, who: str, split: Split) -> str:
    """What applies a split; nothing, if none of his levels bears on the exchange."""
    several = len(state[who].sheet.levels) > 1
    shares = (
        (f"{quote(name)} " if several else "") + (" ".join(f"{use} {n}" for use, n in uses.items()) or "none")
        for name, uses in split.items()
    )
    return f"{'' if who == state.acting else f'{quote(who)}: '}levels {', '.join(shares)}" if split else ""


def exchange(advice: Advice) -> str:
    attack, counter = advice.attack, advice.counter
    maneuver = "" if attack.maneuver == STRIKE.name else f" ({attack.maneuver})"
    distance = f" at range {attack.range}" if attack.range else ""
    return f"{attack.who}'s {attack.attack}{maneuver}{distance}, answered by {counter.who}'s {counter.attack}"


def _percent(chance: Fraction) -> str:
    return f"{float(chance):.1%}"


def _advise(line: HeroReader) -> Question:
    words, state, start = line.words, line.state, line.words.at
    against, by = None, "net"
    while True:
        attack, clause = read_attack(line), words.at
        target = state[attack.targets[0]]
        match words.accept("against", "by"):
            case "against":
                against = words.name(
                    f"one of {target.name}'s attacks", [each.name for each in target.sheet.every_attack]
                )
            case "by":
                by = words.expect("a column to rank by", MERITS)
            case _:
                break
        # These clauses may stand among the attack's own, so the attack is read again without this one.
        del words.words[clause : words.at]
        words.at = start
    if line.dice or attack.wait:
        raise BadInput("Advice weighs every roll. Leave the dice out.")
    return Question(lambda: _answer(state, RankedAdvice(advise(state, attack, against), by)))


def _answer(state: HeroState, ranked: RankedAdvice) -> Answer:
    advice = ranked.advice
    choices, attack = advice.ranked(ranked.by), advice.attack
    commands = [levels_command(state, attack.who, choice.split) for choice in choices]
    data = {
        "name": attack.who,
        "target": attack.targets[0],
        "attack": attack.attack,
        "maneuver": attack.maneuver,
        "against": advice.counter.attack,
        "by": ranked.by,
        "faults": [{"rule": advice.fault[0], "message": advice.fault[1]}] if advice.fault else [],
        "advice": [_json(choice, command) for choice, command in zip(choices, commands, strict=True)],
    }
    table = [["OCV", "DCV", "Dice", *(heading for heading, _ in COLUMNS.values()), ""]]
    for choice, command in zip(choices, commands, strict=True):
        figures = [cell(choice) for _, cell in COLUMNS.values()]
        table.append([str(choice.ocv), str(choice.dcv), str(choice.damage or "-"), *figures, command or NO_LEVELS])
    barred = [f"Not now ({advice.fault[0]}): {advice.fault[1]}"] if advice.fault else []
    return Answer(data, [f"{exchange(advice)}, best {ranked.by} first", *columns(table), *barred], ranked)


def _json(choice: Choice, command: str) -> Json:
    def rounded(prospect: Prospect) -> Json:
        return {key: round(float(value), 6) for key, value in asdict(prospect).items()}

    return {
        "command": command or None,
        "levels": choice.split,
        "ocv": choice.ocv,
        "dcv": choice.dcv,
        "damage": choice.damage and str(choice.damage),
        "dealt": rounded(choice.dealt),
        "taken": rounded(choice.taken),
        "net": round(float(choice.net), 6),
    }


VERBS = (
    Verb(
        "advise",
        f"TARGET [with ATTACK] [as MANEUVER] [range N] [against ATTACK] [by {'|'.join(MERITS)}]",
        "Rank the splits of levels for an attack and the one expected in return. Records nothing.",
        _advise,
    ),
)
