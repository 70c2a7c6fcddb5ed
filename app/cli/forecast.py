"""The subcommands `forecast` and `matchups`, which need no stored fight."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click
from msgspec.structs import replace

from phasekeeper.cli.shell import INTERRUPTED, db_option, interruptible, json_option, open_store, say
from phasekeeper.domain.games import RULESETS
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.forecasts.asked import FIGHTS, Asked
from phasekeeper.session import Session, Store

_FILE = click.Path(path_type=Path, readable=False)

F = TypeVar("F", bound=Callable[..., None])


def _fight_or_rosters(command: F) -> F:
    rulesets = click.Choice(list(RULESETS), case_sensitive=False)
    for parameter in (
        click.option("--option", "options", multiple=True, metavar="NAME", help="A campaign option, for rosters."),
        click.option("--rules", type=rulesets, help="Unless the rosters tell."),
        click.option("--party", multiple=True, type=_FILE, metavar="ROSTER", help="A roster that is all of the party."),
        click.argument("sources", nargs=-1, metavar="FIGHT|ROSTER..."),
    ):
        command = parameter(command)
    return command


@click.command()
@_fight_or_rosters
@click.option("--fights", type=int, default=FIGHTS, show_default=True, help="How many to play.")
@click.option("--at", type=int, metavar="ENTRY", help="Go on from this entry, and not from the last.")
@click.option("--spread", multiple=True, metavar="SIDE", help="A side that spreads its fire.")
@click.option("--seed", type=int, default=1, show_default=True, help="Of the forecast's own dice.")
@click.option("--cores", type=int, help="Default: all of them.")
@click.option("--sample", "out", type=_FILE, metavar="OUT", help="Export a typical fight, as .jsonl for `replay`.")
@db_option
@json_option
def forecast(
    sources: tuple[str, ...],
    party: tuple[Path, ...],
    rules: str | None,
    options: tuple[str, ...],
    fights: int,
    at: int | None,
    spread: tuple[str, ...],
    seed: int,
    cores: int | None,
    out: Path | None,
) -> None:
    """Play a stored fight, or one between rosters, many times over. Ctrl+C stops it and tells what it has."""
    from phasekeeper.exports import export_to
    from phasekeeper.exports.destination import kept_as

    session = _session(sources, party, rules, options)
    asked = Asked(fights, at, seed, spread, cores)
    with interruptible("Playing") as progress:
        reply = session.forecast(asked, progress)
    if out:
        sample = session.sample(asked, reply.data["sample"])
        lines, kept = export_to(sample.history, out)
        wrote = [lines[0], *([kept_as(kept)] if kept else [])]
        reply = replace(reply, data=reply.data | {"path": click.format_filename(out)}, lines=[*reply.lines, *wrote])
    say(reply)
    sys.exit(INTERRUPTED * reply.data["interrupted"])


@click.command()
@_fight_or_rosters
@click.option("--at", type=int, metavar="ENTRY", help="As things stood after this entry, and not the last.")
@db_option
@json_option
def matchups(
    sources: tuple[str, ...], party: tuple[Path, ...], rules: str | None, options: tuple[str, ...], at: int | None
) -> None:
    """Work out everyone's best attack on every foe, in a stored fight or between rosters."""
    say(reply := _session(sources, party, rules, options).send("matchups" if at is None else f"matchups at {at}"))
    sys.exit(not reply.ok)


def _session(sources: tuple[str, ...], party: tuple[Path, ...], rules: str | None, options: tuple[str, ...]) -> Session:
    if not (sources or party):
        raise click.UsageError("Name a fight, or the rosters that are to fight.")
    if party or sources[1:] or os.path.isfile(sources[0]):  # noqa: PTH113 (Path's raises on a name that is too long)
        store = click.get_current_context().with_resource(Store(":memory:"))
        return store.create("Forecast", rules, sources, options=options, party=party)
    if rules or options:
        raise BadInput("A stored fight has its own rules and options. Leave `--rules` and `--option` out.")
    return open_store().open(sources[0])


COMMANDS = [forecast, matchups]
