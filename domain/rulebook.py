"""Rules by id. Each is written once, beside the code that enforces it."""

from typing import Literal

from msgspec import Struct

Breach = tuple[str, str]  # a rule, and a message that says how it would be broken and what to do instead
Basis = Literal["book", "unconfirmed", "house", "engine"]

TITLES = {"hero5": "HERO System 5th Edition", "hero6": "HERO System 6th Edition", "novus": "Novus"}


class Rule(Struct, frozen=True, kw_only=True):
    id: str
    game: str
    chapter: str
    text: str
    basis: Basis
    reading: str  # how we settle what the book leaves open
    gm: str  # what is left to the GM
    firm: bool  # no permission lifts it
    excuses: bool  # a group's command goes on without a member that it stops


RULES: dict[str, Rule] = {}


class Chapter(Struct, frozen=True):
    game: str
    title: str
    basis: Basis = "book"

    def rule(
        self,
        id: str,
        text: str,
        *,
        basis: Basis | None = None,
        reading: str = "",
        gm: str = "",
        firm: bool = False,
        excuses: bool = False,
    ) -> str:
        """Enter a rule in the book and return its id, which is what terms and refusals cite."""
        if id in RULES:
            raise ValueError(f"two rules are called {id}")
        RULES[id] = Rule(
            id=id,
            game=self.game,
            chapter=self.title,
            text=text,
            basis=basis or self.basis,
            reading=reading,
            gm=gm,
            firm=firm,
            excuses=excuses,
        )
        return id


ANY_GAME = Chapter("Any game", "Keeping the record", basis="engine")

INPUT = ANY_GAME.rule(
    "INPUT",
    "What cannot be understood is not played: an unknown word or name, or impossible dice.",
    firm=True,
)
STORE = ANY_GAME.rule(
    "STORE",
    "A command counts only once it is safely stored. If it cannot be, nothing has happened.",
    firm=True,
)
INVARIANT = ANY_GAME.rule(
    "INVARIANT",
    "Nothing is recorded that would leave the fight at odds with itself, such as more levels in use than were bought "
    "or a hold on someone who is not there.",
    firm=True,
)
LOG = ANY_GAME.rule(
    "LOG",
    "Each entry's hash covers the one before, so a log is accepted only whole, in order and unaltered.",
    firm=True,
)


class Refusal(Exception):
    """A command that is not played. The message says why, and what would be legal."""

    after_dice = False  # the engine had rolled before it came to this

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(f"{rule}: {message}")
        self.rule = rule
        self.message = message

    def __reduce__(self) -> tuple[type["Refusal"], tuple[str, str]]:
        """So that one can be copied, or cross to another process."""
        return Refusal, (self.rule, self.message)

    @property
    def liftable(self) -> bool:
        return not RULES[self.rule].firm


class BadInput(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__(INPUT, message)


class NothingToDo(Refusal):
    """What the command was to act on is not there. Where an amendment has taken it away, the step is passed over."""

    def __init__(self, message: str, rule: str = INPUT) -> None:
        super().__init__(rule, message)
