"""What a seat is offered. A button either sends a command or leads to another menu, so a page needs no rule."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, Literal

from msgspec import Struct

from phasekeeper.domain.rulebook import Refusal
from phasekeeper.domain.terms import Sum
from phasekeeper.language.preview import Trial
from phasekeeper.language.verb import S
from phasekeeper.language.words import quote
from phasekeeper.projections.view import Board, Pips, Row
from phasekeeper.seats.seat import Grammar, Seat

Choices = Mapping[str, str]  # what has been chosen so far, with the name of the `menu` that is open


class Button(Struct, frozen=True):
    label: str
    note: str = ""
    send: str = ""
    go: Choices | None = None
    barred: Refusal | None = None  # it can still be tapped, to ask for the GM's permission
    chosen: bool = False
    main: bool = False


class Field(Struct, frozen=True):
    label: str
    word: str  # what goes before its value in the command, or its key among the choices
    kind: Literal["number", "words", "text"] = "number"  # only text is put in quotes
    value: str = ""


class Group(Struct, frozen=True):
    """With `fields`, it is a form, and their values go with its one button."""

    title: str
    buttons: Sequence[Button] = ()
    look: Literal["tiles", "list", "chips", "pad", "scale", "figures"] = "tiles"
    text: str = ""
    fields: Sequence[Field] = ()
    folded: bool = False


class Menu(Struct, frozen=True):
    title: str
    groups: Sequence[Group] = ()
    at: Choices = {}  # what gives this menu again
    back: Choices | None = None
    text: str = ""
    sums: Sequence[Sum] = ()
    pips: Sequence[Pips] = ()
    barred: Refusal | None = None


class Player(Generic[S]):
    """One of a seat's combatants, part of the way to a command. `words` are a command without his name."""

    def __init__(self, seat: Seat, who: str, choices: Choices) -> None:
        self.seat = seat
        self.who = who
        self.choices = choices
        self.state: S = seat.state  # type: ignore[assignment]

    def __getitem__(self, key: str) -> str:
        return self.choices.get(key, "")

    def having(self, **changes: str) -> Choices:
        return {key: value for key, value in {**self.choices, **changes}.items() if value}

    def command(self, words: str) -> str:
        return f"{quote(self.who)}: {words}"

    def trial(self, words: str) -> Trial:
        return self.seat.trial(self.command(words))

    def fault(self, words: str, besides: Iterable[Refusal] = ()) -> Refusal | None:
        known = {each.rule for each in besides}
        return next((each for each in self.trial(words).breaches if each.rule not in known), None)

    def offers(self, words: str) -> list[str]:
        return self.seat.offers(self.command(words))

    def sending(self, label: str, words: str, note: str = "", *, main: bool = False) -> Button:
        return Button(label, note, send=self.command(words), barred=self.fault(words), main=main)

    def targets(self, go: Callable[[str], Choices], *, foes: bool | None = None) -> list[Button]:
        """The foes who are still up, then everyone else. `foes` keeps only the one lot or the other."""

        def is_foe(row: Row) -> bool:
            return not row.gauges and row.standing != "out"

        rows = sorted(self.seat.chronicle.board(self.seat.sight.after).rows, key=lambda row: not is_foe(row))
        wanted = (row for row in rows if row.name != self.who and foes in (None, is_foe(row)))
        return [Button(row.name, ", ".join(row.tags), go=go(quote(row.name))) for row in wanted]

    def figures(self, title: str, fields: Sequence[Field], *, folded: bool = True) -> Group:
        """Numbers that bear on the menu's other buttons. The page sets them before it takes a tap on one."""
        blank = self.having(dice="", **{field.word: "" for field in fields})
        return Group(title, [Button("Set", go=blank)] if fields else [], "figures", fields=fields, folded=folded)

    def typing(self) -> Group:
        send = Button("Send", send=self.command("").rstrip())
        verbs = ", ".join(word for word in self.offers("") if word.isalpha())
        return Group("Type a command", [send], text=verbs, fields=[Field("Command", "", "words")], folded=True)


class Kit(Struct, frozen=True):
    """What a game brings to a seat."""

    grammar: Grammar
    menus: Mapping[str, Callable[[Player[Any]], Menu]]  # the first that a player sees has the empty name
    when: Callable[[Any, Board, str], str]  # from the known state and board: when this combatant's turn comes
    is_due: Callable[[Any, str], bool]  # whether the table is waiting for him


def bare(word: str) -> str:
    """An offered name as people read it."""
    return word.replace('"', "")


def legal_first(buttons: Iterable[Button]) -> list[Button]:
    return sorted(buttons, key=lambda each: each.barred is not None)
