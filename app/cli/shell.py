"""What every subcommand shares: --db, --json, printing, and turning a refusal into an exit status."""

import errno
import io
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from typing import Any

import click
import msgspec

from phasekeeper.domain.rulebook import INPUT, Refusal
from phasekeeper.progress import Interrupted, Progress
from phasekeeper.projections.view import Json
from phasekeeper.session import Reply, Store
from phasekeeper.text import printable

PATIENCE = 0.5  # seconds before a progress bar appears
STEPS = 200
INTERRUPTED = 130  # the exit status after Ctrl+C


def _remember(context: click.Context, parameter: click.Parameter, value: object) -> None:
    if value:
        context.meta[str(parameter.name)] = value


db_option = click.option(
    "--db",
    metavar="PATH|URL",
    expose_value=False,
    callback=_remember,
    help="The store. Default: $PHASEKEEPER_DB, or a file in your data folder.",
)
json_option = click.option(
    "--json",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_remember,
    help="Print one JSON object a line.",
)


def _fight_names(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    try:
        with Store(context.meta.get("db"), read_only=True) as store:
            names = [printable(listing.name) for listing in store.catalogue.listings()]
    except Refusal:
        return []
    return [name for name in names if name.casefold().startswith(typed.casefold())]


def _fight_or_file(context: click.Context, parameter: click.Parameter, typed: str) -> list[Any]:
    from click.shell_completion import CompletionItem

    names = _fight_names(context, parameter, typed)
    return [*map(CompletionItem, names)] or [CompletionItem(typed, type="file")]


fight_argument = click.argument("fight", shell_complete=_fight_names)
source_argument = click.argument("source", metavar="FIGHT|FILE", shell_complete=_fight_or_file)


def open_store() -> Store:
    context = click.get_current_context()
    return context.with_resource(Store(context.meta.get("db"), create=False))


def names_a_file(source: str) -> bool:
    if os.path.isfile(source):  # noqa: PTH113 (Path's raises on a name that is too long)
        return True
    return source.casefold().endswith(".jsonl") and all(
        each.name.casefold() != source.casefold() for each in open_store().catalogue.listings()
    )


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


@contextmanager
def interruptible(label: str) -> Iterator[Progress]:
    """For work that has something to tell when it is cut short. Ctrl+C asks it to stop, and a second insists."""
    asked = False

    def ask(number: int, frame: object) -> None:
        nonlocal asked
        asked = True
        signal.signal(signal.SIGINT, signal.default_int_handler)

    def advance(done: int, total: int) -> None:
        if asked:
            raise Interrupted
        if done == 1 and threading.current_thread() is threading.main_thread():
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, ask))
        if bar:
            bar(done, total)

    with ExitStack() as stack:
        bar = stack.enter_context(progress_bar(label))
        yield advance


def say(reply: Reply) -> None:
    if click.get_current_context().meta.get("json"):
        click.echo(msgspec.json.encode(_encodable(reply.data)))
    else:
        click.echo("\n".join(map(printable, reply.lines)), err=not reply.ok)


def report(data: Json, lines: Sequence[str]) -> None:
    say(Reply({"ok": True} | data, lines))


def _encodable(data: Json) -> Json:
    # A refusal may quote an argument that is not valid Unicode.
    message = data.get("message")
    return data | {"message": "\n".join(map(printable, message.splitlines()))} if message else data


class Program(click.Group):
    """It imports its subcommands only as far as the one that is asked for."""

    MODULES = ("screens", "players", "fights", "forecast", "rosters", "library", "logs")

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module in self.MODULES:
            if cmd_name not in self.commands:
                for command in import_module(f"{__package__}.{module}").COMMANDS:
                    self.add_command(command)
        return self.commands.get(cmd_name)

    def list_commands(self, ctx: click.Context) -> list[str]:
        self.get_command(ctx, "")
        return super().list_commands(ctx)

    def main(self, *arguments: Any, **keywords: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                # A terminal says what it can show. A file or a pipe would get a code page without our arrows.
                stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
        try:
            return super().main(*arguments, **keywords)
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO):
                raise
            with suppress(OSError):
                click.echo(
                    f"The output cannot be written: {error.strerror}. Any play is stored all the same.", err=True
                )
            for descriptor in (1, 2):  # or Python would try again as it ends
                os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
            sys.exit(1)

    def invoke(self, ctx: click.Context) -> Any:
        wants_json = "--json" in ctx.args or ctx.meta.get("json")
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            say(Reply.refusing(refusal))
            ctx.exit(1)
        except click.UsageError as error:
            if not wants_json:
                raise
            ctx.meta["json"] = True
            say(Reply.refusing(Refusal(INPUT, error.format_message())))
            ctx.exit(2)
