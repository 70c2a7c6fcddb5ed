"""Listening on an address, and the links that lead to it."""

import socket
from collections.abc import Collection
from ipaddress import ip_address
from threading import Thread

import ifaddr
import uvicorn

from phasekeeper.domain.rulebook import BadInput
from phasekeeper.session import Session
from phasekeeper.web.guards import Limits, Names
from phasekeeper.web.room import Room
from phasekeeper.web.site import Site

LOOPBACK = "127.0.0.1"
LIMITS = Limits()


def listen(host: str, port: int) -> socket.socket:
    # To a socket, no host means every address: an unset shell variable must not open the fight to the network.
    if not host.strip():
        raise BadInput("--host needs an address, such as 127.0.0.1.")
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise BadInput(f"Cannot listen on {host} port {port}: {reason}. Try another --port or --host.") from None
    # asyncio does this only for sockets of its own making. Without it, each reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def network_addresses() -> list[str]:
    """This machine's, the likeliest to be a home network's first."""
    own = (ip_address(each.ip) for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str))
    usable = (str(each) for each in own if not (each.is_loopback or each.is_link_local))
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), not each.startswith("10."), each))


def url_of(address: str, port: int) -> str:
    """A phone seldom knows a machine by its name, so 0.0.0.0 is given as the likeliest address."""
    if ip_address(address).is_unspecified:
        address = next(iter(network_addresses()), LOOPBACK) if "." in address else socket.gethostname()
    return f"http://{f'[{address}]' if ':' in address else address}:{port}/"


def names_of(address: str, others: Collection[str]) -> Names:
    if ip_address(address).is_loopback:
        return Names(private=True, others=others)
    name = socket.gethostname()
    own = (name.partition(".")[0] + ending for ending in ("", ".local", ".lan", ".home.arpa"))
    return Names(private=False, others=(*others, name, *own))


class Server(uvicorn.Server):
    """It takes the session for its own: nothing else may use that."""

    def __init__(
        self,
        session: Session,
        listener: socket.socket,
        *,
        seats: bool,
        names: Collection[str] = (),
        limits: Limits = LIMITS,
    ) -> None:
        self.address, self.port = listener.getsockname()[:2]
        self.url = url_of(self.address, self.port)
        self.names = names_of(self.address, names)
        self._listener = listener
        self._site = Site(Room(session, seats=seats), self.names, limits)
        self._thread = Thread(target=self.run_here, daemon=True)
        config = uvicorn.Config(
            self._site.app,
            http="h11",
            ws="none",
            lifespan="on",
            log_config=None,
            log_level="error",
            access_log=False,  # a seat's address is its secret
            proxy_headers=False,
            server_header=False,
            date_header=False,
            limit_concurrency=limits.connections,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    def link(self, secret: str) -> str:
        return f"{self.url}s/{secret}/"

    def pages_open(self, secret: str) -> int:
        """On a seat or, with no secret, just watching."""
        return self._site.open[secret]

    def run_here(self) -> None:
        """Until it is interrupted."""
        self.run([self._listener])

    def start(self) -> None:
        """In a thread of its own."""
        self._thread.start()

    def stop(self) -> None:
        self.should_exit = True
        self._thread.join()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._site.hang_up()
        await super().shutdown(sockets)
