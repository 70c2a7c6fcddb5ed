"""Subcommands that create, play and list fights without the TUI."""

import sys
from collections.abc import Iterable, Iterator
from io import BufferedIOBase, StringIO
from pathlib import Path
from typing import cast

import click
from msgspec.structs import replace

from phasekeeper.cli.shell import (
    INTERRUPTED,
    db_option,
    fight_argument,
    interruptible,
    json_option,
    open_store,
    report,
    say,
)
from phasekeeper.domain.games import RULESETS
from phasekeeper.domain.plural import counted
from phasekeeper.projections.games import view_of
from phasekeeper.projections.narration import told
from phasekeeper.rosters.decoding import arrivals
from phasekeeper.rosters.files import GameUntold
from phasekeeper.rosters.party import RESTS, Resting
from phasekeeper.rosters.summary import listed
from phasekeeper.session import Reply, Session
from phasekeeper.text import columns, numbered, printable

NOTES_SHOWN = 3  # of each combatant's, when a fight is created

_ROSTER = click.Path(path_type=Path, readable=False)


def announce(session: Session, remarks: Iterable[str] = ()) -> None:
    history = session.history
    reply = session.reply_to(history.entry(history.fight.version))
    lines = [f"{session.name}: {reply.data['story']}", *remarks]
    say(session.warned(Reply(reply.data | {"fight": session.name, "head": history.head}, lines).noting(session.notes)))


def _first_notes(session: Session) -> Iterator[str]:
    notes = {each.sheet.group or each.name: each.sheet.notes for each in session.state.combatants.values()}
    for name, texts in notes.items():
        yield from (f"{name}: {text}" for text in texts[:NOTES_SHOWN])
        if more := len(texts[NOTES_SHOWN:]):
            yield f"{name}: `phasekeeper check` on the file shows {more} more."


@click.command()
@click.argument("fight")
@click.argument("rosters", nargs=-1, type=_ROSTER)
@click.option("--rules", type=click.Choice(list(RULESETS), case_sensitive=False), help="Unless the files tell.")
@click.option("--heroic", is_flag=True, help="A Heroic campaign, not a superheroic one.")
@click.option("--option", "options", multiple=True, metavar="NAME", help="Turn a campaign option on.")
@click.option("--seed", type=int, help="Fix the dice that the engine rolls.")
@click.option(
    "--party", multiple=True, type=_ROSTER, metavar="ROSTER", help="A roster that is all on the party's side."
)
@click.option("--carry", metavar="FIGHT", help="Bring that fight's party along, with its wounds.")
@click.option("--rest", type=click.Choice(list(RESTS)), help="The rest that the carried party has had. Default: none.")
@db_option
@json_option
def new(
    fight: str,
    rosters: tuple[Path, ...],
    rules: str | None,
    heroic: bool,
    options: tuple[str, ...],
    seed: int | None,
    party: tuple[Path, ...],
    carry: str | None,
    rest: Resting | None,
) -> None:
    """Create a fight from rosters."""
    options = (*(["heroic"] if heroic else []), *options)
    if rest and carry is None:
        raise click.UsageError("--rest is for the party that --carry FIGHT brings along.")
    try:
        session = open_store().create(
            fight, rules, rosters, options=options, seed=seed, party=party, carry_from=carry, rest=rest or "none"
        )
    except GameUntold as error:
        raise click.UsageError(error.message) from error
    announce(session, _first_notes(session))


@click.command()
@fight_argument
@click.argument("commands", nargs=-1)
@click.option("--keep-going", is_flag=True, help="Go on after a refusal.")
@db_option
@json_option
def do(fight: str, commands: Iterable[str], keep_going: bool) -> None:
    """Play without opening a screen. Give COMMANDS as arguments, or one a line on standard input."""
    session, refused = open_store().open(fight), False
    for number, command in enumerate(commands or _script(), 1):
        if command.strip() and not command.lstrip().startswith("#"):
            with interruptible("Playing") as progress:
                reply = session.send(command.strip(), progress=progress)
            reply = _with_warnings(reply, session) if reply.entry else reply
            say(reply if reply.ok or commands else _at_line(reply, number))
            if reply.data.get("interrupted"):
                sys.exit(INTERRUPTED)
            refused |= not reply.ok
            if refused and not keep_going:
                break
    sys.exit(int(refused))


