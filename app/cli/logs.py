"""Subcommands that move logs in and out, and check them."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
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
    report,
    say,
    source_argument,
)
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.session import Reply
from phasekeeper.store.chain import Progress
from phasekeeper.store.logfile import first_break, read_log
from phasekeeper.store.records import Damaged

if TYPE_CHECKING:
    from phasekeeper.store.verification import Verdict

PATIENCE = 0.5  # seconds before a progress bar appears
STEPS = 200


@contextmanager
def progress_bar(label: str) -> Iterator[Progress | None]:
    """Only on a terminal, and only once the work has proved slow."""
    if not sys.stderr.isatty():
        yield None
        return
    due, bar = time.monotonic() + PATIENCE, None

    def advance(done: int, total: int) -> None:
        nonlocal bar
        if bar is None and time.monotonic() >= due:
            bar = stack.enter_context(click.progressbar(length=STEPS, label=label, file=sys.stderr, show_eta=False))
        if bar is not None and (steps := STEPS * done // max(total, done, 1) - bar.pos) > 0:
            bar.update(steps)

    with ExitStack() as stack:
        yield advance


@click.command()
@fight_argument
@click.argument("out", type=click.Path(path_type=Path, readable=False))
@click.option("--players", is_flag=True, help="Only what the players may know. Not for .jsonl.")
@db_option
@json_option
def export(fight: str, out: Path, players: bool) -> None:
    """Write a fight as .jsonl (the lossless log), .md, .csv or .html, by OUT's ending."""
    from phasekeeper.exports import export_to

    history = open_store().open(fight).history
    broken = first_break(history)
    damage = f"{history.name} is damaged at entry {broken}; `phasekeeper verify` says more."
    if broken and os.path.exists(out):  # noqa: PTH110 (Path's raises on a name that is too long)
        raise Damaged(f"{damage} {out} may be a sound copy, and is left as it is. Choose another name.")
    with progress_bar("Writing") as progress:
        export_to(history, out, players=players, progress=progress)
    if broken:
        raise Damaged(f"{damage} {out} was written all the same, damage included.")
    count = history.fight.version
    lines = [f"Wrote {out}: {count} entries, head {history.head}."]
    if out.suffix.casefold() == ".jsonl":
        lines.append("It holds the seed of the engine's dice, so keep it from the players until the fight is over.")
    report({"path": click.format_filename(out), "entries": count, "head": history.head}, lines)


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--as", "name", metavar="FIGHT", help="Its name in the store. Default: the file's.")
@db_option
@json_option
def import_log(file: Path, name: str | None) -> None:
    """Bring a .jsonl log into the store: all of it or, if it is damaged, none."""
    with progress_bar("Reading") as progress:
        reading = read_log(file, progress)
    if fault := reading.fault:
        sound = len(reading.records)
        advice = f" `phasekeeper replay` offers the {sound} entries before it." if sound else ""
        raise Refusal(fault.rule, f"{fault.message} Nothing was imported.{advice}")
    announce(open_store().take_in(reading, file.stem if name is None else name))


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
            verdict = verify_fight(open_store().shelf, source, head, progress)
    say(_reply(verdict))
    sys.exit(int(verdict.fault is not None))


def _reply(verdict: "Verdict") -> Reply:
    data = {"entries": verdict.entries, "noted": verdict.noted}
    if fault := verdict.fault:
        found = {"ok": False, "rule": fault.rule, "message": fault.message}
        place = {"fault": fault.kind, "entry": fault.entry, "line": fault.line}
        sound = [f"Entries 1 to {verdict.entries} are sound."] if fault.entry and verdict.entries else []
        return Reply(found | place | data, [f"Failed ({fault.kind}): {fault.message}", *sound], fault)
    lines = [f"Sound: the chain of {verdict.entries} entries is whole, and the rules give every ruling in it."]
    lines.append(f"Head: {verdict.head}")
    if verdict.noted:
        since = verdict.entries - verdict.noted
        later = f" It says nothing of the {since} after it." if since else ""
        lines.append(f"The noted hash is entry {verdict.noted}'s: nothing up to there has changed since.{later}")
    return Reply({"ok": True, "head": verdict.head} | data, lines)


@click.command()
@json_option
def schema() -> None:
    """Print the JSON Schema of a line of a .jsonl log."""
    from phasekeeper.exports.schema import line_schema

    text = msgspec.json.encode(line_schema())
    click.echo(text if click.get_current_context().meta.get("json") else msgspec.json.format(text))


COMMANDS = [export, import_log, verify, schema]
