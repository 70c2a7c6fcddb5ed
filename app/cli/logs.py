"""Subcommands that move logs in and out."""

from pathlib import Path

import click

from phasekeeper.cli.fights import announce
from phasekeeper.cli.shell import db_option, json_option, open_store, report
from phasekeeper.store.logfile import lines_of


@click.command()
@click.argument("fight")
@click.argument("out", type=click.Path(path_type=Path))
@db_option
@json_option
def export(fight: str, out: Path) -> None:
    """Write a fight to a file."""
    history = open_store().open(fight).history
    with out.open("wb") as file:
        file.writelines(lines_of(history))
    report({"path": str(out), "entries": history.fight.version, "head": history.head}, [f"Wrote {out}."])


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--as", "name", metavar="FIGHT", help="Its name in the store. Default: the file's.")
@db_option
@json_option
def import_log(file: Path, name: str | None) -> None:
    """Bring a .jsonl log into the store."""
    announce(open_store().import_log(file, name))


COMMANDS = [export, import_log]
