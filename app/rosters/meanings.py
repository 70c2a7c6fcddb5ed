"""What a game's keys mean, in words for whoever fills them in."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.rosters.fields import Key


class Meaning(Struct, frozen=True):
    keys: str  # with spaces between
    text: str
    powers: tuple[str, ...] = ()  # a form puts these keys forward once its `power` is one of these


class Meanings(Struct, frozen=True):
    """Those of one kind of table."""

    title: str
    own: Sequence[Meaning]
    shared: "Sequence[Meanings]" = ()  # with other kinds

    def of(self, key: str) -> Meaning | None:
        return next((each for part in (self, *self.shared) for each in part.own if key in each.keys.split()), None)


def explained(keys: Mapping[str, Key], meanings: Mapping[str, Meanings], among: str = "") -> dict[str, Key]:
    """`meanings` are by the name of each list, and the combatant's own have none."""

    def explain(key: Key) -> Key:
        if key.kind == "tables" and key.name in meanings:
            return replace(key, meaning=meanings[key.name].title, keys=explained(key.keys, meanings, key.name))
        found = meanings[among].of(key.name) if among in meanings else None
        return replace(key, meaning=found.text.replace("`", ""), powers=found.powers) if found else key

    return {name: explain(key) for name, key in keys.items()}
