"""An old snapshot would decode into a state of a new shape, with defaults where a rebuild has facts."""

import json
from hashlib import sha256

from phasekeeper.domain.games import RULESETS, of_games
from phasekeeper.domain.timeline import Fight
from phasekeeper.exports.schema import components
from phasekeeper.store.application import SNAPSHOT_VERSION

SHAPES = {1: "9fb21890b320", 4: "44d7c959ee2d"}


def without_prose(schema):
    if isinstance(schema, dict):
        prose = [key for key in ("title", "description") if isinstance(schema.get(key), str)]
        return {key: without_prose(value) for key, value in schema.items() if key not in prose}
    return schema


def test_a_new_shape_of_state_has_a_new_snapshot_version():
    schema = json.dumps(without_prose(components(of_games(Fight, *RULESETS))[1]), sort_keys=True)
    shape = sha256(schema.encode()).hexdigest()[:12]
    assert SHAPES.get(SNAPSHOT_VERSION) == shape, f'raise SNAPSHOT_VERSION, and add it to SHAPES with "{shape}"'
