"""Subcommands that show a fight to the players. They open the store read-only."""

import socket
import sys
from importlib.util import find_spec

import click

from phasekeeper.cli.screens import require_terminal
from phasekeeper.cli.shell import db_option, fight_argument, json_option, report
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.session import Store
from phasekeeper.store.history import History


def _location() -> str | None:
    location: str | None = click.get_current_context().meta.get("db")
    return location


def _open(fight: str) -> History:
    return click.get_current_context().with_resource(Store(_location(), read_only=True)).open(fight).history


@click.command()
@fight_argument
@db_option
def watch(fight: str) -> None:
    """Follow a fight as the players may see it."""
    history = _open(fight)
    require_terminal()
    from phasekeeper.tui.players.watch import PlayersApp

    (app := PlayersApp(history)).run()
    sys.exit(app.return_code)


@click.command()
@fight_argument
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets in anyone on your network.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 takes any free one.")
@db_option
@json_option
def serve(fight: str, host: str, port: int) -> None:
    """Show the players' view in a browser."""
    name = _open(fight).name
    if find_spec("textual_serve") is None:
        raise BadInput("This needs the `serve` extra. In Phasekeeper's folder, run: pip install '.[serve]'")
    from phasekeeper.tui.players import server

    with _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        shown = socket.gethostname() if address in ("0.0.0.0", "::") else f"[{address}]" if ":" in address else address
        url, private = f"http://{shown}:{port}/", server.is_loopback(address)
        audience = "Only this machine can open it." if private else "Anyone who can reach this machine can watch."
        report({"fight": name, "url": url}, [f"The players' view of {name} is at {url}", f"{audience} Ctrl+C stops."])
        server.run(listener, name, _location())


def _listen(host: str, port: int) -> socket.socket:
    # To a socket, no host means every address: an unset shell variable must not open the fight to the network.
    if not host.strip():
        raise BadInput("--host needs an address, such as 127.0.0.1.")
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise BadInput(f"Cannot listen on {host} port {port}: {reason}. Try another --port or --host.") from None


COMMANDS = [watch, serve]
