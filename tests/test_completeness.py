"""No rule goes without a test, and no event without a sentence."""

import importlib
import pkgutil
from pathlib import Path

from phasekeeper import domain
from phasekeeper.domain.games import RULESETS, every_rule, kinds_of
from phasekeeper.domain.messages import Command, Event
from phasekeeper.projections.games import VIEWS
from phasekeeper.projections.sentences import TELLERS


def test_every_rule_has_a_test_file_named_after_it():
    files = {path.stem for path in Path(__file__).parent.rglob("test_*.py")}
    assert [rule for rule in every_rule() if f"test_{rule.lower().replace('-', '_')}" not in files] == []


def test_every_kind_of_event_has_a_sentence():
    assert all(VIEWS[rules] for rules in RULESETS)
    assert [kind.__name__ for kind in kinds_of(Event, *RULESETS) if kind not in TELLERS] == []


def leaves(base):
    below = [kind for kind in base.__subclasses__() if kind.__module__.startswith("phasekeeper.")]
    return {leaf for kind in below for leaf in leaves(kind) or {kind}}


def test_every_command_and_event_is_in_a_module_that_its_game_lists():
    for module in pkgutil.walk_packages(domain.__path__, f"{domain.__name__}."):
        importlib.import_module(module.name)
    assert (leaves(Command), leaves(Event)) == (set(kinds_of(Command, *RULESETS)), set(kinds_of(Event, *RULESETS)))
