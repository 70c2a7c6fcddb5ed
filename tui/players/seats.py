"""The GM's screens for the seats: each one's link and QR code, and a command that waits for an answer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from phasekeeper.domain.plural import counted
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.seats.desk import Desk
from phasekeeper.store.seating import ApprovalSwitched, Asked, HandedOver
from phasekeeper.tui.draft import command_line, refusal_line
from phasekeeper.tui.paint import Line, Span, line
from phasekeeper.tui.panel import Ask, Panel, Pick
from phasekeeper.tui.players.sharing import Sharing
from phasekeeper.tui.widgets.menu import Item, Menu
from phasekeeper.tui.widgets.painted import Painted, Text
from phasekeeper.web.qr import qr_rows

WATCHING = ""  # in place of a seat
REQUEST_ROWS = 10  # few, so that the GM can see the board while he decides
COUNT_SECONDS = 0.5  # between looks at how many pages are open


class Code(Painted):
    DEFAULT_CSS = "Code { color: black; background: white; }"
    _rows: tuple[str, ...] = ()

    def show(self, link: str) -> None:
        self._rows = tuple(qr_rows(link))
        self.styles.width, self.styles.height = len(self._rows[0]), len(self._rows)
        self.repaint()

    def paint(self, width: int, height: int) -> list[Line]:
        return [line(row) for row in self._rows]


class SeatsPanel(Panel[None]):
    DEFAULT_CSS = """
    SeatsPanel Horizontal, SeatsPanel #side { height: 1fr; }
    SeatsPanel #about { height: 4; padding: 0 1; }
    SeatsPanel #link { height: auto; padding: 0 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "network"),
        Binding("a", "approving"),
        Binding("r", "revoke"),
        Binding("g", "give"),
        Binding("s", "stop"),
    ]
    KEYS = (("n", "network"), ("a", "approve first"), ("r", "revoke"), ("g", "give to"), ("s", "stop"))

    def __init__(self, sharing: Sharing) -> None:
        super().__init__("Seats")
        self.add_class("tall")
        self._sharing, self._desk = sharing, sharing.desk
        self._menu, self._code = Menu(), Code()
        self._about, self._link = Text(id="about", indent=0), Text(id="link", indent=0)

    def body(self) -> ComposeResult:
        yield Horizontal(Vertical(self._about, self._menu, id="side"), self._code)
        yield self._link

    def on_mount(self) -> None:
        self._draw()
        self.set_interval(COUNT_SECONDS, lambda: self._menu.retell(self._seats()))

    def on_menu_moved(self) -> None:
        if server := self._sharing.server:
            seat = self._menu.value
            link = server.link(self._desk.seating.secrets[seat]) if seat else server.url
            self._code.show(link)
            self._link.show([line(Span(link, "bold"))])

    def action_network(self) -> None:
        with self._changing():
            self._sharing.move_on()

    def action_approving(self) -> None:
        with self._changing():
            self._desk.seating.add(ApprovalSwitched(not self._desk.seating.approving))

    def action_revoke(self) -> None:
        if seat := self._menu.value:
            with self._changing():
                self._desk.seating.issue(seat)
                self.notify(f"{seat}'s old link no longer works. This is the new one.", markup=False)

    def action_give(self) -> None:
        """One player may run several of the party."""
        places = self._desk.places()
        party = [who for own in places.values() for who in own]

        def give(who: str | None) -> None:
            if who:
                with self._changing():
                    # Picking one whom the seat has been given hands him back to his own.
                    self._desk.seating.add(HandedOver(who, who if who in places[seat] else seat))

        if seat := self._menu.value:
            self.app.push_screen(Pick(f"Give to {seat}'s seat, or take back", [x for x in party if x != seat]), give)

    def action_stop(self) -> None:
        self._sharing.stop()
        self.dismiss(None)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        try:
            yield
            self._draw()
        except Refusal as refusal:
            self.notify(refusal.message, severity="error", markup=False)
        if self._sharing.server is None:
            self.dismiss(None)

    def _draw(self) -> None:
        server, approving = self._sharing.server, self._desk.seating.approving
        self._desk.secrets()
        if server and server.names.private:
            reach = [line(Span("Only this machine can open these.", "bold warn")), line("Press n to let phones in.")]
        else:
            reach = [line(Span("Anyone on this network can watch.", "bold good")), line("Only a seat's link can play.")]
        rule = "Each command waits for you." if approving else "Commands are played at once."
        self._about.show([*reach, line(rule)])
        self._menu.update(self._seats())
        self.on_menu_moved()

    def _seats(self) -> list[Item]:
        def pages(seat: str) -> Span:
            server = self._sharing.server
            count = server.pages_open(self._desk.seating.secrets.get(seat, seat)) if server else 0
            return Span(f"  {counted(count, 'page')} open" if count else "", "good")

        seats = [
            Item(line(Span(seat, "bold"), "".join(f", {who}" for who in own if who != seat), pages(seat)), seat)
            for seat, own in self._desk.places().items()
        ]
        none = [] if seats else [Item(line('Seats are for those with side = "party".'))]
        return [*seats, Item(line("Just watching", pages(WATCHING)), WATCHING), *none]


class RequestPanel(Panel[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,y", "grant"),
        Binding("n", "decline"),
        Binding("s", "seats"),
    ]

    def __init__(self, desk: Desk, request: Asked, show_seats: Callable[[], None]) -> None:
        super().__init__(f"{request.seat} asks")
        self._desk, self._request, self._show_seats = desk, request, show_seats
        self._fault = fault = desk.fault(request)
        self._lines = [command_line(request.command), *([refusal_line(fault)] if fault else [])]
        if (now := desk.session.history.fight.version) != request.after:
            self._lines.append(line(Span(f"It was sent after entry {request.after}. The log is now at {now}.", "warn")))
        self._text = Text(self._lines, id="question")
        yes = [("enter", "allow it" if fault else "play it")] if fault is None or fault.liftable else []
        self.keys.show([*yes, ("n", "say no"), ("s", "seats"), ("escape", "later")])

    def body(self) -> ComposeResult:
        yield self._text

    def on_mount(self) -> None:
        self.query_one("#frame").styles.height = REQUEST_ROWS

    def action_grant(self) -> None:
        if self._fault is None:
            self._answer(lambda: self._desk.grant(self._request))
        elif self._fault.liftable:
            ask = Ask(
                "Allow it", [refusal_line(self._fault), line("Your reason, for the log:")], default="the GM's call"
            )
            self.app.push_screen(ask, self._allow)

    def action_decline(self) -> None:
        self._answer(lambda: self._desk.decline(self._request))

    def action_seats(self) -> None:
        self.dismiss(None)
        self._show_seats()

    def _allow(self, reason: str | None) -> None:
        if reason:
            self._answer(lambda: self._desk.grant(self._request, reason))

    def _answer(self, answer: Callable[[], object]) -> None:
        try:
            answer()
        except Refusal as refusal:
            self._text.show([*self._lines, refusal_line(refusal)])
        else:
            self.dismiss(None)


def open_seats(app: App[Any], sharing: Sharing) -> None:
    """The oldest command that waits, or else the links, which starts the server."""

    def show_links() -> None:
        try:
            if sharing.server is None:
                sharing.start()
            app.push_screen(SeatsPanel(sharing))
        except Refusal as refusal:
            app.notify(refusal.message, severity="error", markup=False)

    desk = sharing.desk
    desk.session.history.refresh()
    desk.seating.refresh()
    if request := next(iter(desk.seating.requests.values()), None):
        app.push_screen(RequestPanel(desk, request, show_links))
    else:
        show_links()
