"""Dice by purpose: the table's own where they were given, else drawn from the fight's seed."""

from collections import Counter
from collections.abc import Iterable
from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.rulebook import ANY_GAME, BadInput, Refusal

DICE_CALLED = ANY_GAME.rule(
    "DICE-CALLED",
    "A called total stands for the dice that were thrown. If an amendment changes those dice, "
    "the total says nothing about the new ones: it must be given again or, with `allowing`, rolled.",
    firm=True,
)

MOST_DICE = 5000  # in one throw; only a forged log asks for more


class DiceChanged(Refusal):
    def __init__(self, purpose: str, message: str) -> None:
        super().__init__(DICE_CALLED, message)
        self.purpose = purpose


class Roll(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    purpose: str
    faces: tuple[int, ...] = ()
    called: dict[str, int] = {}  # totals given in place of faces: total, stun, body, result
    of: str = ""  # the dice that the called totals stood for
    own: int | None = None  # the caller's own modifiers, which a called result includes
    spare: bool = False  # given, but not needed


class Throw:
    """One throw. Dice typed just now must fit it exactly; dice kept from a first ruling are reused
    as far as they go."""

    def __init__(self, purpose: str, key: str, given: Roll | None, *, kept: bool) -> None:
        self.purpose = purpose
        self.given = given
        self.rolled: list[int] = []
        self._key = key
        self._kept = kept
        self._drawn = 0

    @property
    def calls(self) -> bool:
        """Whether totals were given in place of faces."""
        return bool(self.given and self.given.called)

    def draw(self, sides: int) -> int:
        """The next face. Call `finish` after the last one."""
        index = self._drawn
        self._drawn += 1
        if index >= MOST_DICE:
            raise BadInput(f"A throw has at most {MOST_DICE} dice.")
        typed = self.given.faces if self.given else ()
        if index < len(typed):
            if not 1 <= typed[index] <= sides:
                raise BadInput(f"A d{sides} cannot show {typed[index]}: give faces from 1 to {sides}.")
            return typed[index]
        if typed and not self._kept:
            raise BadInput(f"The {self.purpose} roll needs more than {len(typed)} faces, rerolls included.")
        digest = sha256(f"{self._key}/{index}".encode()).digest()
        self.rolled.append(int.from_bytes(digest) % sides + 1)
        return self.rolled[-1]

    def finish(self) -> None:
        self._expect(self._drawn)

    def faces(self, count: int, sides: int = 6) -> tuple[int, ...]:
        self._expect(count)
        return tuple(self.draw(sides) for _ in range(count))

    def total(self, count: int, sides: int = 6) -> int:
        called = self.called("total", f"{count}d{sides}", count, count * sides)
        return sum(self.faces(count, sides)) if called is None else called

    def called(self, name: str, of: str, low: int, high: int) -> int | None:
        """A total that the table gave for the dice `of`, if it gave one."""
        if self.given is None or name not in self.given.called:
            return None
        value = self.given.called[name]
        if self.given.of not in ("", of):
            raise DiceChanged(
                self.purpose,
                f"{name} {value} was called for {self.given.of}, but the dice are now {of} and must be thrown again.",
            )
        if not low <= value <= high:
            raise BadInput(f"{of} cannot make {name} {value}: give {low} to {high}.")
        self.given = replace(self.given, of=of)
        return value

    def result(self, own: int) -> int | None:
        """A called result that includes the caller's own modifiers, if one was given.

        Decided again, the same dice give a result that has moved as far as those modifiers have.
        """
        if self.given is None or "result" not in self.given.called:
            return None
        first = own if self.given.own is None else self.given.own
        self.given = replace(self.given, own=first)
        return self.given.called["result"] + own - first

    def _expect(self, count: int) -> None:
        if self.given and self.given.faces and not self._kept and len(self.given.faces) != count:
            raise BadInput(f"The {self.purpose} roll takes {count} dice, not {len(self.given.faces)}.")


class Dice:
    """All the dice of one command."""

    def __init__(self, seed: str, origin: str, typed: Iterable[Roll], kept: Iterable[Roll] = ()) -> None:
        self.owner = ""  # in a group's command, the member now being decided
        self._seed = seed
        self._origin = origin
        self._typed = {roll.purpose: roll for roll in typed}
        self._given = {roll.purpose: replace(roll, spare=False) for roll in kept} | self._typed
        self._throws: dict[str, Throw] = {}
        self._thrown: Counter[str] = Counter()

    def has(self, purpose: str) -> bool:
        """Whether the table gave dice for the next throw with this purpose."""
        return self._next(purpose) in self._given

    def typed(self, purpose: str) -> bool:
        """Whether it gave them just now, and so can still be told that they do not fit."""
        return self._next(purpose) in self._typed

    def throw(self, purpose: str, *, origin: str = "") -> Throw:
        """Begin a throw. A second one with the same purpose is called "PURPOSE 2", and so on.

        `origin` replaces the entry in the hash, for dice that belong to the clock and must not change
        when an amendment moves them to another entry.
        """
        name = self._next(purpose)
        self._thrown[owned(self.owner, purpose)] += 1
        key = f"{self._seed}/{origin}/{purpose}" if origin else f"{self._seed}/{self._origin}/{name}"
        throw = self._throws[name] = Throw(name, key, self._given.get(name), kept=name not in self._typed)
        return throw

    @property
    def given(self) -> tuple[Roll, ...]:
        """The table's dice. Spare ones are kept, since an amendment may come to need them."""
        return tuple(
            (self._throws[name].given or roll) if name in self._throws else replace(roll, spare=True)
            for name, roll in self._given.items()
        )

    @property
    def rolled(self) -> tuple[Roll, ...]:
        return tuple(Roll(name, tuple(throw.rolled)) for name, throw in self._throws.items() if throw.rolled)

    def _next(self, purpose: str) -> str:
        name = owned(self.owner, purpose)
        return nth(name, self._thrown[name] + 1)


def owned(owner: str, purpose: str) -> str:
    return f"{owner}: {purpose}" if owner else purpose


def nth(purpose: str, number: int) -> str:
    return purpose if number == 1 else f"{purpose} {number}"
