"""The fights that come with Phasekeeper. Each is a roster, a script that plays it, and the log of that play."""

from pathlib import Path

import msgspec
from msgspec import Struct

from phasekeeper import replays


class Bundled(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    blurb: str
    rules: str
    seed: int
    script: str
    options: tuple[str, ...] = ()
    rank: int = 100  # its place on the home screen
    roster: str = ""

    @property
    def log(self) -> Path:
        return Path(self.roster).with_suffix(".jsonl")


def bundled_fights() -> list[Bundled]:
    folder = Path(replays.__file__).parent
    fights = [
        msgspec.structs.replace(
            msgspec.toml.decode(path.read_bytes(), type=Bundled),
            roster=str(path.with_name(path.name.replace(".script.", "."))),
        )
        for path in folder.glob("*.script.toml")
    ]
    return sorted(fights, key=lambda fight: (fight.rank, fight.title))