def _script() -> Iterator[str]:
    noted = False
    for text, notes in arrivals(cast("BufferedIOBase", sys.stdin.buffer)) if sys.stdin else ():
        if notes and not noted:
            click.echo("\n".join(notes), err=True)
            noted = True
        yield from (line.removesuffix("\n") for line in StringIO(text))


def _with_warnings(reply: Reply, session: Session) -> Reply:
    """What is about to run out, which the live screen shows under its input line."""
    if not (warnings := view_of(session.state).warnings(session.state)):
        return reply
    lines = [*reply.lines, *(f"! {warning}" for warning in warnings)]
    return replace(reply, data=reply.data | {"warnings": warnings}, lines=lines)


def _at_line(refused: Reply, number: int) -> Reply:
    first, *rest = refused.lines
    return replace(refused, data=refused.data | {"line": number}, lines=[f"Line {number}: {first}", *rest])


@click.command("list")
@click.argument("words", nargs=-1)
@click.option("--all", "archived", is_flag=True, help="Archived fights too.")
@db_option
@json_option
def list_fights(words: tuple[str, ...], archived: bool) -> None:
    """List the fights, the most recently played first. WORDS are sought in their names and their combatants'."""
    fights = (store := open_store()).fights(" ".join(words), archived=archived)
    if store.catalogue.database.absent:
        click.echo(printable(store.catalogue.database.absence().message), err=True)
    elif words and not fights:
        click.echo("No fight fits those words." + ("" if archived else " `--all` searches the archive too."), err=True)
    rows = [
        [
            each.name,
            each.rules,
            counted(each.entries, "entry", "entries"),
            f"{each.played.astimezone():%Y-%m-%d %H:%M}" if each.played else "damaged",
            listed(each.archived and "archived", each.failure and "fails verification"),
        ]
        for each in fights
    ]
    for each, line in zip(fights, columns(rows), strict=True):
        report(
            {
                "name": each.name,
                "rules": each.rules,
                "entries": each.entries,
                "played": each.played,
                "head": each.head,
                "archived": each.archived,
            }
            | ({"warning": each.failure.notice} if each.failure else {}),
            [line],
        )


@click.command()
@fight_argument
@db_option
@json_option
def log(fight: str) -> None:
    """Tell a fight, entry by entry."""
    history = open_store().open(fight).history
    warning = {"warning": history.warning} if history.warning else {}
    for entry in history.entries():
        story = told(entry, history, history.fight)
        report(
            {
                "entry": entry.number,
                "time": entry.time,
                "story": story.text,
                "status": story.status,
                "disputed": story.disputed,
                "sender": story.sender,
            }
            | warning,
            [
                *(warning.values() if entry.number in (1, history.fight.version) else ()),
                *numbered(entry.number, "".join(f"[{mark}] " for mark in story.marks) + story.text, 4),
            ],
        )


@click.command()
@fight_argument
@click.argument("new_fight", metavar="NEW")
@click.option("--at", "entry", type=int, required=True, metavar="ENTRY", help="The last entry to keep.")
@db_option
@json_option
def fork(fight: str, new_fight: str, entry: int) -> None:
    """Continue a fight from one of its entries, as a new fight."""
    announce(open_store().fork(fight, new_fight, entry))


@click.command()
@fight_argument
@click.argument("new_name", metavar="NEW")
@db_option
@json_option
def rename(fight: str, new_name: str) -> None:
    """Give a fight another name. Its log and its hashes stay as they are."""
    name = open_store().catalogue.rename(fight, new_name).name
    report({"fight": name}, [f"{fight} is now called {name}."])


@click.command()
@fight_argument
@click.option("--undo", is_flag=True, help="Bring it back to the list.")
@db_option
@json_option
def archive(fight: str, undo: bool) -> None:
    """Leave a fight out of the list. Nothing is deleted, and it still opens by its name."""
    name = open_store().catalogue.archive(fight, undo=undo).name
    done = "is back in the list." if undo else "is archived. `list --all` shows it, and `archive --undo` restores it."
    report({"fight": name, "archived": not undo}, [f"{name} {done}"])


COMMANDS = [new, do, list_fights, log, fork, rename, archive]
