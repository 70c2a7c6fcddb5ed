"""The whole board: the clock, the order of play, one combatant's card and the log."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.message import Message

from phasekeeper.projections.view import Board, Card
from phasekeeper.tui.paint import Line, Span, fit, line, pips_line, sum_line, width_of, wrapped
from phasekeeper.tui.widgets.keys import key_name
from phasekeeper.tui.widgets.log import LogPane, Teller
from phasekeeper.tui.widgets.order import OrderTable
from phasekeeper.tui.widgets.painted import Painted, Text

WHOLE_KEY = "ctrl+o"


class ClockBar(Painted):
    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[str, Board, str] | None = None

    def show(self, title: str, board: Board, corner: str) -> None:
        self._shown = title, board, corner
        self.repaint()

    def paint(self, width: int, height: int) -> Sequence[Line]:
        if self._shown is None:
            return []
        title, board, corner = self._shown
        strip = line(
            *(
                Span(f"[{tick.label}]", "bold accent")
                if tick.now
                else Span(f" {tick.label}", "" if tick.busy else "dim")
                for tick in board.strip
            )
        )
        strip = tuple(span._replace(text=f" {span.text}") if span.text[0] == "[" else span for span in strip)
        middle = line(Span(f" {board.clock} ", "bold"), *strip)
        if len(corner) + 2 > width - width_of(middle):
            middle = line(Span(f" {board.clock} ", "bold"))  # the strip only repeats it
        if len(corner) + 2 > width - width_of(middle):
            corner = corner.partition(" · ")[0]
        right = f" {corner} "
        room = width - width_of(middle) - len(right)
        name = fit(f" {title} ·", min(room, width_of(line(title)) + 3)) if room > 5 else ""
        left = line(Span(name, "dim"), *middle)
        return [(*left, Span(fit(right, max(0, width - width_of(left)), right=True), "dim"))]


def card_lines(card: Card) -> list[Line]:
    return [*map(pips_line, card.pips), *map(sum_line, card.sums), *(line(Span(text, "dim")) for text in card.lines)]


class CardPane(Text):
    """A status that is too long for the top border moves to the bottom one. The other border tells of hidden lines."""

    def __init__(self) -> None:
        super().__init__(id="card", classes="pane")
        self._card: Card | None = None

    def show_card(self, card: Card | None) -> None:
        self._card = card
        self.show(card_lines(card) if card else ())

    def paint(self, width: int, height: int) -> Sequence[Line]:
        name, status = (self._card.name, self._card.status) if self._card else ("", "")
        more = f"{key_name(WHOLE_KEY)} more" if len(wrapped(self.content, width)) > height else ""
        if cell_len(f"{name} · {status}") > width - 4:
            status, more = more, status
        self.entitle(" · ".join(filter(None, (name, status))), more)
        return super().paint(width, height)


class BoardView(Vertical):
    """The card follows whoever is acting, until another combatant is selected."""

    class EntryClicked(Message):
        def __init__(self, number: int) -> None:
            super().__init__()
            self.number = number

    def __init__(self, *, steady: bool = False) -> None:
        """`steady` is for a reader who does not play: the card that he chose and his place in the log both stay."""
        super().__init__()
        self._steady = steady
        self.clock = ClockBar()
        self.order = OrderTable()
        self.card = CardPane()
        self.story = LogPane()
        self._board: Board | None = None
        self._before: Board | None = None
        self._card_of: Callable[[str], Card | None] = lambda _: None
        self._picked: str | None = None

    def compose(self) -> ComposeResult:
        yield self.clock
        yield Horizontal(self.order, self.card, id="combatants")
        yield self.story

    @property
    def selected(self) -> str | None:
        rows = self._board.rows if self._board else ()
        names = [row.name for row in rows if row.name == self._picked]
        names += [row.name for row in rows if row.standing == "acting"]
        return names[0] if names else rows[0].name if rows else None

    def show(
        self,
        title: str,
        corner: str,
        board: Board,
        card_of: Callable[[str], Card | None],
        tell: Teller,
        last: int,
        *,
        before: Board | None = None,
    ) -> None:
        """Changes are marked against `before`, or else against the board last shown."""
        if self._board and _acting(board) != _acting(self._board) and not self._steady:
            self._picked = None
        self._before, self._board, self._card_of = before or self._board, board, card_of
        self.clock.show(title, board, corner)
        self.story.show(tell, last, stay=self._steady)
        self._show_selected()

    def select(self, who: str | None) -> None:
        self._picked = who
        self._show_selected()

    def select_next(self, step: int) -> None:
        if self._board and self.selected:
            names = [row.name for row in self._board.rows]
            self.select(names[(names.index(self.selected) + step) % len(names)])

    def in_full(self) -> tuple[str, list[Line]]:
        """A title and lines: all that the selected row, its card and the warnings may have had no room for."""
        board, who = self._board, self.selected
        if board is None or who is None:
            return "Nobody is here yet", []
        row, card = next(row for row in board.rows if row.name == who), self._card_of(who)
        gauges = " · ".join(f"{gauge.name.upper()} {gauge.now}/{gauge.full}" for gauge in row.gauges)
        tags = ", ".join((*row.tags, *(["hidden"] if row.hidden else [])))
        lines = [line(Span(text, look)) for text, look in ((gauges, "bold"), (tags, "warn")) if text]
        lines += card_lines(card) if card else ()
        lines += (line(Span(f"! {warning}", "bold warn")) for warning in board.warnings)
        return f"{who} · {card.status}" if card else who, lines

    def on_painted_clicked(self, message: Painted.Clicked) -> None:
        message.stop()
        if isinstance(message.target, int):
            self.post_message(self.EntryClicked(message.target))
        else:
            self.select(None if message.target == self._picked else str(message.target))

    def _show_selected(self) -> None:
        if self._board is None:
            return
        who = self.selected
        unfold = next((row.group for row in self._board.rows if row.name == self._picked), "")
        self.order.show(self._board, who, before=self._before, unfold=unfold)
        self.card.show_card(self._card_of(who) if who else None)


def _acting(board: Board) -> list[str]:
    return [row.name for row in board.rows if row.standing == "acting"]
