"""Dice by purpose: the table's own where they were given, else drawn from the fight's seed."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from hashlib import sha256
from typing import Self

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
        index, typed = self._drawn, self.given.faces if self.given else ()
        if index < len(typed) and index < MOST_DICE:
            self._drawn += 1
            if not 1 <= typed[index] <= sides:
                raise BadInput(f"A d{sides} cannot show {typed[index]}: give faces from 1 to {sides}.")
            return typed[index]
        if typed and not self._kept and index < MOST_DICE:
            raise BadInput(f"The {self.purpose} roll needs more than {len(typed)} faces, rerolls included.")
        return self._roll(1, sides)[0]

    def _roll(self, count: int, sides: int) -> list[int]:
        """Each die is the hash of the throw's key and its own place."""
        first, self._drawn = self._drawn, self._drawn + count
        if self._drawn > MOST_DICE:
            raise BadInput(f"A throw has at most {MOST_DICE} dice.")
        begun, faces = sha256(f"{self._key}/".encode()), []
        for index in range(first, self._drawn):
            die = begun.copy()
            die.update(b"%d" % index)
            faces.append(int.from_bytes(die.digest()) % sides + 1)
        self.rolled += faces
        return faces

    def finish(self) -> None:
        self._expect(self._drawn)

    def faces(self, count: int, sides: int = 6) -> tuple[int, ...]:
        if self.given is None:
            return tuple(self._roll(max(count, 0), sides))
        self._expect(count)
        return tuple(self.draw(sides) for _ in range(count))

    def total(self, count: int, sides: int = 6) -> int:
        called = self.called("total", f"{count}d{sides}", count, count * sides) if self.given else None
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


class Source(Struct, frozen=True):
    """What the engine's dice for one step are drawn from."""

    seed: str
    origin: str = ""  # the step
    clock: str = ""  # the seed of dice that belong to a time, and not to the step that gets there


def is_foreseeable(seed: str) -> bool:
    """Whether the GM chose the seed. One that the engine drew is hexadecimal, and each entry adds its salt."""
    return seed.lstrip("-").isdecimal()


def salted(seed: str, salt: str) -> str:
    return f"{seed}/{salt}" if salt else seed


class Dice:
    """All the dice of one command."""

    def __init__(
        self,
        source: Source,
        typed: Iterable[Roll],
        kept: Iterable[Roll] = (),
        *,
        against: Mapping[str, str] = {},
        owners: Mapping[str, str] = {},
    ) -> None:
        """`against` and `owners` are a step's, and say whose dice were whose when it was first decided."""
        self.owner = ""  # in a group's command, the member now being decided
        self.targets: dict[str, str] = {}  # whom each throw has been made against, if it was one target's own
        self._source = source
        self._typed = {roll.purpose: roll for roll in typed} if typed else {}
        self._given = self._typed
        if kept:
            self._given = {roll.purpose: replace(roll, spare=False) for roll in kept} | self._typed
        self._against = against
        self._owners = owners
        self._target = ""
        self._outer: list[str] = []
        self._throws: dict[str, Throw] = {}

    def copy(self) -> "Dice":
        """For trying a command out."""
        twin = copy(self)
        twin.targets, twin._throws, twin._outer = dict(self.targets), dict(self._throws), list(self._outer)
        return twin

    def against(self, target: str) -> Self:
        """For a `with` block whose throws are one target's, and stay his if an amendment changes the others."""
        self._outer.append(self._target)
        self._target = target
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, *error: object) -> None:
        self._target = self._outer.pop()

    def has(self, purpose: str, *targets: str) -> bool:
        """Whether the table gave dice for the next throw with this purpose, or for that against one of `targets`."""
        return bool(self._given) and any(self._next(purpose, who) in self._given for who in targets or [self._target])

    @property
    def purposes(self) -> set[str]:
        """All that the table gave dice for, whoever's they are. It is a quick first test for `has`."""
        return {stem(name).rpartition(": ")[2] for name in self._given} if self._given else set()

    def typed(self, purpose: str) -> bool:
        """Whether it gave them just now, and so can still be told that they do not fit."""
        return self._next(purpose, self._target) in self._typed

    def are_for_others(self, purpose: str, *targets: str) -> bool:
        """Whether the dice with this purpose were all thrown against other targets than these."""
        whose = [who for name, who in self._against.items() if stem(name) == self._name(purpose)]
        return bool(whose) and set(whose).isdisjoint(targets)

    def throw(self, purpose: str, *, origin: str = "") -> Throw:
        """Begin a throw. A second one with the same purpose is called "PURPOSE 2", and so on.

        `origin` replaces the entry in the hash, for dice that belong to the clock and must not change
        when an amendment moves them to another entry.
        """
        name, source = self._next(purpose, self._target), self._source
        if self._target:
            self.targets[name] = self._target
        key = f"{source.clock}/{origin}/{purpose}" if origin else f"{source.seed}/{source.origin}/{name}"
        throw = self._throws[name] = Throw(name, key, self._given.get(name), kept=name not in self._typed)
        return throw

    @property
    def given(self) -> tuple[Roll, ...]:
        """The table's dice. Spare ones are kept, since an amendment may come to need them."""
        if not self._given:
            return ()
        return tuple(
            (self._throws[name].given or roll) if name in self._throws else replace(roll, spare=True)
            for name, roll in self._given.items()
        )

    @property
    def rolled(self) -> tuple[Roll, ...]:
        if not self._throws:
            return ()
        return tuple([Roll(name, tuple(throw.rolled)) for name, throw in self._throws.items() if throw.rolled])

    def _name(self, purpose: str) -> str:
        return owned(self._owners.get(self.owner, self.owner), purpose)

    def _next(self, purpose: str, target: str) -> str:
        if not (self.owner or self._owners or self._against or purpose in self._throws):
            return purpose
        name, against = self._name(purpose), self._against if target else {}
        for each, who in against.items():
            if who == target and stem(each) == name and each not in self._throws:
                return each
        number = 1
        while (free := nth(name, number)) in self._throws or free in against:
            number += 1
        return free


