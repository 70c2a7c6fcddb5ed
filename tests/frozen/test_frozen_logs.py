"""What a release recorded opens whole, and is decided as it was. If one fails, mend the code or add an erratum."""

import json
from typing import get_args, get_origin

import pytest

from phasekeeper.domain.entries import Entry
from phasekeeper.domain.games import RULESETS, errata_since, every_rule, kinds_of
from phasekeeper.domain.messages import Event
from phasekeeper.session import Store
from phasekeeper.store.verification import verify_file
from tests.frozen.logs import HERE, UNCONFIRMED, boards, frozen_fights, refusing, saved
from tests.golden.test_releases import RELEASES, part_of, pinned

FIGHTS = frozen_fights()
# Of these no ruling is made, or their id is a field's default and so is not written out.
NEVER_CITED = {"INPUT", "STORE", "LOG", "INVARIANT", "AMEND-EDIT", "MAN-LASTS", "CSL-STAYS"}
NEVER_CITED |= {"DEF-LIMITED", "HIT-THROWN", "SENSES"}  # these only choose which other rules' terms count
NEVER_IN_AN_ENTRY = ["Bonds", "Doses"]  # the state builds them from other events
RELEASED_RULES = {rule for path in HERE.glob("*.rules.txt") for rule in path.read_text(encoding="utf-8").split()}


@pytest.mark.parametrize("fight", FIGHTS, ids=lambda fight: fight["name"])
def test_it_verifies_shows_the_same_boards_and_refuses_the_same_lines(fight, tmp_path):
    path = saved(fight, tmp_path)
    verdict = verify_file(path)
    assert verdict.fault is None
    assert list(verdict.unconfirmed) == UNCONFIRMED.get(fight["name"], [])

    session = Store(":memory:").import_log(path)
    for number, (found, frozen) in enumerate(zip(boards(session), fight["boards"], strict=True), 1):
        assert part_of(found, frozen) == frozen, f"after entry {number}"

    corrected = {erratum.rule for erratum in errata_since(int(fight["name"].partition("-")[0]), session.state.rules)}
    for entry, line, rule in fight["refused"]:
        today = refusing(session.history, entry, line)
        assert today == rule or not corrected.isdisjoint((today, rule)), f"{line}, after entry {entry}"


def test_between_them_they_hold_every_kind_of_entry_command_and_event_and_cite_every_rule():
    text = "".join(line for fight in FIGHTS for line in fight["log"])
    tags = [kind for kind, fields in pinned(RELEASES[-1], "fields").items() if "type" in fields]
    assert {(get_origin(kind) or kind).__name__ for kind in get_args(Entry)} <= set(tags)
    assert [tag for tag in tags if f'"type":"{tag}"' not in text] == NEVER_IN_AN_ENTRY
    cited = text + json.dumps([fight["refused"] for fight in FIGHTS])
    cited += json.dumps([getattr(kind, "rule", "") for kind in kinds_of(Event, *RULESETS)], default=str)
    assert {rule for rule in RELEASED_RULES if f'"{rule}"' not in cited} == NEVER_CITED
    assert every_rule().keys() >= RELEASED_RULES
    rare = ('"only":true', '"how":"late"', '"how":"drop"', '"dropping"', '"allowing"', '"refused":1')
    assert [word for word in rare if word not in text] == []
