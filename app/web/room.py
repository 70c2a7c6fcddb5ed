"""All that the server sends of a fight, as HTML. It draws only on the players' chronicle and on seats."""

from functools import lru_cache, partial

from msgspec import Struct

from phasekeeper.domain.entries import Amended
from phasekeeper.exports.templates import shown, templates
from phasekeeper.projections.explanation import referred_to
from phasekeeper.projections.narration import Told
from phasekeeper.projections.players.chronicle import Chronicle
from phasekeeper.projections.players.known import as_known
from phasekeeper.projections.view import Json
from phasekeeper.seats.desk import Desk, Outcome, Tap
from phasekeeper.seats.games import KITS, menu_for
from phasekeeper.seats.menu import Choices
from phasekeeper.session import Session
from phasekeeper.store.forks import fork_notice

PAGE = 40  # entries that a page begins with, and that Earlier adds
MOST_ENTRIES = 1000  # on one page
VIEWS_KEPT = 200

Parts = dict[str, str]  # HTML, by the id of the element that holds it


class Viewer(Struct, frozen=True):
    secret: str = ""  # of his seat
    follows: str = ""  # whose card a watcher keeps at hand


class View(Struct, frozen=True):
    """The whole of one viewer's page."""

    version: int
    head: str
    parts: Parts
    entries: dict[int, str]


