"""The live screen's part in the players' seats. The server is imported late, to keep the first frame quick."""

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from phasekeeper.domain.rulebook import BadInput
from phasekeeper.session import Session
from phasekeeper.store.history import History
from phasekeeper.store.seating import Seating
from phasekeeper.web import require_extra

if TYPE_CHECKING:
    from phasekeeper.seats.desk import Desk
    from phasekeeper.web.server import Server

PORTS = range(8000, 8020)  # the first that is free, so that links mostly outlast a restart


class Sharing:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.seating = Seating(session.history.stream)
        self.server: Server | None = None

    @cached_property
    def desk(self) -> "Desk":
        from phasekeeper.seats.desk import Desk

        return Desk(self._session)

    def notices(self) -> list[str]:
        """They may come from the seats of `serve --seats`, too."""
        return [
            f"{seat} asks to play `{each.command.removeprefix(f'{seat}: ')}`. Ctrl+B answers."
            for seat, each in self.seating.requests.items()
        ]

    def start(self, host: str = "") -> None:
        """On loopback, unless the GM has chosen a host."""
        require_extra()
        from phasekeeper.web.server import LOOPBACK, Server, listen

        self.desk.secrets()
        self.stop()
        history, host = self._session.history, host or LOOPBACK
        for port in PORTS:
            with suppress(BadInput):
                listener = listen(host, port)
                break
        else:
            raise BadInput(f"Cannot listen on {host}, on any port from {PORTS[0]} to {PORTS[-1]}.")
        self.server = Server(Session(History(history.name, history.stream, history.failure)), listener, seats=True)
        self.server.start()

    def move_on(self) -> None:
        """To this machine's next address on a network or, after the last, back to loopback."""
        from phasekeeper.web.server import LOOPBACK, network_addresses

        if not (addresses := network_addresses()):
            raise BadInput("This machine is on no network. Join the players' Wi-Fi, and try again.")
        hosts, now = [LOOPBACK, *addresses], self.server.address if self.server else LOOPBACK
        self.start(hosts[(hosts.index(now) + 1) % len(hosts)] if now in hosts else LOOPBACK)

    def stop(self) -> None:
        if self.server:
            self.server.stop()
        self.server = None
