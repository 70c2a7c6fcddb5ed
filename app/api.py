"""The public API, which is imported from `phasekeeper` itself. Only text and plain data pass through it."""

from collections.abc import Callable, Iterable, Iterator
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Self

import msgspec

from phasekeeper import session
from phasekeeper.domain.rulebook import BadInput, Refusal
from phasekeeper.domain.timeline import standing
from phasekeeper.forecasts.asked import FIGHTS, Asked
from phasekeeper.progress import Interrupted

__all__ = ["Fight", "Refusal", "Store"]


class Fight:
    """One fight, from `Store.create` or `Store.open`. Use it from one thread at a time."""

    def __init__(self, opened: session.Session) -> None:
        self._session = opened

    @property
    def name(self) -> str:
        return self._session.name

    @property
    def rules(self) -> str:
        return self._session.state.rules

    def send(self, command: str) -> dict[str, Any]:
        """Run one line of the command language, and return the reply that `--json` would print.

        What it records is durable by then. Raises `Refusal` if the command is not played.
        """
        reply = self._session.send(command)
        if reply.refusal:
            raise reply.refusal
        return _plain(reply.data)

    def state(self, at: int | None = None) -> dict[str, Any]:
        """The reply to `show`: the clock and every combatant, now or as they stood just after an entry."""
        return self.send("show" if at is None else f"show at {at:d}")

    def matchups(self, at: int | None = None) -> dict[str, Any]:
        """The reply to `matchups`: everyone's best attack on every foe."""
        return self.send("matchups" if at is None else f"matchups at {at:d}")

    def forecast(
        self,
        fights: int = FIGHTS,
        *,
        at: int | None = None,
        seed: int = 1,
        spread: Iterable[str] | str = (),
        cores: int | None = None,
        progress: Callable[[int, int], object] | None = None,
    ) -> dict[str, Any]:
        """The reply to `forecast`. `progress` is told the fights played and asked for; False stops it."""

        def advance(done: int, total: int) -> None:
            if progress and progress(done, total) is False:
                raise Interrupted

        return _plain(self._session.forecast(Asked(fights, at, seed, _several(spread), cores), advance).data)

    def sample(self, number: int, *, at: int | None = None, seed: int = 1, spread: Iterable[str] | str = ()) -> "Fight":
        """One fight of the forecast that has the same arguments, played to its end and held in memory."""
        return Fight(self._session.sample(Asked(at=at, seed=seed, spread=_several(spread)), number))

    def entries(self, first: int = 1) -> Iterator[dict[str, Any]]:
        """The log as it was recorded, with its undos, amendments and disputes, read a page at a time."""
        history = self._session.history
        history.refresh()
        return map(_plain, history.entries(first))

    def events(self) -> Iterator[dict[str, Any]]:
        """The facts that stand after every undo and amendment, oldest first, each with its `entry`."""
        history = self._session.history
        history.refresh()
        steps = reversed(list(standing(history, history.fight)))
        return (_plain(event) | {"entry": step.number} for step in steps for event in step.events)


class Store:
    """The fights in one database. Every method raises `Refusal` for what cannot be done."""

    def __init__(self, location: str | PathLike[str] | None = None, *, read_only: bool = False) -> None:
        """A SQLite path, a postgresql:// URL or ":memory:". The default is the store that the command uses."""
        if location == "":
            raise BadInput("The location is empty. Give a path or a URL, or None for the usual store.")
        self._store = session.Store(None if location is None else fspath(location), read_only=read_only)

    def fights(self, *, archived: bool = False) -> list[str]:
        """Their names, the most recently played first. Archived ones are left out unless they are asked for."""
        return [each.name for each in self._store.fights(archived=archived)]

    def create(
        self,
        name: str,
        rules: str,
        rosters: Iterable[str | PathLike[str]] | str | PathLike[str] = (),
        *,
        options: Iterable[str] | str = (),
        seed: int | None = None,
    ) -> Fight:
        """As `phasekeeper new`. `rules` is "hero5", "hero6" or "novus"; `rosters` is a file or several."""
        files = [rosters] if isinstance(rosters, str | PathLike) else rosters
        return Fight(self._store.create(name, rules, map(Path, files), options=_several(options), seed=seed))

    def open(self, name: str) -> Fight:
        return Fight(self._store.open(name))

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def _several(names: Iterable[str] | str) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def _plain(value: object) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(value), type=dict[str, Any])
