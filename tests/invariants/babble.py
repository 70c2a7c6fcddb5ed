"""Random commands. They are built from what completion offers, so a new verb or word is played as soon as it exists."""

import re

from phasekeeper.domain.rulebook import Refusal
from phasekeeper.language.interpreter import complete, understand, verbs_of
from phasekeeper.language.words import Unfinished, quote

# How much more often than the rest a verb or a word comes up, so that fights get somewhere.
FAVOURITES = {"attack": 24, "levels": 5, "abort": 3, "declare": 14, "resolve": 10, "boon": 5, "with": 14, "as": 10}
FAVOURITES |= {
    "late": 3,
    "snag": 3,
    "cast": 3,
    "fate": 2,
    "block": 2,
    "hide": 0.2,
    "reveal": 0.2,
    "note": 0.2,
    "dispute": 0.5,
    "amend": 3,
    "help": 0.1,
    "rule": 0.1,
    "leave": 0.2,
    "join": 0.2,
    "allow": 0,
    "forecast": 0,  # it records nothing, and plays a thousand fights
}
FAVOURITES |= {"Grab": 6, "Haymaker": 5, "escape": 3}
OUT_OF_TURN = ("abort", "late", "initiative")
MOST_WORDS = 14


def command(history, random, *, verb=None):
    state = history.fight.state
    verb = verb or _pick([each.name for each in verbs_of(state.rules)], random)
    named = state.combatants and (not state.acting or random.random() < (0.9 if verb in OUT_OF_TURN else 0.1))
    words = [f"{somebody(state, random)}:"] if named else []
    words.append(verb)
    for _ in range(MOST_WORDS):
        line = " ".join(words)
        try:
            understand(history, line)
        except Unfinished as unfinished:
            words.append(_next_word(history, line, random) or _filler(history, unfinished.message, random))
        except Refusal as refusal:
            if not (span := re.search(r"give (-?\d+) to (\d+)", refusal.message)):
                break
            low, high = int(span[1]), int(span[2])
            words[-1] = str(random.randint(low, min(high, low + 40)))
        else:
            if random.random() < 0.3 or not (word := _next_word(history, line, random)):
                break
            words.append(word)
    return " ".join(words)


def somebody(state, random):
    sheet = random.choice(list(state.combatants.values())).sheet
    return f'"{sheet.group}*"' if sheet.group and random.random() < 0.4 else quote(sheet.name)


def garbled(line, random):
    """The line with a word lost, doubled, moved or swapped for something odd."""
    words = line.split()
    place = random.randrange(len(words))
    odd = random.choice([",", ":", '"', "*", "0", "-1", "9999", "99999999999", "½", "²", "٣", '""', "#", "allow"])
    words[place : place + 1] = random.choice(
        [[], [words[place]] * 2, [odd], [words[place], odd], [random.choice(words)]]
    )
    return " ".join(words)


def _pick(words, random):
    weights = [FAVOURITES.get(word, 1) for word in words]
    return random.choices(words, weights)[0] if any(weights) else ""


def _next_word(history, line, random):
    return _pick(list(complete(history, f"{line} ").candidates), random)


def _filler(history, message, random):
    if "entry" in message:
        return str(max(1, history.fight.version - int(random.expovariate(0.2))))
    if "number" in message:
        return str(random.choice([0, 1, 1, 1, 2, 2, 2, 3, 4, 5, 6, 8, 9, 10, 12, 15, 20, 30]))
    return '"as it seems"'
