"""Long fights, played a command at a time as a GM would, and kept between runs."""

import hashlib
import shutil
import tempfile
from pathlib import Path

import phasekeeper.domain
from benchmarks.gm import commands
from phasekeeper.domain.entries import Played
from phasekeeper.session import Session, Store

NAME = "Siege"
HERE = Path(__file__).parent


def ask(session: Session, command: str) -> None:
    if not (reply := session.send(command)).ok:
        raise RuntimeError(f"{command}: {reply.lines}")


def play(session: Session, command: str) -> int:
    """Send a command that must be legal, and return how many new events it recorded."""
    ask(session, command)
    entry = session.history.entry(session.history.fight.version)
    return len(entry.step.events) if isinstance(entry, Played) else 0


def stores(rules: str, sizes: list[int], cache: Path | None = None) -> dict[int, Path]:
    """For each number of events, a closed store in which the one fight has been played that far."""
    folder = cache or Path(tempfile.gettempdir(), f"phasekeeper-benchmarks-{_fingerprint()}")
    paths = {size: folder / f"{rules}-{size}.db" for size in sorted(sizes)}
    if all(path.exists() for path in paths.values()):
        return paths
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        growing = Path(scratch, "growing.db")
        with Store(growing) as store:
            events = play(store.create(NAME, rules, [HERE / f"{rules}.toml"], seed=1), "start")
        for size, path in paths.items():
            with Store(growing) as store:
                session = store.open(NAME)
                for command in commands(session, seed=size):
                    if events >= size and command == "next":
                        break
                    events += play(session, command)
            Path(shutil.copy(growing, Path(scratch, "copy"))).replace(path)
    return paths


def _fingerprint() -> str:
    """Changes with anything that could change the stored fight."""
    package = [Path(phasekeeper.domain.__file__).parent, Path(phasekeeper.__file__).parent / "store"]
    sources = [*(path for each in package for path in each.rglob("*.py")), *HERE.glob("*.toml"), HERE / "gm.py"]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(sources))).hexdigest()[:12]
