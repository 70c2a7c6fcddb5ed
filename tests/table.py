"""A fight for tests, played in the command language: given these commands, when this one, then that reply."""

import json
import tempfile
from pathlib import Path

from phasekeeper.session import Store


def character(name, **keys):
    """One combatant of a roster, as TOML text."""
    return "[[combatant]]\n" + "".join(f"{key} = {_toml(value)}\n" for key, value in {"name": name, **keys}.items())


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_toml(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


class Fight:
    def __init__(self, rules, *rosters, options=(), seed=1, store=None):
        """Each roster is TOML text."""
        self.store = store or Store(":memory:")
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder, f"roster{index}.toml") for index in range(len(rosters))]
            for path, text in zip(paths, rosters, strict=True):
                path.write_text(text, encoding="utf-8")
            self.session = self.store.create("test", rules, paths, options=options, seed=seed)
        self.history = self.session.history

    def reopen(self):
        """Forget all that is held in memory, as a new process would."""
        self.session = self.store.open(self.session.name)
        self.history = self.session.history
        return self

    def given(self, *commands):
        self.play(*commands)
        return self

    def play(self, *commands):
        """Send commands that must be accepted, and return the last one's JSON."""
        data = None
        for command in commands:
            reply = self.session.send(command)
            assert reply.ok, f"{command}: {reply.lines}"
            data = reply.data
        return data

    def refusal(self, command):
        """Send a command that must be refused and change nothing, and return the refusal."""
        before = self.history.fight
        reply = self.session.send(command)
        assert not reply.ok, f"{command} was accepted: {reply.lines}"
        self.history.refresh()
        assert self.history.fight == before
        return reply.refusal

    def refused(self, command):
        """The rule under which a command is refused."""
        return self.refusal(command).rule

    def show(self, who):
        return self.play(f'show "{who}"')

    def rules_behind(self, command):
        """Play a command, and return the rules that `why` cites for it."""
        return self.play(f"why {self.play(command)['entry']}")["rules"]

    def until(self, who, **clock):
        """Pass on at least once, until `who` is acting and the clock reads as given."""
        for _ in range(200):
            data = self.play("next")
            if data["acting"] == who and clock.items() <= data.items():
                return self
        raise AssertionError(f"{who} never came up at {clock}")
