"""Long fights, played a command at a time as a GM would, and kept between runs."""

import hashlib
import random
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import phasekeeper.domain
from phasekeeper.domain.entries import Played
from phasekeeper.session import Session, Store

NAME = "Siege"
HERE = Path(__file__).parent
UNDONE, AMENDED = 0.03, 0.02  # of attacks


def commands(session: Session, seed: int) -> Iterator[str]:
    """Play without end. Each command must be sent before the next is asked for."""
    chance = random.Random(seed)
    while True:
        # The GM patches up whoever is about to drop out, so that all twelve fight on.
        for each in session.state.combatants.values():
            for gauge in ("stun", "body"):
                if getattr(each, gauge) < each.sheet[gauge] // 4:
                    yield f'set "{each.name}" {gauge} {each.sheet[gauge]}'
        yield "next"
        actor = session.state[session.state.acting]
        if actor.end < 12:
            yield "recover"
            continue
        if chance.random() < 0.1:
            yield "dodge"
            continue
        if chance.random() < 0.3:
            yield "move"
        if chance.random() < 0.5:
            yield f"levels ocv {chance.randint(0, 1)} dcv 1"
        foes = [each.name for each in session.state.combatants.values() if each.sheet.side != actor.sheet.side]
        attack = f'attack "{chance.choice(foes)}"'
        yield attack
        if (luck := chance.random()) < UNDONE:
            yield "undo"
            yield f"{attack} roll {chance.randint(5, 16)}"
        elif luck < UNDONE + AMENDED:
            disputed = session.history.fight.tip
            yield "next"
            yield f'dispute {disputed} "misread dice"'
            yield f"amend {disputed} {attack} roll {chance.randint(5, 16)}"


def play(session: Session, command: str) -> int:
    """Send a command that must be legal, and return how many new events it recorded."""
    reply = session.send(command)
    if reply.entry is None:
        raise RuntimeError(f"{command}: {reply.lines}")
    entry = session.history.entry(reply.entry)
    return len(entry.step.events) if isinstance(entry, Played) else 0


def stores(sizes: list[int], cache: Path | None = None) -> dict[int, Path]:
    """For each number of events, a closed store in which the one fight has been played that far."""
    folder = cache or Path(tempfile.gettempdir(), f"phasekeeper-benchmarks-{_fingerprint()}")
    paths = {size: folder / f"{size}.db" for size in sorted(sizes)}
    if all(path.exists() for path in paths.values()):
        return paths
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        growing = Path(scratch, "growing.db")
        with Store(growing) as store:
            events = play(store.create(NAME, "hero5", [HERE / "roster.toml"], seed=1), "start")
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
    sources = [*sorted(path for each in package for path in each.rglob("*.py")), Path(__file__), HERE / "roster.toml"]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
