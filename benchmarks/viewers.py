"""One `serve --seats` process with 50 pages open on it, while a GM plays in another process."""

import asyncio
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

import httpx

from benchmarks.fights import NAME, ask
from benchmarks.figures import Figure
from benchmarks.gm import commands
from phasekeeper.session import Store

VIEWERS = 50
PATIENCE = 30
# The server closes a connection that is idle for five seconds. A browser would then ask again, but httpx does not.
LIMITS = httpx.Limits(keepalive_expiry=2)


def viewers(stores: dict[int, Path], rounds: int) -> Iterator[Figure]:
    size, plays = max(stores), max(2, rounds // 2)
    (one, least), (many, peak) = (asyncio.run(_served(stores[size], count, plays)) for count in (1, VIEWERS))
    name = f"Longest lag of the last of {VIEWERS} pages, {size:,} events"
    yield Figure(name, max(many), "one page", max(one), under=250)
    yield Figure("The same, median", median(many), "one page", median(one))
    if sys.platform == "linux":
        yield Figure(f"Peak memory of `serve`, {VIEWERS} pages", peak, "one page", least, "MB", under=150)


async def _served(path: Path, count: int, plays: int) -> tuple[list[float], float]:
    """Each entry's lag in milliseconds, and the server's peak memory in MB."""
    command = [sys.executable, "-m", "phasekeeper", "serve", NAME, "--seats", "--port", "0", "--json", "--db", path]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            reply = json.loads(server.stdout.readline())
            lags = await _lags(path, reply["url"], reply["seats"], count, plays)
            status = Path(f"/proc/{server.pid}/status").read_text() if sys.platform == "linux" else "VmHWM: 0"
            return lags, int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6
        finally:
            server.kill()


async def _lags(path: Path, url: str, seats: dict[str, str], count: int, plays: int) -> list[float]:
    """Every seat is taken, and the rest watch, each with one of the party's cards at hand."""
    watchers = ((url, who) for who in cycle(seats))
    pages = [*((link, "") for link in seats.values()), *islice(watchers, count)][:count]
    drawn: asyncio.Queue[float] = asyncio.Queue()
    chance, lags = Random(4), []

    async def everyone() -> float:
        async with asyncio.timeout(PATIENCE):
            return max([await drawn.get() for _ in pages])

    with Store(path) as store:
        session = store.open(NAME)
        first = max(1, session.history.fight.version - 39)
        async with httpx.AsyncClient(timeout=PATIENCE, trust_env=False, limits=LIMITS) as http:
            tasks = [asyncio.create_task(_page(http, link, who, first, drawn)) for link, who in pages]
            await everyone()
            for command in islice(commands(session, seed=5), plays):
                # The lag depends on where in its wait between polls the server is. The pause also keeps to its limits.
                await asyncio.sleep(chance.uniform(0.2, 0.25))
                ask(session, command)
                stored = perf_counter()
                lags.append((await everyone() - stored) * 1000)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
    return lags


async def _page(http: httpx.AsyncClient, link: str, follow: str, first: int, drawn: asyncio.Queue[float]) -> None:
    """As the page's script does, a seat asks for its menu after each event."""
    async with http.stream("GET", f"{link}events", params={"first": first, "follow": follow}) as response:
        async for line in response.raise_for_status().aiter_lines():
            if line.startswith("data: "):
                if not follow:
                    (await http.get(f"{link}menu")).raise_for_status()
                drawn.put_nowait(perf_counter())
