"""A fight that is being served on loopback, and clients that act as its page does."""

import json
import re
from contextlib import contextmanager
from itertools import count, islice
from time import monotonic

import httpx

from phasekeeper.seats.desk import Desk, Tap
from phasekeeper.web.guards import Limits, Rate
from phasekeeper.web.server import Server, listen

UNHURRIED = Limits(requests=Rate(10**6, 1), commands=Rate(10**6, 1))
PATIENCE = 60  # seconds, for a busy machine

_TAPS = count(1)


class Seated:
    """A seat with no server between it and the desk."""

    def __init__(self, desk, name):
        self._desk, self._name = desk, name
        self._history = desk.session.history

    def tap(self, command, **more):
        return Tap(f"tap-{next(_TAPS)}", self._history.fight.version, command, **more)

    def send(self, command, **more):
        return self._desk.send(self._name, self.tap(command, **more))

    def play(self, *commands):
        for command in commands:
            outcome = self.send(command)
            assert outcome.status == "played", f"{command}: {outcome}"

    def refusal(self, command, **more):
        """It must be refused, and leave nothing behind."""
        before = (self._history.fight.version, self._desk.seating.version)
        outcome = self.send(command, **more)
        assert outcome.status == "refused", f"{command}: {outcome}"
        assert (self._history.fight.version, self._desk.seating.version) == before
        return outcome


class Table:
    """The GM plays on `fight`, and the server has a session of its own."""

    def __init__(self, fight, *, seats=True, limits=UNHURRIED):
        self.fight = fight
        self.desk = Desk(fight.session)
        self._options = {"seats": seats, "limits": limits}
        self._port = 0
        self.server = None

    def start(self):
        session = self.fight.store.open(self.fight.session.name)
        self.server = Server(session, listen("127.0.0.1", self._port), **self._options)
        self._port = self.server.port
        self.server.start()

    def stop(self):
        self.server.stop()

    def link(self, seat=None):
        return self.server.link(self.desk.secrets()[seat]) if seat else self.server.url

    def client(self, seat=None):
        return Client(self, self.link(seat))

    @property
    def version(self):
        self.fight.history.refresh()
        return self.fight.history.fight.version


@contextmanager
def serving(fight, **options):
    table = Table(fight, **options)
    table.start()
    try:
        yield table
    finally:
        table.stop()


class Client:
    def __init__(self, table, link):
        self._table = table
        self.received = []  # the head and the body of each response, and each event
        hooks = {"response": [self._keep]}
        self.http = httpx.Client(base_url=link, timeout=PATIENCE, trust_env=False, verify=False, event_hooks=hooks)

    def _keep(self, response):
        self.received.append(repr((response.status_code, response.headers.raw)).encode())
        if "event-stream" not in response.headers.get("content-type", ""):
            self.received.append(response.read())

    def _event(self, line):
        self.received.append(line.encode())
        return json.loads(line.removeprefix("data: "))

    def tap(self, command, **more):
        return {"id": f"tap-{next(_TAPS)}", "after": self._table.version, "command": command} | more

    def send(self, command, **more):
        return self.http.post("send", json=self.tap(command, **more)).json()

    def menu(self, **choices):
        return self.http.get("menu", params=choices).json()

    @contextmanager
    def events(self, **query):
        """Each item is one event, with the heartbeats left out."""
        with self.http.stream("GET", "events", params=query) as response:
            response.raise_for_status()
            lines = response.iter_lines()  # held here, since the stream closes when they are dropped
            yield (self._event(line) for line in _within_patience(lines) if line.startswith("data: "))


def _within_patience(lines):
    """Heartbeats would keep a test waiting for ever."""
    deadline = monotonic() + PATIENCE
    for line in lines:
        assert monotonic() < deadline, "the stream went on"
        yield line


def crawl(menu, *, depth, most):
    """Follow the buttons breadth first. `menu` takes choices, and each one's HTML is yielded."""
    queue, seen = [({}, 0)], [{}]
    for choices, steps in islice(queue, most):
        yield (html := menu(**choices)["html"])
        for onward in map(json.loads, re.findall("data-go='(.*?)'", html) if steps < depth else ()):
            if onward not in seen:
                seen.append(onward)
                queue.append((onward, steps + 1))
