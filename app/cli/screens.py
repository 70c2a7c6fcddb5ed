"""Subcommands that open the TUI. Textual is imported only once one of them runs."""

import sys
from pathlib import Path

import click

from phasekeeper.cli.shell import db_option, fight_argument, names_a_file, open_store, source_argument
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.session import Session, Store
from phasekeeper.text import printable


def require_terminal() -> None:
    """Textual draws on standard error."""
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise BadInput("This screen needs a terminal. In a script, use `phasekeeper do` or `phasekeeper log`.")


def home() -> None:
    store = open_store()
    require_terminal()
    from phasekeeper.tui.app import run

    run(store)


@click.command()
@fight_argument
@db_option
def play(fight: str) -> None:
    """Play a fight, from wherever it was left."""
    session = (store := open_store()).open(fight)
    require_terminal()
    from phasekeeper.tui.app import run
    from phasekeeper.tui.live import LiveScreen

    run(store, lambda: LiveScreen(session))


@click.command()
@source_argument
@db_option
def replay(source: str) -> None:
    """Step through a stored fight or a .jsonl log."""
    store = open_store()
    session = _sound_part(Path(source)) if names_a_file(source) else store.open(source)
    require_terminal()
    from phasekeeper.tui.app import run
    from phasekeeper.tui.replay import ReplayScreen

    run(store, lambda: ReplayScreen(session))


def _sound_part(path: Path) -> Session:
    from phasekeeper.store.logfile import read_log

    reading = read_log(path)
    if reading.fault and reading.records:
        click.echo(printable(reading.fault.message), err=True)
        click.confirm(f"Replay the {len(reading.records)} sound entries before it?", default=True, abort=True, err=True)
    return Store(":memory:").take_in(reading, path.stem[:100])


COMMANDS = [play, replay]
