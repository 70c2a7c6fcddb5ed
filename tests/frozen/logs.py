"""Fights as a release recorded them: each one's log, its board after every entry, and the lines that it refused."""

import json
import lzma
from pathlib import Path

import msgspec

HERE = Path(__file__).parent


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


def saved(fight, folder):
    path = Path(folder, "fight.jsonl")
    path.write_text("\n".join(fight["log"]) + "\n", encoding="utf-8")
    return path
