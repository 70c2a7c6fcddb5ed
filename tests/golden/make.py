"""Write the golden store of the current format, and what it must always read as: python -m tests.golden.make

Once a format is released its files are never made again. Every later version must pass with them as they are.
"""

import json
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

import msgspec

from phasekeeper.domain.entries import FORMAT
from phasekeeper.language.interpreter import understand
from phasekeeper.rosters.files import read_rosters
from phasekeeper.session import Store
from phasekeeper.store.records import Record
from tests.golden.replies import reply_keys

HERE = Path(__file__).parent
START, PACE = datetime(2026, 1, 1, 19, tzinfo=UTC), timedelta(seconds=20)
# Shapes with no tag, whose names are not stored: each with the name that it had in format 1.
RENAMED = {
    "Instruction": "Order",
    "Declaration": "Plan",
    "Details": "Manner",
    "phasekeeper.domain.hero.model.attack.Modifier": "phasekeeper.domain.hero.plan.Modifier",
    "phasekeeper.domain.hero.model.sheet.Attack": "phasekeeper.domain.hero.sheet.Attack",
}

HERO = """
start
levels ocv 2
attack Basalt with Gale roll 9 stun 30 body 8
undo
redo
next
attack Wren roll 13
dispute 8 "it was a 3"
amend 8 attack Wren roll 3 stun 12 body 4
next
levels ocv 1
levels ocv 2 allow "misheard"
attack Basalt with Gale
dispute 14 "too far"
stands 14 "he was in range"
dispute 4 "the wall was in the way"
set Basalt stun 41
"""

NOVUS = """
Ysolde: initiative 9 8
Brack: initiative 2 3
start
Brack: declare attack Ysolde with Broadsword
Ysolde: declare attack Brack with Broadsword
resolve roll 8 9
undo
resolve roll 7 8
next
resolve roll 2 3
dispute 11 "misread"
amend 11 resolve roll 3 4
next
set Brack hp 17
"""


def play(store, name, rules, roster, script):
    session = store.create_from(name, read_rosters([HERE / roster], rules), seed=1, time=START)
    for line in script:
        session.record(understand(session.history, line).meaning, START + PACE * session.history.fight.version)


def readings(store):
    """What a reader is told of each fight, in the fixed words of `--json`."""
    found = {}
    for name in sorted(each.name for each in store.fights()):
        session = store.open(name)
        found[name] = {"entries": session.history.fight.version, "show": session.send("show").data}
    return json.loads(msgspec.json.encode(found))


def stored_fields():
    """Each kind of thing in a log, with every field's default; "required" where it has none."""
    kinds = json.loads(json.dumps(msgspec.json.schema(Record)))["$defs"]
    return {
        kind["properties"].get("type", {}).get("enum", [RENAMED.get(name, name)])[0]: {
            field: "required" if field in kind["required"] else {"default": about.get("default")}
            for field, about in kind["properties"].items()
        }
        for name, kind in kinds.items()
        if "properties" in kind
    }


def main():
    with tempfile.TemporaryDirectory() as folder:
        with Store(path := Path(folder, "new.db")) as store:
            # The hero5 fight is long enough to have a snapshot.
            play(store, "Rooftop", "hero5", "hero.toml", [*HERO.strip().splitlines(), *["next"] * 48])
            play(store, "Rooftop again", "hero6", "hero.toml", HERO.strip().splitlines())
            play(store, "Causeway", "novus", "novus.toml", NOVUS.strip().splitlines())
            assert store.fork("Rooftop", "Other rooftop", 4).send("set Wren stun 7").ok
            fights = readings(store)
        keys = ",\n".join(f"  {json.dumps(ask)}: {json.dumps(each)}" for ask, each in reply_keys(Path(folder)).items())
        (HERE / f"format-{FORMAT}.replies.json").write_text(f"{{\n{keys}\n}}\n", encoding="utf-8")
        (HERE / f"format-{FORMAT}.sqlite").write_bytes(path.read_bytes())
    kinds = ",\n".join(f"  {json.dumps(kind)}: {json.dumps(fields)}" for kind, fields in stored_fields().items())
    (HERE / f"format-{FORMAT}.fields.json").write_text(f"{{\n{kinds}\n}}\n", encoding="utf-8")
    (HERE / f"format-{FORMAT}.fights.json").write_text(json.dumps(fights, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
