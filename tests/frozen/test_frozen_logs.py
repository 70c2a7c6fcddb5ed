"""What a release recorded opens whole, and is decided as it was. If one fails, mend the code or add an erratum."""

import json
from typing import get_args

import pytest

from phasekeeper.domain.entries import Entry
from phasekeeper.domain.fight import handle
from phasekeeper.domain.games import AnyEvent, errata_since
from phasekeeper.domain.rulebook import RULES, Refusal
from phasekeeper.language.interpreter import understand
from phasekeeper.language.verb import Question
from phasekeeper.session import Store, now
from phasekeeper.store.verification import verify_file
from tests.frozen.logs import HERE, boards, frozen_fights, saved
from tests.golden.test_format_1 import FIELDS, part_of

FIGHTS = frozen_fights()
# The entries that the errata account for. A second change to one of their rules must show here.
UNCONFIRMED = json.loads((HERE / "unconfirmed.json").read_text(encoding="utf-8"))
# Of these no ruling is made, or their id is a field's default and so is not written out.
NEVER_CITED = {"INPUT", "STORE", "LOG", "MAN-LASTS", "CSL-STAYS"}
RELEASED_RULES = (HERE / "release-1.rules.txt").read_text(encoding="utf-8").split()


def refusing(history, entry, line):
    """The rule that would refuse a line just after an entry."""
    history.fight = history.at(entry)
    try:
        meaning = understand(history, line).meaning
        meaning.answer() if isinstance(meaning, Question) else handle(history.fight, history, meaning, now())
    except Refusal as refusal:
        return refusal.rule
    return None


@pytest.mark.parametrize("fight", FIGHTS, ids=lambda fight: fight["name"])
def test_it_verifies_shows_the_same_boards_and_refuses_the_same_lines(fight, tmp_path):
    path = saved(fight, tmp_path)
    verdict = verify_file(path)
    assert verdict.fault is None
    assert list(verdict.unconfirmed) == UNCONFIRMED.get(fight["name"], [])

    session = Store(":memory:").import_log(path)
    for number, (found, frozen) in enumerate(zip(boards(session), fight["boards"], strict=True), 1):
        assert part_of(found, frozen) == frozen, f"after entry {number}"

    corrected = {erratum.rule for erratum in errata_since(1, session.state.rules)}
    for entry, line, rule in fight["refused"]:
        today = refusing(session.history, entry, line)
        assert today == rule or not corrected.isdisjoint((today, rule)), f"{line}, after entry {entry}"


def test_between_them_they_hold_every_kind_of_entry_command_and_event_and_cite_every_rule():
    text = "".join(line for fight in FIGHTS for line in fight["log"])
    tags = [kind for kind, fields in FIELDS.items() if "type" in fields]
    assert {kind.__name__ for kind in get_args(Entry)} <= set(tags)
    assert [tag for tag in tags if f'"type":"{tag}"' not in text] == []
    cited = text + json.dumps([fight["refused"] for fight in FIGHTS])
    cited += json.dumps([getattr(kind, "rule", "") for kind in get_args(AnyEvent)], default=str)
    assert {rule for rule in RELEASED_RULES if f'"{rule}"' not in cited} == NEVER_CITED
    assert set(RELEASED_RULES) <= RULES.keys()
    assert all(word in text for word in ('"only":true', '"how":"late"', '"how":"drop"', '"dropping"', '"allowing"'))
