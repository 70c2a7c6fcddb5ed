"""The keys of every kind of `--json` reply, which programs may rely on from release to release."""

import json
from importlib.resources import files
from pathlib import Path

from click.testing import CliRunner

from phasekeeper.cli import main

HERE = Path(__file__).parent

EITHER = ("show", "why 2", "audit all", "stats", "rule INPUT", "help", "nonsense", "matchups")
EITHER += ("forecast fights 4 cores 1", "forecast fights 4 cores 1 whatif 2 insert note 'a cat'")
HERO = (
    "start",
    "advise Basalt",
    "odds Basalt with Gale",
    "levels ocv 2",
    "skill Stealth 12 roll 9",
    "attack Basalt with Gale roll 9 wait",
    "damage stun 30 body 8",
    "show Wren",
    "why 5",
    "why Wren dcv",
    "whatif 3 levels dcv 2",
    "whatif 2 drop",
    "amend 3 levels ocv 1",
)
NOVUS = (
    "Ysolde: initiative 9 8",
    "Brack: initiative 2 3",
    "start",
    "advise Ysolde",
    "odds Ysolde with Broadsword",
    "declare attack Ysolde with Broadsword",
    "declare attack Brack with Broadsword",
    "ap",
    "moves",
    "resolve total 40",
    "boons",
    "boon Bleeder",
    "show Ysolde",
    "whatif 7 resolve total 2",
)
POWERS = (
    "start",
    "switch Field on",
    "show Lodestar",
    "next",
    "attack Hush with Icicle range 10 roll 9 dice 3 2 1 stundie 5",
    "next",
    'attack Sleeper with "Quiet Word" level 20 roll 10 total 29',
    "next",
    "heal Hush with Knitbone dice 4 3 1 1",
)


def paths(value, prefix=""):
    """Such as `sums.terms.rule`. A list stands for its items."""
    if isinstance(value, list):
        return {path for item in value for path in paths(item, prefix)}
    if isinstance(value, dict):
        return {path for key, item in value.items() for path in (prefix + key, *paths(item, f"{prefix}{key}."))}
    return set()


def reply_keys(folder):
    found = {}

    def ask(label, *arguments):
        result = CliRunner().invoke(main, [*map(str, arguments), "--db", str(folder / "replies.db"), "--json"])
        found[label] = sorted(paths([json.loads(line) for line in result.stdout.splitlines()]))

    for rules, roster, script in (("hero5", "hero.toml", HERO), ("novus", "novus.toml", NOVUS)):
        ask(f"{rules} new", "new", rules, "--rules", rules, "--seed", "1", HERE / roster)
        ask(f"{rules} check", "check", "--rules", rules, HERE / roster)
        for command in (*script, *EITHER):
            ask(f"{rules} do {command}", "do", rules, command)
    ask("powers new", "new", "powers", "--seed", "1", "--rules", "hero6", files("phasekeeper.replays") / "signal.toml")
    for command in POWERS:
        ask(f"powers do {command}", "do", "powers", command)
    log = folder / "log.jsonl"
    ask("list", "list")
    ask("log", "log", "hero5")
    ask("fork", "fork", "hero5", "branch", "--at", "2")
    ask("export", "export", "hero5", log)
    ask("import", "import", log)
    ask("verify", "verify", log)
    ask("rename", "rename", "branch", "bough")
    ask("archive", "archive", "bough")
    ask("library", "library", "agent")
    log.write_bytes(log.read_bytes()[:-200])
    ask("verify, failing", "verify", log)
    return found
