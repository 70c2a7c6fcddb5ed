"""Subcommands that move logs in and out, and check them."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

from phasekeeper.cli.fights import announce
from phasekeeper.cli.shell import (
    db_option,
    fight_argument,
    json_option,
    names_a_file,
    open_store,
    progress_bar,
    report,
    say,
    source_argument,
)
from phasekeeper.domain.plural import counted
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.session import Reply
from phasekeeper.store.logfile import read_log

if TYPE_CHECKING:
    from phasekeeper.store.verification import Verdict


@click.command()
@fight_argument
@click.argument("out", type=click.Path(path_type=Path, readable=False))
@click.option("--players", is_flag=True, help="Only what the players may know. Not for .jsonl.")
@click.option("--recap", is_flag=True, help="The story for the players: the play that stands, and its turning points.")
@db_option
@json_option
def export(fight: str, out: Path, players: bool, recap: bool) -> None:
    """Write a fight to a file. End OUT in .jsonl (the whole log), .md, .csv, .html or .toml (its roster)."""
    from phasekeeper.exports import export_to

    history = open_store().open(fight).history
    with progress_bar("Writing") as progress:
        lines, kept = export_to(history, out, players=players, recap=recap, progress=progress)
    data = {"path": click.format_filename(out), "entries": history.fight.version, "head": history.head}
    data |= {"kept": click.format_filename(kept)} if kept else {}
    report(data | ({"warning": history.warning} if history.warning else {}), lines)


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--as", "name", metavar="FIGHT", help="Its name in the store. Default: the file's.")
@db_option
@json_option
def import_log(file: Path, name: str | None) -> None:
    """Bring a .jsonl log into the store. It is verified, and nothing is imported if it is damaged."""
    with progress_bar("Reading") as progress:
        reading = read_log(file, progress)
    if fault := reading.fault:
        sound = len(reading.records)
        advice = f" `phasekeeper replay` offers the {counted(sound, 'entry', 'entries')} before it." if sound else ""
        raise Refusal(fault.rule, f"{fault.message} Nothing was imported.{advice}")
    with progress_bar("Verifying") as progress:
        session = open_store().take_in(reading, file.stem if name is None else name, progress)
    announce(session)


@click.command()
@source_argument
@click.option("--head", metavar="HASH", help="A head hash noted during play, whole or as the screen showed it.")
@db_option
@json_option
def verify(source: str, head: str | None) -> None:
    """Check a log's hash chain, and decide every command again."""
    from phasekeeper.store.verification import verify_fight, verify_file

    with progress_bar("Verifying") as progress:
        if names_a_file(source):
            verdict = verify_file(Path(source), head, progress)
        else:
            verdict = verify_fight(open_store().catalogue, source, head, progress)
    say(_reply(verdict))
    sys.exit(int(verdict.fault is not None))


def _reply(verdict: "Verdict") -> Reply:
    data = {"entries": verdict.entries, "noted": verdict.noted, "unconfirmed": list(verdict.unconfirmed)}
    if fault := verdict.fault:
        found = {"ok": False, "rule": fault.rule, "message": fault.message}
        place = {"fault": fault.kind, "entry": fault.entry, "line": fault.line}
        return Reply(found | place | data, verdict.lines(), fault)
    return Reply({"ok": True, "head": verdict.head} | data, verdict.lines())


@click.command()
@json_option
def schema() -> None:
    """Print the JSON Schema of a line of a .jsonl log."""
    from phasekeeper.exports.schema import line_schema

    text = msgspec.json.encode(line_schema())
    click.echo(text if click.get_current_context().meta.get("json") else msgspec.json.format(text))


COMMANDS = [export, import_log, verify, schema]
