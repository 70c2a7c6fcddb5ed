"""No rule goes without a test, and no event without a sentence."""

import importlib
import pkgutil
from pathlib import Path
from typing import get_args

from phasekeeper import domain
from phasekeeper.domain.games import AnyCommand, AnyEvent
from phasekeeper.domain.messages import Command, Event
from phasekeeper.domain.rulebook import RULES
from phasekeeper.projections import narration  # noqa: F401 (it brings in every game's sentences)
from phasekeeper.projections.sentences import TELLERS


def test_every_rule_has_a_test_file_named_after_it():
    files = {path.stem for path in Path(__file__).parent.rglob("test_*.py")}
    assert [rule for rule in RULES if f"test_{rule.lower().replace('-', '_')}" not in files] == []


def test_every_kind_of_event_has_a_sentence():
    assert [kind.__name__ for kind in get_args(AnyEvent) if kind not in TELLERS] == []


def leaves(base):
    below = [kind for kind in base.__subclasses__() if kind.__module__.startswith("phasekeeper.")]
    return {leaf for kind in below for leaf in leaves(kind) or {kind}}


def test_every_command_and_event_is_in_a_module_that_its_game_lists():
    for module in pkgutil.walk_packages(domain.__path__, f"{domain.__name__}."):
        importlib.import_module(module.name)
    assert (leaves(Command), leaves(Event)) == (set(get_args(AnyCommand)), set(get_args(AnyEvent)))
