"""Subcommands that show a fight to the players. Only `serve --seats` may write to the store."""

import sys
from contextlib import suppress

import click

from phasekeeper.cli.screens import require_terminal
from phasekeeper.cli.shell import db_option, fight_argument, json_option, open_store, report
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.session import Session, Store
from phasekeeper.text import columns, instead, printable
from phasekeeper.web import require_extra
from phasekeeper.web.qr import qr_rows


def _open(fight: str) -> Session:
    context = click.get_current_context()
    return context.with_resource(Store(context.meta.get("db"), read_only=True)).open(fight)


@click.command()
@fight_argument
@db_option
def watch(fight: str) -> None:
    """Follow a fight as the players may see it."""
    history = _open(fight).history
    require_terminal()
    from phasekeeper.tui.players.watch import PlayersApp

    (app := PlayersApp(history)).run()
    sys.exit(app.return_code)


@click.command()
@fight_argument
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets in anyone on your network.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 takes any free one.")
@click.option("--name", "names", multiple=True, help="Another host name that it answers to, such as a proxy's.")
@click.option("--seats", is_flag=True, help="Give each of the party a link from which to play.")
@click.option("--revoke", metavar="SEAT", multiple=True, help="With --seats: replace this seat's link.")
@db_option
@json_option
def serve(fight: str, host: str, port: int, names: tuple[str, ...], seats: bool, revoke: tuple[str, ...]) -> None:
    """Show the players' view in a browser. With --seats, they can play from it."""
    session = _open(fight)
    require_extra()
    from phasekeeper.web.server import Server, listen

    if revoke and not seats:
        raise BadInput("--revoke goes with --seats.")
    with listen(host, port) as listener:
        session = open_store().open(fight) if seats else session
        secrets = _secrets(session, revoke) if seats else {}
        server = Server(session, listener, seats=seats, names=(host, *names))
        links = {seat: server.link(secret) for seat, secret in secrets.items()}
        who = "Only this machine can open it." if server.names.private else "Anyone who can reach it can watch."
        lines = [f"The players' view of {session.name} is at {server.url}", *columns([*map(list, links.items())])]
        data = {"fight": session.name, "url": server.url} | ({"seats": links} if seats else {})
        if sys.stdout.isatty() and not click.get_current_context().meta.get("json"):
            _show_codes(links)
        report(data, [*lines, f"{who} Ctrl+C stops."])
        with suppress(KeyboardInterrupt):
            server.run_here()


def _show_codes(links: dict[str, str]) -> None:
    """Colours 16 and 231 are black and white in any theme."""
    for seat, link in links.items():
        rows = (click.style(row, fg=16, bg=231) for row in qr_rows(link))
        click.echo("\n".join((printable(seat), *rows, "")))


def _secrets(session: Session, revoke: tuple[str, ...]) -> dict[str, str]:
    from phasekeeper.seats.desk import Desk

    desk = Desk(session)
    seats = {seat.casefold(): seat for seat in desk.secrets()}
    if not seats:
        raise BadInput('Nobody in this fight has a seat. Give the players\' characters `side = "party"`.')
    if unknown := [name for name in revoke if name.casefold() not in seats]:
        raise BadInput(f'There is no seat called "{unknown[0]}". {instead(unknown[0], seats.values())}')
    for name in revoke:
        desk.seating.issue(seats[name.casefold()])
    return desk.secrets()


COMMANDS = [watch, serve]
