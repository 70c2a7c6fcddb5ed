"""Fights as a release recorded them: each one's log, its board after every entry, and the lines that it refused."""

import json
import lzma
from pathlib import Path

import msgspec

from phasekeeper.domain.fight import handle
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.language.interpreter import understand
from phasekeeper.language.verb import Question
from phasekeeper.session import now

HERE = Path(__file__).parent
# The entries that the errata account for. A second change to one of their rules must show here.
UNCONFIRMED = json.loads((HERE / "unconfirmed.json").read_text(encoding="utf-8"))


def frozen_fights():
    return [json.loads(line) for path in sorted(HERE.glob("*.jsonl.xz")) for line in lzma.open(path)]


def boards(session):
    """After each entry, what `show` gives: the clock, who is there, and each combatant who has changed."""
    found, earlier = [], {}
    for number in range(1, session.history.fight.version + 1):
        shown = json.loads(msgspec.json.encode(session.send(f"show at {number}").data))
        now = shown.pop("combatants")
        del shown["head"]
        changed = {who: each for who, each in now.items() if each != earlier.get(who)}
        found.append(shown | {"names": list(now), "changed": changed})
        earlier = now
    return found


def refusing(history, entry, line):
    """The rule that would refuse a line just after an entry."""
    history.fight = history.at(entry)
    try:
        meaning = understand(history, line).meaning
        meaning.answer() if isinstance(meaning, Question) else handle(history.fight, history, meaning, now())
    except Refusal as refusal:
        return refusal.rule
    return None


def saved(fight, folder):
    path = Path(folder, "fight.jsonl")
    path.write_text("\n".join(fight["log"]) + "\n", encoding="utf-8")
    return path
