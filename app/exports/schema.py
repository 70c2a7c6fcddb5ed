"""The JSON Schema of a .jsonl log, generated from the Structs that read and write it."""

from typing import Any

import msgspec

from phasekeeper.domain.entries import FORMAT
from phasekeeper.store.chain import Ending
from phasekeeper.store.records import Record


def line_schema() -> dict[str, Any]:
    lines, definitions = msgspec.json.schema_components([Record, Ending])
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"One line of a Phasekeeper log, format {FORMAT}",
        "description": "Every line is a Record, except the last, which is an Ending.",
        "oneOf": list(lines),
        "$defs": definitions,
    }
