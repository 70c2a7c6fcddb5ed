"""How much a fight may hold. Play keeps to the same limits as `import`, so every fight's log can be read back."""

from collections.abc import Iterable
from itertools import accumulate

from msgspec.json import encode

from phasekeeper.domain.entries import Entry, steps_of
from phasekeeper.domain.games import AnyState
from phasekeeper.domain.messages import Command, Impossible
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.store.records import seal
from phasekeeper.store.screening import screen_entry

MOST_ENTRIES = 2_000_000
LONGEST_LINE = 64 << 20  # bytes of one entry
MOST_SHEETS = 10_000_000  # bytes of all the sheets in a fight, or in one command
DEEPEST_FORK = 100

_SHEETS = (
    f"A fight's sheets come to at most {MOST_SHEETS // 1_000_000} MB, and each member of a group has its own. "
    "Shorten the notes and lists, or have fewer combatants."
)


def sealed(entry: Entry, previous: str) -> bytes:
    """A new entry's record. Its size is known first, as a small roster can stand for hundreds of large sheets."""
    for step in steps_of(entry):
        require_small(step.instruction.commands)
    if entry.number > MOST_ENTRIES:
        raise BadInput(f"A fight has at most {MOST_ENTRIES:,} entries. Go on in a new one, with --carry.")
    if len(record := seal(entry, previous)) >= LONGEST_LINE:
        raise BadInput(f"That would make an entry of over {LONGEST_LINE >> 20} MB. Do it in smaller steps.")
    try:
        screen_entry(entry, record)
    except Impossible as error:
        raise BadInput(f"That cannot be recorded: {error}.") from error
    return record


def require_small(commands: Iterable[Command]) -> None:
    if _exceeds(commands, MOST_SHEETS):
        raise BadInput(_SHEETS)


def require_room(before: AnyState, after: AnyState, record: bytes) -> None:
    """A fight that is over the limit already may play on, but not grow."""
    if b'"sheet":' in record and _exceeds((each.sheet for each in after.combatants.values()), MOST_SHEETS):
        was = sum(len(encode(each.sheet)) for each in before.combatants.values())
        if _exceeds((each.sheet for each in after.combatants.values()), was):
            raise BadInput(_SHEETS)


def _exceeds(values: Iterable[object], limit: int) -> bool:
    return any(total > limit for total in accumulate(map(len, map(encode, values))))