class Room:
    """Use it from one thread at a time. A `Refusal` from it is the store's, in words that are not for players."""

    def __init__(self, session: Session, *, seats: bool) -> None:
        self.history = session.history
        self.desk = Desk(session) if seats else None
        self._templates = templates(__package__)
        self._macros = self._templates.get_template("live_parts.html").module
        self._entry = lru_cache(MOST_ENTRIES)(partial(self._html, "entry"))
        self._told: dict[int, Told | None] = {}
        self._fork = fork_notice(self.history)
        self._cast: object = None
        self._drawn = (self.history.fight.version, -1)  # the versions of the fight and of its seating
        self.refresh()

    def refresh(self) -> bool:
        """Take in what has been stored, and say whether any page may have changed."""
        self.history.refresh()
        if self.desk:
            self.desk.seating.refresh()
        now = (self.history.fight.version, self.desk.seating.version if self.desk else 0)
        if now == self._drawn:
            return False
        self._forget_since(self._drawn[0])
        self._chronicle = Chronicle(self.history, self.history.fight)
        self._board = self._chronicle.board(self.history.fight.state)
        self._known = as_known(self._chronicle.sight)
        self._common = self._shared_parts()
        self._views: dict[tuple[Viewer, int], View] = {}
        self._drawn = now
        return True

    def admits(self, viewer: Viewer) -> bool:
        return not viewer.secret or bool(self._seat_of(viewer))

    def page(self, viewer: Viewer) -> str:
        first = max(1, self._drawn[0] - PAGE + 1)
        values = {"fight": self.history.name, "first": first, "page": PAGE, "seat": self._seat_of(viewer)}
        template = self._templates.get_template("live.html")
        return shown(template.render(values, fork=self._fork, view=self._view(viewer, first)))

    def view(self, viewer: Viewer, first: int) -> View | None:
        """With the entries from `first` on. None once his link is revoked."""
        return self._view(viewer, first) if self.admits(viewer) else None

    def hash_of(self, number: int) -> str:
        return self.history.record(number).hash if 0 < number <= self._drawn[0] else ""

    def why(self, viewer: Viewer, number: int) -> Json:
        found = self._chronicle.explain(number) if 0 < number <= self._drawn[0] else None
        quoted = self._tell(found.about) if found and found.about else None
        return {"html": self._html("why", number, found, quoted, bool(viewer.secret))}

    def menu(self, viewer: Viewer, choices: Choices) -> Json:
        assert self.desk
        seat = self.desk.seat(self._seat_of(viewer))
        own, wanted = seat.combatants, (choices.get("who"), seat.state.acting, *seat.combatants)
        who = next((each for each in wanted if each in own), None)
        menu = menu_for(seat, who, choices) if who else None
        at = dict(menu.at) if menu else {}
        # Once he has begun on a command, it stays that combatant's.
        at |= {"who": who} if who and (at or "who" in choices) else {}
        return {"html": self._html("menu", menu, who, own), "at": at, "who": who, "after": self.history.fight.version}

    def send(self, viewer: Viewer, tap: Tap) -> Outcome:
        assert self.desk
        try:
            return self.desk.send(self._seat_of(viewer), tap)
        finally:
            self.refresh()

    def withdraw(self, viewer: Viewer) -> None:
        assert self.desk
        self.desk.withdraw(self._seat_of(viewer))

    def _seat_of(self, viewer: Viewer) -> str:
        return (self.desk.seating.seat_with(viewer.secret) or "") if self.desk else ""

    def _view(self, viewer: Viewer, first: int) -> View:
        last = self._drawn[0]
        first = max(1, first, last - MOST_ENTRIES + 1)
        if (viewer, first) not in self._views:
            if len(self._views) > VIEWS_KEPT:
                self._views.clear()
            entries = {n: self._entry(told) for n in range(first, last + 1) if (told := self._tell(n))}
            self._views[viewer, first] = View(last, self.history.head, self._common | self._own_parts(viewer), entries)
        return self._views[viewer, first]

    def _html(self, macro: str, *arguments: object) -> str:
        return shown(getattr(self._macros, macro)(*arguments)).strip()

    def _tell(self, number: int) -> Told | None:
        if number not in self._told:
            self._told[number] = self._chronicle.told(self.history.entry(number))
        return self._told[number]

    def _forget_since(self, version: int) -> None:
        """Plain play leaves earlier entries as they were told, unless it changes who is a secret."""
        state = self.history.fight.state
        cast = [(who, each.sheet.hidden, each.sheet.side, each.sheet.group) for who, each in state.combatants.items()]
        if (cast, state.left_unseen) != self._cast or len(self._told) > 2 * MOST_ENTRIES:
            self._cast, self._told = (cast, state.left_unseen), {}
        for entry in map(self.history.entry, range(version + 1, self.history.fight.version + 1)):
            about = referred_to(entry)
            if isinstance(entry, Amended) or (about and isinstance(self.history.entry(about), Amended)):
                self._told = {}
            self._told.pop(about or 0, None)

    def _shared_parts(self) -> Parts:
        history, board, fight = self.history, self._board, self.history.fight
        self._cards = {row.name: self._chronicle.card(fight.state, row.name) for row in board.rows if row.gauges}
        recent = filter(None, map(self._tell, range(fight.version, max(0, fight.version - PAGE), -1)))
        return {
            "clock": self._html("clock", board, self._fork),
            "latest": self._html("latest", next((told for told in recent if not told.routine), None)),
            "order": self._html("order", board, self._cards),
            "warning": self._html("warning", history.failure.notice if history.failure else ""),
        }

    def _own_parts(self, viewer: Viewer) -> Parts:
        name, board, state = self._seat_of(viewer), self._board, self.history.fight.state
        own = self.desk.places().get(name, []) if self.desk and name else [viewer.follows]
        rows = [row for row in board.rows if row.name in own and row.gauges]
        kit, known = KITS[state.rules], self._known
        when = {row.name: kit.when(known, board, row.name) for row in rows}
        is_due = any(kit.is_due(known, row.name) for row in rows)
        acting = next((row.name for row in board.rows if row.standing == "acting"), None)
        parts = {
            "turn": self._html("turn", acting, when, is_due, state.started),
            "mine": self._html("mine", rows, board.columns),
            "card": self._html("cards", [self._cards[row.name] for row in rows]),
        }
        if self.desk and name:
            seating = self.desk.seating
            declined = seating.declined.get(name)
            is_news = declined and not self.desk.has_moved_on(self._chronicle, declined.after)
            parts["request"] = self._html("request", seating.requests.get(name), declined if is_news else None)
        return parts
