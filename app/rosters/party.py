"""From a fight back to tables: editing a combatant, and carrying the party into the next fight."""

from collections.abc import Sequence
from typing import Literal

from phasekeeper.domain.common import MOST_COMBATANTS
from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.hindsight import applied
from phasekeeper.domain.rest import Rest
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.domain.state import PARTY
from phasekeeper.rosters.document import Document
from phasekeeper.rosters.fields import Values
from phasekeeper.rosters.games import READERS
from phasekeeper.rosters.roster import LOST

Resting = Literal["none", "short", "full"]
RESTS: dict[Resting, str] = {
    "none": "No rest: they come just as they were, awake or not",
    "short": "A short rest: on their feet with full STUN and END, but wounded, and short of Charges and Spell Points",
    "full": "A full rest: every wound is healed, and Charges and Spell Points are restored",
}

_GONE = "dead"


def table_of(state: AnyState, who: str) -> Values:
    """A combatant's sheet in the keys of a roster, without wounds."""
    sheet = state[who].sheet
    common = {"side": sheet.side, "group": sheet.group, "hidden": sheet.hidden, "notes": list(sheet.notes)}
    return {"name": who} | READERS[state.rules].write(sheet) | {key: value for key, value in common.items() if value}


def survivors(state: AnyState, fight: str, rest: Resting = "none", *, left: Sequence[str] = ()) -> Document:
    """The party of a fight as it stands after that much rest, as if it were a roster. Those who `left` are named."""
    party = [each for each in state.combatants.values() if each.sheet.side == PARTY]
    fallen = tuple(each.name for each in party if _GONE in each.conditions)
    if not (living := [each.name for each in party if each.name not in fallen]):
        raise BadInput(f"{fight} has nobody alive on the party's side. There, type `edit NAME side {PARTY}`.")
    if rest != "none":
        state = applied(state, [Rest(who, full=rest == "full") for who in living], "rest")
    tables = [table_of(state, who) | _wounds(state, who) for who in living]
    return Document(
        fight,
        {"rules": state.rules, "combatant": tables},
        lambda _: fight,
        options=state.options,
        preamble=READERS[state.rules].catalogue(state),
        afterwards=tuple(command for who in living for command in RULESETS[state.rules].carried(state, who)),
        fallen=fallen,
        notes=(
            *(f"{who} died in {fight}, and is not carried." for who in fallen),
            *(f"{who} left {fight}, and is not carried. Add him from his file or the library." for who in left),
        ),
    )


def carry(party: Document, documents: list[Document]) -> list[Document]:
    """Someone who is also in a file has grown since: the file gives the sheet, and the old fight the wounds."""
    waiting = {_name(table): table for table in party.combatants}
    groups = {_name(table, "group") for table in party.combatants}
    fallen = {name.casefold() for name in party.fallen}

    def one_by_one(table: Values) -> list[Values]:
        """Each of a group has wounds of his own."""
        count = str(table.get("count", "")).strip()
        if _name(table) not in groups or not count.isdecimal() or not 1 < int(count[:9]) <= MOST_COMBATANTS:
            return [table]
        group = table["name"]
        return [table | {"name": f"{group} {n}", "group": group, "count": 1} for n in range(1, int(count) + 1)]

    def wounded(table: Values) -> Values:
        if _name(table) in fallen:
            notes = table.get("notes") or []
            died = f"Died in {party.name}, and is back only because a file has the name. `leave` undoes that."
            return table | {"notes": [died, *(notes if isinstance(notes, list) else [notes])]}
        old = waiting.pop(_name(table), {})
        return {key: value for key, value in old.items() if key == "side" or key.endswith(LOST)} | _given(table)

    documents = [
        each.having([wounded(one) for table in each.combatants for one in one_by_one(table)]) for each in documents
    ]
    return [party.having([*waiting.values()]), *documents]


def on_party_side(document: Document) -> Document:
    return document.having([table | {"side": PARTY} for table in document.combatants])


def _wounds(state: AnyState, who: str) -> Values:
    gauges = RULESETS[state.rules].gauges(state, who)
    return {f"{gauge.name}{LOST}": gauge.full - gauge.now for gauge in gauges if gauge.now < gauge.full}


def _name(table: Values, key: str = "name") -> str:
    return " ".join(str(table.get(key, "")).casefold().split())


def _given(table: Values) -> Values:
    """A spreadsheet's empty cell must not wipe out a wound."""
    return {key: value for key, value in table.items() if value != "" or not (key == "side" or key.endswith(LOST))}