class _KeptThrow(Throw):
    def called(self, name: str, of: str, low: int, high: int) -> int | None:
        """Nobody can type it again now, so a total that no longer fits its dice is brought within them."""
        if self.given is None or name not in self.given.called:
            return None
        return max(low, min(self.given.called[name], high))


class KeptDice(Dice):
    """Dice that were given in an earlier entry. Those that were not come from this one."""

    def __init__(self, kept: tuple[Roll, ...], rest: Dice) -> None:
        super().__init__(Source(""), ())
        self._rolls = list(kept)
        self._rest = rest

    def copy(self) -> "Dice":
        return KeptDice(tuple(self._rolls), self._rest.copy())

    def throw(self, purpose: str, *, origin: str = "") -> Throw:
        for roll in self._rolls:
            if roll.purpose == purpose:
                self._rolls.remove(roll)
                return _KeptThrow(purpose, purpose, roll, kept=True)
        return self._rest.throw(purpose, origin=origin)


def owned(owner: str, purpose: str) -> str:
    return f"{owner}: {purpose}" if owner else purpose


def nth(purpose: str, number: int) -> str:
    return purpose if number == 1 else f"{purpose} {number}"


def stem(name: str) -> str:
    """A throw's name without its number."""
    first, _, last = name.rpartition(" ")
    return first if last.isdecimal() else name


def already_thrown(rolls: Sequence[Roll], earlier: Sequence[Roll]) -> dict[str, int]:
    """By purpose, how many of each roll's first faces the engine had thrown before. Other faces are other dice.

    The clock's throws are numbered as they come, so the same throw has another number if one ahead of it comes or goes.
    """
    thrown = {roll.purpose: max((_shared(roll, each) for each in earlier), default=0) for roll in rolls}
    if all(thrown.values()):
        return thrown
    moved = [each for each in earlier if not any(_shared(roll, each) for roll in rolls)]
    for roll in (roll for roll in rolls if not thrown[roll.purpose]):
        same = (each for each in moved if (stem(each.purpose), each.faces) == (stem(roll.purpose), roll.faces))
        if found := next(same, None):
            thrown[roll.purpose], moved = len(roll.faces), [each for each in moved if each != found]
    return thrown


def _shared(roll: Roll, other: Roll) -> int:
    count = min(len(roll.faces), len(other.faces))
    return count if (roll.purpose, roll.faces[:count]) == (other.purpose, other.faces[:count]) else 0
