"""From a fight back to tables: editing a combatant, and carrying the party into the next fight."""

from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.domain.state import PARTY
from phasekeeper.rosters.document import Document
from phasekeeper.rosters.fields import Values
from phasekeeper.rosters.games import READERS
from phasekeeper.rosters.roster import LOST

_GONE = "dead"


def table_of(state: AnyState, who: str) -> Values:
    """A combatant's sheet in the keys of a roster, without wounds."""
    sheet = state[who].sheet
    common = {"side": sheet.side, "group": sheet.group, "hidden": sheet.hidden, "notes": list(sheet.notes)}
    return {"name": who} | READERS[state.rules].write(sheet) | {key: value for key, value in common.items() if value}


def survivors(state: AnyState, fight: str) -> Document:
    """The party of a fight as it stands, as if it were a roster."""
    tables = [
        table_of(state, who) | _wounds(state, who)
        for who, combatant in state.combatants.items()
        if combatant.sheet.side == PARTY and _GONE not in combatant.conditions
    ]
    if not tables:
        raise BadInput(f"{fight} has nobody alive on the party's side. There, type `edit NAME side {PARTY}`.")
    return Document(
        fight,
        {"rules": state.rules, "combatant": tables},
        lambda _: fight,
        options=state.options,
        preamble=READERS[state.rules].catalogue(state),
    )


def carry(party: Document, documents: list[Document]) -> list[Document]:
    """Someone who is also in a file has grown since: the file gives the sheet, and the old fight the wounds."""
    waiting = {_name(table): table for table in party.combatants}

    def wounded(table: Values) -> Values:
        old = waiting.pop(_name(table), {})
        return {key: value for key, value in old.items() if key == "side" or key.endswith(LOST)} | _given(table)

    documents = [each.having([*map(wounded, each.combatants)]) for each in documents]
    return [party.having([*waiting.values()]), *documents]


def on_party_side(document: Document) -> Document:
    return document.having([table | {"side": PARTY} for table in document.combatants])


def _wounds(state: AnyState, who: str) -> Values:
    gauges = RULESETS[state.rules].gauges(state, who)
    return {f"{gauge.name}{LOST}": gauge.full - gauge.now for gauge in gauges if gauge.now < gauge.full}


def _name(table: Values) -> str:
    return " ".join(str(table.get("name", "")).casefold().split())


def _given(table: Values) -> Values:
    """A spreadsheet's empty cell must not wipe out a wound."""
    return {key: value for key, value in table.items() if value != "" or not (key == "side" or key.endswith(LOST))}
