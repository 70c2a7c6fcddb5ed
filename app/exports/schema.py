"""The JSON Schema of a .jsonl log, generated from the Structs that read and write it."""

import re
from typing import Any

import msgspec

from phasekeeper.domain.entries import FORMAT
from phasekeeper.store.chain import Ending
from phasekeeper.store.records import Record

_MODULE = re.compile(r"phasekeeper\.domain\.(hero\.|novus\.)?(?:[a-z_]+\.)+")


def line_schema() -> dict[str, Any]:
    # Where two classes share a name, msgspec adds the module's path, which a published schema must not depend on.
    text = msgspec.json.encode(msgspec.json.schema_components([Record, Ending])).decode()
    lines, definitions = msgspec.json.decode(_MODULE.sub(lambda found: found[1] or "", text))
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"One line of a Phasekeeper log, format {FORMAT}",
        "description": "Every line is a Record, except the last, which is an Ending.",
        "oneOf": list(lines),
        "$defs": definitions,
    }
