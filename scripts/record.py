"""Play bundled fights' scripts and write their logs: .venv/bin/python scripts/record.py [NAME...]"""

import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

from phasekeeper.bundled import Bundled, bundled_fights
from phasekeeper.language.interpreter import understand
from phasekeeper.rosters.files import read_rosters
from phasekeeper.session import Store
from phasekeeper.store.logfile import lines_of

# A made-up clock, so that the same script gives the same bytes.
START, PACE = datetime(2026, 1, 1, 19, tzinfo=UTC), timedelta(seconds=20)


def record(fight: Bundled) -> None:
    roster = read_rosters([Path(fight.roster)], fight.rules)
    session = Store(":memory:").create_from(fight.title, roster, options=fight.options, seed=fight.seed, time=START)
    for line in map(str.strip, fight.script.splitlines()):
        if line and not line.startswith("#"):
            time = START + PACE * session.history.fight.version
            print(*session.record(understand(session.history, line).meaning, time).lines)
    fight.log.write_bytes(b"".join(lines_of(session.history)))


if __name__ == "__main__":
    for each in bundled_fights():
        if each.log.stem in sys.argv[1:] or not sys.argv[1:]:
            record(each)
