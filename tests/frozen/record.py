"""Freeze a release's rulings, once, as it is released: python -m tests.frozen.record

The tests of the rules play thousands of small fights. This keeps the few that between them take every path
through `domain/` that any of them takes, and give every figure that any of them gives, where the fights of earlier
releases do not.
"""

import json
import lzma
import re
import sys
import tempfile
from random import Random

import pytest

from phasekeeper.domain.errata import RULES_VERSION
from phasekeeper.domain.games import RULESETS, every_rule
from phasekeeper.domain.rulebook import INPUT, RULES
from phasekeeper.session import Session, Store
from phasekeeper.store.logfile import lines_of
from phasekeeper.store.verification import verify_file
from tests.frozen.logs import HERE, UNCONFIRMED, boards, frozen_fights, refusing, saved
from tests.invariants import babble
from tests.invariants.referee import PERMISSION, Referee

TESTS = [HERE.parent / name for name in ("hero", "novus", "timeline", "language/test_groups.py")]
TESTS += (HERE.parent / "audit").glob("test_[an]*.py")
TESTS += [HERE.parent / "audit" / "test_dice_called.py", HERE / "rare.py"]
TESTS += ["--ignore", HERE.parent / "hero" / "test_crossings.py"]  # its sheets are vast, and it stores no action
RANDOM_FIGHTS, RANDOM_LINES = 30, 40


class Witness:
    """Notes, for each fight and entry, the jumps that were taken in `domain/` and the lines that were refused."""

    def __init__(self):
        self.fights = {}
        self.odds = []
        send = Session.send

        def watched(session, text, *, at_table=False):
            jumps, before = set(), session.history.fight.version
            sys.settrace(lambda frame, *_: _follow(frame, jumps))
            try:
                reply = send(session, text, at_table=at_table)
            finally:
                sys.settrace(None)
            taken, refused = self.fights.setdefault(session, ({}, []))
            if reply.entry:
                taken.setdefault(reply.entry, set()).update(jumps)
            elif reply.refusal and reply.refusal.rule != INPUT and not at_table:
                taken.setdefault(before, set()).update(jumps, [("refused", reply.refusal.rule)])
                refused.append(([before, text, reply.refusal.rule], jumps))
            elif reply.ok and re.search(r"\bodds ", text) and session.state.rules != "novus":
                self.odds.append((session, before, text))
            return reply

        self.send, Session.send = send, watched


def _follow(frame, jumps):
    code, last = frame.f_code, 0

    def line(frame, *_):
        nonlocal last
        jumps.add((code.co_filename, last, last := frame.f_lineno))
        return line

    return line if "domain" in code.co_filename else None


def _figures(value):
    """Each kind of event with its rule, and each term with the small values that it has had."""
    match value:
        case [str(label), int(number), str(rule), int()] if rule in RULES:
            yield rule, re.sub(r".*(halved|already).*|.*'s .*|.* levels|\d+", "", label), max(-9, min(number, 9))
        case dict():
            yield tuple(value.get(key) for key in ("type", "rule", "maneuver", "how", "only") if _plain(value.get(key)))
            yield from (figure for each in value.values() for figure in _figures(each))
        case list():
            yield from (figure for each in value for figure in _figures(each))


def _plain(value):
    return isinstance(value, str | bool)


def play_at_random(rules, random):
    options = [option for option in RULESETS[rules].options if random.random() < 0.4]
    referee = Referee(rules, options, random.randrange(1000), at_table=False)
    for _ in range(RANDOM_LINES):
        line = babble.command(referee.history, random)
        referee.ask(line + PERMISSION if random.random() < 0.2 else line)
        if random.random() < 0.3:
            any(referee.ask(way).ok for way in referee.game.ways_on)
    fork = referee.fight.store.fork("test", "fork", 12)
    for line in ("next", "undo", "undo", "redo"):
        fork.send(line)


def attack_for_real(session, entry, odds):
    """Many tests only ask for an attack's sums."""
    store = Store(":memory:")
    store.copy_in(session, "test")
    store.fork("test", "fork", entry).send(odds.replace("odds ", "attack ", 1) + " roll 5" + PERMISSION)


def shown_already():
    """By the earlier fights that today's rules still confirm in full."""
    seen = set()
    for fight in frozen_fights():
        if fight["name"] not in UNCONFIRMED:
            with tempfile.TemporaryDirectory() as folder:
                sys.settrace(lambda frame, *_: _follow(frame, seen))
                verify_file(saved(fight, folder))
                history = Store(":memory:").import_log(saved(fight, folder)).history
                seen.update(("refused", refusing(history, entry, line)) for entry, line, _ in fight["refused"])
                sys.settrace(None)
            seen.update(_figures([*map(json.loads, fight["log"])]))
    return seen


def choose(fights, seen):
    """Again and again, take the start of a fight that shows the most that is new for its size."""
    seen, chosen = set(seen), {}
    while True:
        best, merit = None, 0
        for session, (lines, shown) in fights.items():
            new, size = set(), 0
            for index in range(chosen.get(session, 0), len(lines)):
                shown[index] -= seen
                new |= shown[index]
                size += len(lines[index])
                if len(new) / size > merit:
                    best, merit = (session, index + 1, set(new)), len(new) / size
        if best is None:
            return chosen
        chosen[best[0]] = best[1]
        seen |= best[2]


def frozen(lines, refused, seen):
    """`seen` are the jumps of the refusals that are kept already."""
    log = [*lines, json.dumps({"count": len(lines), "head": json.loads(lines[-1])["hash"]})]
    with tempfile.TemporaryDirectory() as folder:
        shown = boards(Store(":memory:").import_log(saved({"log": log}, folder)))
    kept = []
    for refusal, jumps in refused:
        if refusal[0] <= len(lines) and not jumps <= seen:
            kept.append(refusal)
            seen |= jumps
    return {"log": log, "boards": shown, "refused": kept}


def main():
    release, seen = RULES_VERSION, shown_already()
    witness = Witness()
    if pytest.main(["-q", *map(str, TESTS)]):
        sys.exit("The tests must pass first.")
    for asked in witness.odds:
        attack_for_real(*asked)
    for rules in RULESETS:
        for seed in range(RANDOM_FIGHTS):
            play_at_random(rules, Random(seed))
    Session.send, fights = witness.send, {}
    for session, (taken, _) in witness.fights.items():
        *lines, ending = b"".join(lines_of(session.history)).decode().splitlines()
        with tempfile.TemporaryDirectory() as folder:
            verdict = verify_file(saved({"log": [*lines, ending]}, folder))
        if verdict.fault or verdict.unconfirmed:  # its test played by altered rules
            continue
        shown = [{*taken.get(at, ()), *_figures(json.loads(line))} for at, line in enumerate(lines, 1)]
        kinds = [{(session.state.rules, kind) for kind in each if "Fork" in str(kind)} for each in shown]
        fights[session] = lines, [each | more for each, more in zip(shown, kinds, strict=True)]
    chosen = choose(fights, seen)
    (HERE / f"release-{release}.rules.txt").write_text("\n".join(sorted(every_rule())) + "\n", encoding="utf-8")
    for rules in RULESETS:
        with lzma.open(HERE / f"release-{release}.{rules}.jsonl.xz", "xt", preset=9, encoding="utf-8") as file:
            for index, session in enumerate(each for each in chosen if each.state.rules == rules):
                fight = frozen(fights[session][0][: chosen[session]], witness.fights[session][1], seen)
                print(json.dumps({"name": f"{release}-{rules}-{index + 1}"} | fight), file=file)


if __name__ == "__main__":
    main()
