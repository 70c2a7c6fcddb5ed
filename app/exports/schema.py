"""The JSON Schema of a .jsonl log, generated from the Structs that read and write it."""

import re
from typing import Any

import msgspec

from phasekeeper.domain.entries import FORMAT
from phasekeeper.domain.games import RULESETS, of_games
from phasekeeper.store.chain import Ending
from phasekeeper.store.records import Record

_MODULE = re.compile(r"phasekeeper\.domain\.(hero\.|novus\.)?(?:[a-z_]+\.)+")


def line_schema() -> dict[str, Any]:
    lines, definitions = components(of_games(Record, *RULESETS), Ending)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"One line of a Phasekeeper log, format {FORMAT}",
        "description": "Every line is a Record, except the last, which is an Ending.",
        "oneOf": lines,
        "$defs": definitions,
    }


def components(*types: Any) -> Any:
    """Their schemas and the definitions, under names that depend on no module's path and no generic's arguments."""
    schemas, definitions = msgspec.json.schema_components(types)
    text = msgspec.json.encode([schemas, definitions]).decode()
    for name, definition in definitions.items():
        if "[" in (title := definition["title"]):
            text = text.replace(name, plain := title.partition("[")[0]).replace(title, plain)
    return msgspec.json.decode(_MODULE.sub(lambda found: found[1] or "", text))
