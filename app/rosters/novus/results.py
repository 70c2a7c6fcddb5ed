"""The results of a Move or a spell. Each is a table, or the same in words for a form, a cell or a command.

{ on = "target", condition = "dazed", rounds = 1, save = "con", tn = 18 }
"target dazed for 1 round unless con save 18"
"""

import re
from difflib import get_close_matches
from functools import partial

from phasekeeper.domain.novus.catalogue import (
    AT_ONCE,
    ATTACKS,
    CHANGEABLE,
    DISARMED,
    PLUSES,
    SAVE_TN,
    STATS,
    UNTILS,
    Result,
    When,
)
from phasekeeper.domain.novus.state import AFFLICTIONS, CONDITIONS
from phasekeeper.domain.plural import counted
from phasekeeper.rosters.fields import Fields, Key, Values
from phasekeeper.text import instead

_WORDS = re.compile(
    r"(?P<on>self|target) (?:(?P<attack>attacks)|(?P<field>[a-z]+) (?P<by>[+\-−–] ?[0-9]{1,4})"
    r"|(?P<condition>[^\W\d][\w' -]*?))"
    r"(?: for (?P<rounds>[0-9]{1,4}) rounds?| until (?:the )?(?P<until>[a-z ]+?))?(?P<this_foe> against this foe)?"
    r"(?: unless (?P<save>[a-z]+) save(?: (?P<tn>[0-9]{1,4}))?(?: plus (?P<plus>[a-z]+))?)?"
)
_KEYWORDS = re.compile(r"\b(for|until|unless|against|save)\b")
_EXAMPLES = '"self ab +4 until next attack" or "target dazed for 1 round unless con save 15"'


def read_results(fields: Fields, when: When) -> list[Result] | None:
    """None if the key is not there."""
    key = f"on_{when}"
    value = fields.values.get(key)
    items = value if isinstance(value, list) else [value]
    if not any(isinstance(item, dict) for item in items):
        items = list(fields.texts(key))
    if value is None:
        return None
    tables = (_table(fields, key, item) if isinstance(item, str) else item for item in items)
    fields.values[key] = [table for table in tables if table is not None]
    results = fields.each(key, partial(_result, when=when))
    fields.asked[key], fields.values[key] = Key(key, "texts"), [*map(in_words, results)]
    return results


def _table(fields: Fields, key: str, text: str) -> Values | None:
    found = _WORDS.fullmatch(" ".join(text.casefold().split()).rstrip("."))
    if found is None or _KEYWORDS.search(found["condition"] or ""):
        fields.problem(key, f'`{key}` cannot be "{text[:60]}". It reads like {_EXAMPLES}.')
        return None
    return {name: name in ("attack", "this_foe") or value for name, value in found.groupdict().items() if value}


def _result(fields: Fields, when: When) -> Result:
    field, condition = fields.choice("field", (*CHANGEABLE, *AT_ONCE), ""), fields.text("condition", 40).casefold()
    attacks = fields.flag("attack")
    if not attacks:
        fields.require("on")
    result = Result(
        ATTACKS if attacks else field or condition,
        by=fields.number("by", 0, -999, 999),
        when=when,
        on="self" if fields.choice("on", ("self", "target"), "self") == "self" else "target",
        rounds=fields.number("rounds", 0, 1, 999),
        until=fields.choice("until", UNTILS, None),
        this_foe=fields.flag("this_foe"),
        save=fields.choice("save", STATS, None),
        tn=fields.number("tn", SAVE_TN, 1, 999),
        plus=fields.choice("plus", PLUSES, None),
    )
    if fields.has("field") + bool(condition) + attacks != 1:
        fields.problem(None, "A result has one of `field`, `condition` and `attack`.")
    elif result.what and (problem := _condition_fault(result) if condition else _fault(fields, result)):
        fields.problem(None, problem)
    if not fields.has("save") and (fields.has("tn") or fields.has("plus")):
        fields.problem(None, "`tn` and `plus` belong to a Save. Name its stat in `save`.")
    if fields.has("rounds") and fields.has("until"):
        fields.problem(None, "Give `rounds` or `until`, not both.")
    return result


def _fault(fields: Fields, result: Result) -> str:
    timed = fields.has("rounds") or fields.has("until")
    if result.what == ATTACKS:
        is_plain = result.on == "self" and not (timed or result.by or result.this_foe)
        return "" if is_plain else "One more attack is the user's own, and is made at once."
    if not result.by:
        return f"Say how far {result.what} changes, as in `by = 2`."
    if result.what in AT_ONCE:
        return f"A change to {result.what} comes at once, and does not run out." if timed or result.this_foe else ""
    if result.this_foe and result.what not in ("ab", "def", "ar", "damage"):
        return "Only ab, def, ar and damage can be changed against one foe."
    return (
        "" if timed else f'Say how long the change to {result.what} lasts: for so many rounds, or until "next attack".'
    )


def _condition_fault(result: Result) -> str:
    name, known = result.what, (*AFFLICTIONS, DISARMED)
    if name in (*CHANGEABLE, *AT_ONCE, ATTACKS):
        return f'{name} is not a condition. Write it like "target bleeding +2" or "self attacks".'
    if name not in known and (name in CONDITIONS or get_close_matches(name, known, cutoff=0.7)):
        return f'A Move cannot make someone "{name}". {instead(name, known)}'
    if result.by or result.this_foe:
        return "A condition takes neither `by` nor `this_foe`."
    if result.until == "next attack" or (name == DISARMED and (result.rounds or result.until)):
        return f"Being {name} does not end that way. Give {'no end' if name == DISARMED else 'rounds, or no end'}."
    return ""


def in_words(result: Result) -> str:
    parts = (
        result.on,
        "attacks" if result.what == ATTACKS else result.what,
        result.by and f"{result.by:+}",
        result.rounds and f"for {counted(result.rounds, 'round')}",
        result.until and f"until {result.until}",
        result.this_foe and "against this foe",
        result.save and f"unless {result.save} save {result.tn}",
        result.plus and f"plus {result.plus}",
    )
    return " ".join(part for part in parts if isinstance(part, str) and part)
