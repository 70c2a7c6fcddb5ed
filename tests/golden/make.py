"""Write the coming release's golden files, and what they must always read as: python -m tests.golden.make

Once it is released they are never made again. Every later version must pass with them as they are.
"""

import json
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

import msgspec

from phasekeeper.bundled import bundled_fights
from phasekeeper.domain.errata import RULES_VERSION
from phasekeeper.domain.games import RULESETS, of_games
from phasekeeper.language.interpreter import understand
from phasekeeper.rosters.files import read_rosters
from phasekeeper.rosters.party import table_of
from phasekeeper.rosters.saving import roster_text
from phasekeeper.seats.desk import Desk, Tap
from phasekeeper.session import Store
from phasekeeper.store.records import Record
from phasekeeper.store.seating import ApprovalSwitched
from tests.golden.replies import reply_keys
from tests.hero.test_crossings import scene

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

CORRECTED = """
start
levels ocv 2
attack Basalt with Gale roll 14
late mod +4 "he was flat on his back"
next
attack Wren roll 3 stun 20 body 4
next
dispute 7 by Wren "it was a 15"
amend 7 only because "the dice were misread" attack Wren roll 15
dispute 3 "one was on DCV"
withdraw 3
"""

CARDS = """
card Trip cost 2 ap 3 harmless true on_hit "target def -2 for 2 rounds"
set Ysolde points 2
set Ysolde training 2
Ysolde: learn Trip for "Heavy Blades"
Ysolde: initiative 9 8
Brack: initiative 2 3
start
Brack: declare attack Ysolde with Broadsword
Ysolde: declare attack Brack with Broadsword as Trip
resolve total 20
effect Ysolde ab +2 "blessed" for 3 rounds
hurt Brack 9 direct fire
"""


def play(store, name, rules, roster, script, seed=1):
    session = store.create_from(name, read_rosters([HERE / roster], rules), seed=seed, time=START)
    for line in filter(None, script.splitlines()):
        session.record(understand(session.history, line).meaning, START + PACE * session.history.fight.version)
    return session


def play_from_a_seat(session):
    """One command is played, and another is left waiting for the GM."""
    desk = Desk(session)
    desk.secrets()
    assert desk.send("Wren", Tap("one", 2, "levels ocv 2")).status == "played"
    desk.seating.add(ApprovalSwitched(on=True))
    assert desk.send("Wren", Tap("two", 3, "dodge")).status == "waiting"


def fill(store):
    # The hero5 fight is long enough to have a snapshot.
    play(store, "Rooftop", "hero5", "hero.toml", HERO + "next\n" * 48)
    play(store, "Rooftop again", "hero6", "hero.toml", HERO)
    play(store, "Causeway", "novus", "novus.toml", NOVUS)
    assert store.fork("Rooftop", "Other rooftop", 4).send("set Wren stun 7").ok
    play(store, "Corrected", "hero5", "hero.toml", CORRECTED, seed=None)
    play(store, "Cards", "novus", "novus.toml", CARDS, seed=None)
    play_from_a_seat(play(store, "Seated", "hero5", "hero.toml", "start", seed=None))
    store.import_log(next(each.log for each in bundled_fights() if each.log.stem == "signal"))
    store.catalogue.rename("signal", "Signal box")
    store.catalogue.archive("Signal box")


def rosters(store):
    """As the library keeps them, by game. Ash has one of every power."""
    states = {"hero6": scene(6, "nothing").session.state, "novus": store.open("Cards").state}
    return {rules: roster_text(each, [table_of(each, next(iter(each.combatants)))]) for rules, each in states.items()}


def readings(store):
    """What a reader is told of each fight, in the fixed words of `--json`."""
    found = {}
    for name in sorted(each.name for each in store.fights(archived=True)):
        session = store.open(name)
        found[name] = {"entries": session.history.fight.version, "show": session.send("show").data}
    return json.loads(msgspec.json.encode(found))


def stored_fields():
    """Each kind of thing in a log, with every field's default; "required" where it has none."""
    kinds = json.loads(json.dumps(msgspec.json.schema(of_games(Record, *RULESETS))))["$defs"]
    kinds = {kind["title"].partition("[")[0] if "[" in kind["title"] else name: kind for name, kind in kinds.items()}
    return {
        kind["properties"].get("type", {}).get("enum", [RENAMED.get(name, name)])[0]: {
            field: "required" if field in kind["required"] else {"default": about.get("default")}
            for field, about in kind["properties"].items()
        }
        for name, kind in kinds.items()
        if "properties" in kind
    }


def keep(ending, data):
    with (HERE / f"release-{RULES_VERSION}.{ending}").open("xb") as file:
        file.write(data)


def line_by_line(table):
    lines = ",\n".join(f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in table.items())
    return f"{{\n{lines}\n}}\n".encode()


def main():
    with tempfile.TemporaryDirectory() as folder:
        with Store(path := Path(folder, "new.db")) as store:
            fill(store)
            for rules, text in rosters(store).items():
                keep(f"{rules}.toml", text.encode())
                store.create(f"Kept for {rules}", rules, [HERE / f"release-{RULES_VERSION}.{rules}.toml"], seed=1)
            keep("fights.json", line_by_line(readings(store)))
        keep("sqlite", path.read_bytes())
        keep("replies.json", line_by_line(reply_keys(Path(folder))))
    keep("fields.json", line_by_line(stored_fields()))


if __name__ == "__main__":
    main()
