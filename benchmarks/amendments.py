"""What amendments of early play cost afterwards. It plays on in a copy of the shorter fight."""

import shutil
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from benchmarks.engine import peak
from benchmarks.fights import NAME, ask
from benchmarks.figures import Figure, medians, timed
from benchmarks.gm import commands
from phasekeeper.domain.course import Course
from phasekeeper.domain.games import RULESETS
from phasekeeper.domain.play import steps
from phasekeeper.session import Session, Store

ENTRIES, AMENDMENTS = 3000, 30


def amendments(stores: dict[int, Path], rounds: int) -> Iterator[Figure]:
    size, plain = min(stores.items())
    entries, amended = min(ENTRIES, size * 3 // 10), plain.with_suffix(".amended")
    with Store(plain) as store:
        session = store.open(NAME)
        for command in commands(session, seed=3):
            if session.history.fight.version >= entries and command == "next":
                break
            ask(session, command)
        ask(session, "note the last play")
        last = session.history.fight.tip
    shutil.copy(plain, amended)
    with Store(amended) as store:
        session = store.open(NAME)
        first = session.history.fight.version + 1
        early = sorted(timed(ask, session, command) for command in _early_amendments(session))
        stored = sum(len(row.state) for row in session.history.stream.rows(first)) / len(early)
        rebuilt = timed(session.history.rebuild, first - 1)
        whole = sum(len(row.state) for row in session.history.stream.rows(1, first - 1))

    fight = f"{last:,} entries and {AMENDMENTS} early amendments"
    ours, none = medians(rounds, [partial(_opening, path) for path in (amended, plain)])
    yield Figure(f"Opening, {fight}", ours, "with none", none, most_ratio=1.5)
    ours, none = (peak("do", NAME, "show", "--db", str(path)) for path in (amended, plain))
    yield Figure("The same, peak memory of `show`", ours, "with none", none, "MB", most_ratio=1.5)
    yield Figure("One of those amendments", early[len(early) // 2], "a full rebuild", rebuilt)
    yield Figure("The same, stored", stored / 1000, "the whole log", whole / 1000, "kB")
    ours, none = medians(max(2, rounds // 8), [partial(_amending, path, last) for path in (amended, plain)])
    yield Figure("Then amending the last play", ours, "with none", none)


def _early_amendments(session: Session) -> Iterator[str]:
    """Each changes somebody's armour for good, so the two courses never meet and all later play is decided again."""
    history, state = session.history, session.state
    field = next(each for each in ("pd", "ar") if each in RULESETS[state.rules].fields)
    early = [step.number for step in islice(steps(history, history.fight.course.after(Course())), 2, 2 + AMENDMENTS)]
    names = list(state.combatants)
    for at, number in enumerate(early):
        change = f'insert adjust "{names[at % len(names)]}" {field} 1'
        seen = session.send(f"whatif {number} {change}").data
        illegal = [seen["stopped"], *seen["stop"]["others"]] if seen["stopped"] else []
        yield f"amend {number} {'dropping' * bool(illegal)} {' '.join(map(str, illegal))} {change}"


def _opening(path: Path) -> float:
    def action() -> None:
        with Store(path) as store:
            store.open(NAME)

    return timed(action)


def _amending(path: Path, number: int) -> float:
    with Store(path) as store:
        session = store.open(NAME)
        return timed(ask, session, f"amend {number} note {session.history.fight.version}")
