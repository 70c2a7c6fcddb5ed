"""The players' view in a browser. textual-serve carries the screen; the page and the routes are our own."""

import html
import logging
import os
import shlex
import socket
import subprocess
import sys
from collections.abc import Awaitable, Callable
from importlib.resources import files
from ipaddress import ip_address

from aiohttp import web
from textual_serve.server import Server

from phasekeeper.text import printable
from phasekeeper.tui.players import FIGHT_VARIABLE

MOST_VIEWERS = 20  # each one is a process

POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; form-action 'none'"
)

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def viewer_command() -> str:
    # -P: a folder called phasekeeper in the current one must not be run in our place.
    words = [sys.executable, "-P", "-m", "phasekeeper.tui.players"]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def site(fight: str, *, private: bool) -> web.Application:
    """`private`: it answers only to this machine's own names, so that no web page can borrow it by DNS."""
    relay = Server(viewer_command())
    viewers: dict[int, web.Request] = {}
    assets = files(__package__)
    page = assets.joinpath("page.html").read_text(encoding="utf-8").replace("{fight}", html.escape(printable(fight)))

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        origin = request.headers.get("Origin")
        if private and not is_loopback(request.url.host or ""):
            raise web.HTTPForbidden(text="This fight is served to its own machine only.")
        if origin is not None and origin.partition("://")[2] != request.host:
            raise web.HTTPForbidden(text="Open the fight's own page to watch it.")
        return await handler(request)

    async def index(request: web.Request) -> web.Response:
        return web.Response(text=page, content_type="text/html", headers={"Content-Security-Policy": POLICY})

    async def script(request: web.Request) -> web.Response:
        return web.Response(text=assets.joinpath("page.js").read_text(encoding="utf-8"), content_type="text/javascript")

    async def screen(request: web.Request) -> web.StreamResponse:
        if len(viewers) >= MOST_VIEWERS:
            raise web.HTTPServiceUnavailable(text=f"{MOST_VIEWERS} people are already watching.")
        viewers[id(request)] = request
        try:
            return await relay.handle_websocket(request)
        finally:
            del viewers[id(request)]

    async def hang_up(application: web.Application) -> None:
        """A viewer's process ends when its connection does."""
        for request in viewers.values():
            if request.transport:
                request.transport.close()

    application = web.Application(middlewares=[guard])
    application.add_routes(
        [
            web.get("/", index),
            web.get("/page.js", script),
            web.get("/ws", screen),
            web.static("/static", relay.statics_path),
        ]
    )
    application.on_shutdown.append(hang_up)
    return application


def run(listener: socket.socket, fight: str, location: str | None) -> None:
    """Until interrupted. A location may hold a password, so it reaches the viewers in their environment."""
    os.environ[FIGHT_VARIABLE] = fight
    if location:
        os.environ["PHASEKEEPER_DB"] = location
    logging.getLogger("asyncio").setLevel(logging.ERROR)  # it warns of a viewer that ends just after the server
    private = is_loopback(listener.getsockname()[0])
    web.run_app(site(fight, private=private), sock=listener, print=None, access_log=None, shutdown_timeout=5)
