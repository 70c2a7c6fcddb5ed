"""The routes, and the stream of server-sent events that keeps each page up to date."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.types import Receive, Scope, Send

from phasekeeper.domain.rulebook import Refusal
from phasekeeper.exports.templates import asset
from phasekeeper.projections.view import Json
from phasekeeper.seats.desk import Tap
from phasekeeper.web.guards import Allowance, Guard, Limits, Names
from phasekeeper.web.room import Room, View, Viewer

T = TypeVar("T")

POLL_SECONDS = 0.025
BEAT_SECONDS = 1.0  # a page that misses two says that it is out of touch

# A store's own complaint may name its path or its server, which are not the players' business.
NO_STORE = "The fight cannot be reached just now."
NO_SEAT = "This link is no longer good. Ask the GM for yours."


class Site:
    def __init__(self, room: Room, names: Names, limits: Limits) -> None:
        self._room = room
        self._limits = limits
        self._worker = ThreadPoolExecutor(1)  # the only thread that touches the room
        self._commands = Allowance(limits.commands)
        self.open: Counter[str] = Counter()  # streams, by the secret of their seat
        self._news = asyncio.Event()
        self._in_touch = True
        self._closing = False
        reading = [Route("/", self._page), Route("/events", self._events), Route("/why", self._why)]
        playing = [
            Route("/menu", self._menu),
            Route("/send", self._send, methods=["POST"]),
            Route("/withdraw", self._withdraw, methods=["POST"]),
        ]
        routes = [
            *reading,
            _file("/live.css", "text/css", asset("phasekeeper.exports", "look.css") + asset(__package__, "live.css")),
            _file("/live.js", "text/javascript", asset(__package__, "live.js")),
            *([Mount("/s/{secret}", routes=[*reading, *playing])] if room.desk else []),
        ]
        handlers: dict[Any, Any] = {Refusal: lambda request, error: PlainTextResponse(NO_STORE, 503)}
        self.app = Guard(Starlette(routes=routes, exception_handlers=handlers, lifespan=self._following), names, limits)

    def hang_up(self) -> None:
        """End every stream, which would otherwise keep the server from stopping."""
        self._closing = True
        self._announce()

    @asynccontextmanager
    async def _following(self, app: Starlette) -> AsyncIterator[None]:
        async def follow() -> None:
            while True:
                await self._refresh()
                await asyncio.sleep(POLL_SECONDS)

        task = asyncio.create_task(follow())
        task.add_done_callback(lambda _: self.hang_up())  # so that no page goes on as if it were live
        yield
        task.cancel()
        self._worker.shutdown()

    async def _run(self, work: Callable[..., T], *arguments: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._worker, work, *arguments)

    async def _refresh(self) -> None:
        try:
            changed, self._in_touch = await self._run(self._room.refresh), True
        except Refusal:
            changed, self._in_touch = True, False
        if changed:
            self._announce()

    def _announce(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    async def _viewer(self, request: Request) -> Viewer:
        await self._refresh()
        if not self._in_touch or self._closing:
            raise HTTPException(503, NO_STORE)
        viewer = Viewer(request.path_params.get("secret", ""), request.query_params.get("follow", ""))
        if not await self._run(self._room.admits, viewer):
            raise HTTPException(404, NO_SEAT)
        return viewer

    async def _page(self, request: Request) -> Response:
        return HTMLResponse(await self._run(self._room.page, await self._viewer(request)))

    async def _why(self, request: Request) -> Response:
        return JSONResponse(await self._run(self._room.why, await self._viewer(request), _number(request, "entry")))

    async def _menu(self, request: Request) -> Response:
        return JSONResponse(await self._run(self._room.menu, await self._viewer(request), dict(request.query_params)))

    async def _send(self, request: Request) -> Response:
        body = await self._posted(request)
        try:
            tap = msgspec.json.decode(body, type=Tap)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise HTTPException(400, "A tap has an `id`, the entry that it comes `after`, and a `command`.") from None
        outcome = await self._run(self._room.send, await self._viewer(request), tap)
        self._announce()
        return JSONResponse(msgspec.to_builtins(outcome))

    async def _withdraw(self, request: Request) -> Response:
        await self._posted(request)
        await self._run(self._room.withdraw, await self._viewer(request))
        return JSONResponse({})

    async def _posted(self, request: Request) -> bytes:
        # No other site can send JSON without first asking leave, which is never given.
        if request.headers.get("content-type", "").partition(";")[0] != "application/json":
            raise HTTPException(415, "Send application/json.")
        if not self._commands.take((await self._viewer(request)).secret):
            raise HTTPException(429, "That is too many commands. Wait a moment.", {"Retry-After": "1"})
        body, most = b"", self._limits.request_bytes
        try:
            async with asyncio.timeout(self._limits.seconds_to_send):
                async for chunk in request.stream():
                    if len(body := body + chunk) > most:
                        raise HTTPException(413, f"A request has at most {most} bytes.")
        except (TimeoutError, ClientDisconnect):
            raise HTTPException(408, "The request did not arrive in time. Send it again.") from None
        return body

    async def _events(self, request: Request) -> Response:
        viewer = await self._viewer(request)
        most = self._limits.pages_a_seat if viewer.secret else self._limits.watchers
        if self.open[viewer.secret] >= most:
            raise HTTPException(503, f"{most} pages are already open{' on this seat' if viewer.secret else ''}.")
        events = self._stream(viewer, _number(request, "first"), _number(request, "receipt"))
        return _Counted(events, self.open, viewer.secret)

    async def _stream(self, viewer: Viewer, first: int, receipt: int) -> AsyncIterator[bytes]:
        """The whole page, and then what changes. When it ends the page asks again, and is told why."""
        shown = View(0, "", {}, {})
        with suppress(Refusal):
            opening = {"receipt": await self._run(self._room.hash_of, receipt)}
            while self._in_touch and not self._closing:
                news = self._news
                if (view := await self._run(self._room.view, viewer, first)) is None:
                    return
                if view != shown:
                    yield b"data: " + msgspec.json.encode(opening | _changes(shown, view)) + b"\n\n"
                    shown, opening = view, {}
                else:
                    yield b":\n\n"
                with suppress(TimeoutError):
                    await asyncio.wait_for(news.wait(), BEAT_SECONDS)


class _Counted(StreamingResponse):
    """A stream of events, which is in the count from when it is made until it ends."""

    def __init__(self, events: AsyncIterator[bytes], count: Counter[str], key: str) -> None:
        super().__init__(events, media_type="text/event-stream")
        self._count, self._key = count, key
        count[key] += 1

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._count[self._key] -= 1


def _file(path: str, kind: str, text: str) -> Route:
    return Route(path, lambda request: Response(text, media_type=kind))


def _changes(old: View, new: View) -> Json:
    entries = {number: html for number, html in new.entries.items() if old.entries.get(number) != html}
    return {
        "version": new.version,
        "head": new.head,
        "parts": {id: html for id, html in new.parts.items() if old.parts.get(id) != html},
        "entries": entries | dict.fromkeys(sorted(old.entries.keys() - new.entries.keys()), ""),
    }


def _number(request: Request, name: str) -> int:
    given = request.query_params.get(name, "0")
    if not (given.isascii() and given.isdecimal() and len(given) < 10):
        raise HTTPException(400, f"`{name}` is the number of an entry.")
    return int(given)
