"""Who may reach the server, and how much of it they may have."""

from collections import OrderedDict
from collections.abc import Collection
from ipaddress import ip_address
from time import monotonic

from msgspec import Struct
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
ASKERS_KEPT = 1000


class Rate(Struct, frozen=True):
    at_once: int
    a_second: float


class Limits(Struct, frozen=True):
    watchers: int = 100
    pages_a_seat: int = 4  # apart from the watchers', so that they cannot crowd a player out
    connections: int = 400
    request_bytes: int = 4096  # of a body, and of an address
    seconds_to_send: float = 5
    requests: Rate = Rate(300, 30)  # from one address
    commands: Rate = Rate(20, 2)  # from one seat


class Allowance:
    """A token bucket for each asker."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._left: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def take(self, asker: str) -> bool:
        now = monotonic()
        left, then = self._left.pop(asker, (self._rate.at_once, now))
        left = min(self._rate.at_once, left + (now - then) * self._rate.a_second)
        self._left[asker] = (left - (left >= 1), now)
        if len(self._left) > ASKERS_KEPT:
            self._left.popitem(last=False)
        return left >= 1


class Names(Struct, frozen=True):
    """What the server answers to. Any other name is another site's, pointed here to borrow the page."""

    private: bool  # it listens on loopback
    others: Collection[str] = ()

    def include(self, host: str) -> bool:
        """`host` is a Host header."""
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        name = name.casefold().removesuffix(".")
        try:
            return ip_address(name).is_loopback or not self.private
        except ValueError:
            return name == "localhost" or name in map(str.casefold, self.others)


class Guard:
    def __init__(self, app: ASGIApp, names: Names, limits: Limits) -> None:
        self._app = app
        self._names = names
        self._limits = limits
        self._requests = Allowance(limits.requests)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, with_headers)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._names.include(host):
            return PlainTextResponse("This fight is not served under that name. Use the address that the GM has.", 403)
        # A link from anywhere may open the page, but only the page itself may ask for more.
        is_link = headers.get("sec-fetch-dest") == "document" and scope["method"] == "GET"
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_link
        if is_foreign or (origin is not None and origin.partition("://")[2] != host):
            return PlainTextResponse("Open the fight's own page.", 403)
        if len(scope["path"]) + len(scope["query_string"]) > self._limits.request_bytes:
            return PlainTextResponse(f"An address has at most {self._limits.request_bytes} bytes.", 414)
        if not self._requests.take(scope["client"][0] if scope.get("client") else ""):
            return PlainTextResponse("That is too many requests. Wait a moment.", 429, {"Retry-After": "1"})
        return None
