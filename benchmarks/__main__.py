"""Print every figure as a Markdown table. docs/benchmarks.md gives the method."""

import os
import platform
import shutil
import sqlite3
import tempfile
from collections import Counter
from pathlib import Path

import click

from benchmarks import advice, amendments, engine, fights, terminal, viewers
from benchmarks.figures import HEADER, line
from benchmarks.gm import TURNS
from phasekeeper.session import Store

PARTS = {
    "rebuild": engine.rebuild,
    "browsing": engine.browsing,
    "amendments": amendments.amendments,
    "command": engine.command,
    "repaint": terminal.repaint,
    "first-frame": terminal.first_frame,
    "watch": terminal.watch,
    "viewers": viewers.viewers,
    "advice": advice.advice,
    "exports": engine.exports,
    "streaming": engine.streaming,
}


def described(size: int, path: Path) -> str:
    with Store(path, read_only=True) as store:
        kinds = Counter(type(entry).__name__ for entry in store.open(fights.NAME).history.entries())
    return (
        f"- {size:,} events: {kinds.total():,} entries, with {kinds['Undone']:,} undos and {kinds['Amended']:,} "
        f"amendments; a file of {path.stat().st_size / 1e6:.1f} MB."
    )


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--rules", type=click.Choice(list(TURNS)), default="hero5", show_default=True)
@click.option("--events", type=(int, int), default=(10_000, 100_000), show_default=True, help="The two fights' sizes.")
@click.option("--rounds", type=click.IntRange(2), default=128, show_default=True, help="Samples of a quick figure.")
@click.option("--cache", type=click.Path(path_type=Path), help="Where played fights are kept between runs.")
def main(parts: tuple[str, ...], rules: str, events: tuple[int, int], rounds: int, cache: Path | None) -> None:
    click.echo("Playing the fights, unless they are kept from an earlier run...", err=True)
    played = fights.stores(rules, list(events), cache)
    click.echo(
        f"- {platform.system()} on {platform.machine()}, {os.cpu_count()} cores; "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}; the rules are {rules}."
    )
    click.echo("\n".join(described(size, path) for size, path in played.items()))
    click.echo(f"\n{HEADER}")
    for part in parts or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            copies = {size: Path(shutil.copy(path, scratch)) for size, path in played.items()}
            os.sync()  # or the first commits would wait for the copies to reach the disk
            for figure in PARTS[part](copies, rounds):
                click.echo(line(figure))


main()
