"""The questions `forecast` and `matchups`. What answers them is imported only when one is asked."""

from typing import Any

from msgspec.structs import replace

from phasekeeper.domain.rulebook import BadInput
from phasekeeper.domain.tactic import sides_in
from phasekeeper.forecasts.asked import MOST_CORES, MOST_FIGHTS, MOST_SEED, Asked
from phasekeeper.language.audit import read_change
from phasekeeper.language.verb import Answer, CommandReader, Question, Verb


def _forecast(line: CommandReader[Any]) -> Question:
    words, history, asked = line.words, line.history, Asked()
    if words.at_number():
        asked = Asked(words.number("the fights", 1, MOST_FIGHTS))
    while keyword := words.accept("fights", "at", "spread", "focus", "seed", "cores", "whatif"):
        if keyword == "fights":
            asked = replace(asked, fights=words.number("the fights", 1, MOST_FIGHTS))
        elif keyword == "at":
            asked = replace(asked, at=words.number("the entry", 1, history.fight.version))
        elif keyword == "seed":
            asked = replace(asked, seed=words.number("the seed", 0, MOST_SEED))
        elif keyword == "cores":
            asked = replace(asked, cores=words.number("the cores", 1, MOST_CORES))
        elif keyword == "whatif":
            asked = replace(asked, change=read_change(line))
        else:
            sides = sides_in(history.at(asked.at).state if asked.at else line.state)
            named = [words.name("a side", sides, bare=True)]
            while words.accept(","):
                named.append(words.name("a side", sides, bare=True))
            spread = {*asked.spread, *named} if keyword == "spread" else {*asked.spread} - {*named}
            asked = replace(asked, spread=tuple(sorted(spread)))
    if asked.at and asked.change:
        raise BadInput("A what-if names its own entry. Leave `at` out.")

    def answer() -> Answer:
        from phasekeeper.language import forecast_answers

        return forecast_answers.forecast(history, asked)

    return Question(answer)


def _matchups(line: CommandReader[Any]) -> Question:
    history = line.history
    at = line.words.number("the entry", 1, history.fight.version) if line.words.accept("at") else None

    def answer() -> Answer:
        from phasekeeper.language import forecast_answers

        return forecast_answers.grid((history.at(at) if at else history.fight).state)

    return Question(answer)


VERBS = (
    Verb("matchups", "[at ENTRY]", "Everyone's best attack on every foe, worked out exactly.", _matchups),
    Verb(
        "forecast",
        "[fights N] [at ENTRY] [spread SIDE] [seed N] [cores N] [whatif ENTRY …]",
        "Play the rest of the fight many times, for each side's chance or for how far a what-if moves it.",
        _forecast,
    ),
)
