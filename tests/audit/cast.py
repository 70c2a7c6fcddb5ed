"""A small fight to argue about."""

import json
from hashlib import sha256

from click.testing import CliRunner

from phasekeeper.cli import main
from phasekeeper.store.logfile import lines_of
from tests.table import Fight

# CV 8; Phases 3 6 9 12; Spark costs 4 END
WREN = """
[[combatant]]
name = "Wren"
side = "party"
dex = 24
con = 20
spd = 4
pd = 10
ed = 10
rec = 5
end = 40
stun = 40
attacks = [{ name = "Spark", kind = "ranged", damage = "8d6", defense = "ed" }]
levels = [{ name = "Knack", count = 4, cost = 8 }]
"""

# CV 6; Phases 4 8 12
ANVIL = """
[[combatant]]
name = "Anvil"
side = "party"
str = 30
dex = 18
con = 30
spd = 3
pd = 15
ed = 15
rec = 10
stun = 50
"""

# CV 4; Phases 6 12; 14 STUN Stuns one
GUARDS = """
[[combatant]]
name = "Guard"
count = 2
dex = 12
con = 13
spd = 2
pd = 4
ed = 4
rec = 4
end = 26
stun = 30
attacks = [{ name = "Pistol", kind = "ranged", damage = "4d6" }]
"""

THREES = "dice 3 3 3 3 3 3 3 3"  # 20 STUN and 4 BODY to a Guard


def started(*commands, store=None, more="", options=()):
    """Wren is up, and the first command is entry 3."""
    return Fight("hero5", WREN, ANVIL, GUARDS + more, store=store, options=options).given("start", *commands)


def eventful(store=None):
    """A fight with every kind of entry but a fork, and both the table's dice and the engine's."""
    return started(
        "levels ocv 4",
        'attack "Guard 1" with Spark roll 16',
        "next",
        'attack "Guard 2" with Punch roll 9 stun 12 body 5',
        "undo",
        "redo",
        'dispute 3 by Wren "I said defence"',
        "amend 3 levels dcv 4",
        'dispute 6 "out of reach"',
        'stands 6 "it was not"',
        "next",
        "attack Wren with Pistol",
        'late Wren: abort dodge allow "she shouted"',
        store=store,
    )


def log_lines(fight):
    return b"".join(lines_of(fight.history)).splitlines()


def saved(folder, lines):
    path = folder / "log.jsonl"
    path.write_bytes(b"".join(line + b"\n" for line in lines))
    return path


def forged(lines, number, change):
    """A log with one entry changed and every hash made again, by the recipe in docs/log-format.md."""
    entries = [json.loads(line)["entry"] for line in lines[:-1]]
    change(entries[number - 1])
    head, made = "0" * 64, []
    for entry in entries:
        body = json.dumps(entry, separators=(",", ":"), ensure_ascii=False)
        head = sha256((head + body).encode()).hexdigest()
        made.append(f'{{"hash":"{head}","entry":{body}}}'.encode())
    return [*made, json.dumps({"count": len(made), "head": head}).encode()]


def event(step, kind):
    return next(each for each in step["events"] if each["type"].endswith(kind))


def run(db, *arguments):
    """The exit status of a subcommand, and its JSON."""
    result = CliRunner().invoke(main, [*map(str, arguments), "--db", str(db), "--json"], catch_exceptions=False)
    return result.exit_code, json.loads(result.stdout.splitlines()[-1])
