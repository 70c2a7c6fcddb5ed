"""No rule goes without a test, and no event without a sentence."""

from pathlib import Path

from phasekeeper.domain.games import kinds_of
from phasekeeper.domain.messages import Event
from phasekeeper.domain.rulebook import RULES
from phasekeeper.projections import narration  # noqa: F401 (it brings in every game's sentences)
from phasekeeper.projections.sentences import TELLERS


def test_every_rule_has_a_test_file_named_after_it():
    files = {path.stem for path in Path(__file__).parent.rglob("test_*.py")}
    assert [rule for rule in RULES if f"test_{rule.lower().replace('-', '_')}" not in files] == []


def test_every_kind_of_event_has_a_sentence():
    assert [kind.__name__ for kind in kinds_of(Event) if kind not in TELLERS] == []
