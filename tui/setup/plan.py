"""A fight that is being set up: its documents, game and options, and how they stand together."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from phasekeeper.domain.games import RULESETS
from phasekeeper.domain.groups import HOLD_FIRE
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.rosters.document import Document, Guess, typed_in
from phasekeeper.rosters.fields import Values
from phasekeeper.rosters.files import Checked, check_documents, games_for, open_documents, understood
from phasekeeper.rosters.library import Kept
from phasekeeper.rosters.party import carry
from phasekeeper.rosters.roster import LOST

_THIS_FIGHT = ("count", "hidden")  # with wounds, what a Hero Designer character does not keep for next time


class Entrant(NamedTuple):
    """A combatant or a group, by its place in one of the documents."""

    source: int
    row: int


class Plan:
    def __init__(self, name: str) -> None:
        self.name = name
        self.rules = next(iter(RULESETS))
        self.documents: list[Document] = []
        self.checked: Checked | None = None
        self.refusal: Refusal | None = None
        self._paths: list[Path | None] = []  # one for each document
        self._carried: set[str] = set()  # the fights whose parties are here
        self._taken: dict[Path, list[tuple[str, Values]]] = {}  # those of a fight's party whom a file stands in for
        self._ticks: dict[str, bool] = {}  # the options that the GM has set

    @property
    def options(self) -> list[str]:
        asked = {option for document in self.documents for option in document.options}
        known = RULESETS[self.rules].options
        return [name for name, option in known.items() if self._ticks.get(name, option.usual or name in asked)]

    def toggle(self, option: str) -> None:
        self._ticks[option] = option not in self.options

    def next_game(self) -> None:
        games = list(RULESETS)
        self.rules = games[(games.index(self.rules) + 1) % len(games)]
        self._check()

    def add_files(self, paths: Iterable[Path]) -> None:
        """A file that is here already is read again."""
        for path in paths:
            for document in open_documents([path]):
                if path in self._paths:
                    self._give_back(path)
                    self.documents[self._paths.index(path)] = self._wounded(document, path)
                else:
                    self._append(self._wounded(document, path), path)
        self._find_game()

    def reload(self) -> None:
        """Read again the files that had something wrong with them."""
        self.add_files([path for source, path in enumerate(self._paths) if path and not self.tables(source)])

    def add_typed(self, table: Values) -> None:
        self._append(typed_in(table), None)
        self._check()

    def add_kept(self, kept: Kept, many: int) -> None:
        """More of someone who is here already join his group."""
        for source in range(len(self.documents)):
            for row, table in enumerate(self.tables(source)):
                if table["name"].casefold() == kept.name.casefold():
                    return self.change(Entrant(source, row), table | {"count": table.get("count", 1) + many})
        self._append(kept.document(count=many), None)
        return self._find_game()

    def add_party(self, party: Document) -> None:
        others = list(enumerate(self._paths))
        self._append(party, None)
        self._carried.add(party.name)
        for source, path in others:
            if not self.is_party(source):
                self.documents[source] = self._wounded(self.documents[source], path)
        # An earlier fight may be older than the option.
        known = RULESETS[party.values["rules"]].options
        self._ticks = {option: option in party.options for option in known if option != HOLD_FIRE}
        self._find_game()

    def tables(self, source: int) -> Sequence[Values]:
        """A document's combatants, if it can be read for this game."""
        return list(understood(self.documents[source], self.rules).get("combatant", ()))

    def catalogues(self) -> list[Document]:
        """The sound documents without their combatants: the Moves and the like that a new one may use."""
        return [document.having([]) for document in self.documents if understood(document, self.rules)]

    def table(self, entrant: Entrant) -> Values:
        return self.tables(entrant.source)[entrant.row]

    def change(self, entrant: Entrant, table: Values | None) -> None:
        """Replace a combatant or, with None, leave it out. No file is touched."""
        tables = list(self.tables(entrant.source))
        tables[entrant.row : entrant.row + 1] = [] if table is None else [table]
        document = self.documents[entrant.source]
        if tables or document.preamble or len(understood(document, self.rules)) > 2:
            self.documents[entrant.source] = document.having(tables)
            self._check()
        else:
            self._drop(entrant.source)

    def correct(self, entrant: Entrant, table: Values, guess: Guess | None = None) -> Path | None:
        """Change a combatant, and keep the change for next time if its file allows that. Returns where it is kept."""
        document, path = self.documents[entrant.source], self._paths[entrant.source]
        if guess:
            covers = next(each["with"] for each in table[guess.key] if each["name"] == guess.name)
            # So that it shows as corrected even where the correction cannot be kept.
            guesses = (
                replace(each, covers=tuple(covers), settled=True) if each == guess else each
                for each in document.guesses
            )
            self.documents[entrant.source] = replace(document, guesses=tuple(guesses))
        self.change(entrant, table)
        if not (document.correct and path):
            return None
        table = self.table(entrant)
        passing = {key: value for key, value in table.items() if key in _THIS_FIGHT or key.endswith(LOST)}
        lasting = {key: value for key, value in table.items() if key not in passing}
        kept = document.correct(lasting, (guess.key, guess.name) if guess else None)
        self.add_files([path])
        if self.tables(entrant.source):
            fresh = {key: value for key, value in self.table(entrant).items() if not key.endswith(LOST)}
            self.change(entrant, fresh | passing)
        return kept

    def remove(self, source: int) -> None:
        """Leave a file out. Anyone of a carried party whom it stood in for is back."""
        if path := self._paths[source]:
            self._give_back(path)
        self._drop(source)

    def is_party(self, source: int) -> bool:
        return self.documents[source].name in self._carried and self._paths[source] is None

    def _drop(self, source: int) -> None:
        if path := self._paths[source]:
            self._taken.pop(path, None)
        del self.documents[source], self._paths[source]
        self._find_game()

    def _wounded(self, document: Document, path: Path | None) -> Document:
        """With the wounds of those who are in a carried party too. They leave the party's own document."""
        for source in filter(self.is_party, range(len(self.documents))):
            party = self.documents[source]
            self.documents[source], document = carry(party, [document])
            if path:
                left = self.documents[source].combatants
                self._taken.setdefault(path, []).extend(
                    (party.name, each) for each in party.combatants if each not in left
                )
        return document

    def _give_back(self, path: Path) -> None:
        taken = self._taken.pop(path, [])
        for source in filter(self.is_party, range(len(self.documents))):
            party = self.documents[source]
            tables = [*party.combatants, *(table for fight, table in taken if fight == party.name)]
            self.documents[source] = replace(party, values=party.values | {"combatant": tables})

    def _append(self, document: Document, path: Path | None) -> None:
        self.documents.append(document)
        self._paths.append(path)

    def _find_game(self) -> None:
        try:
            games = games_for(self.documents)
        except Refusal:
            games = [self.rules]  # the files of the other game are marked one by one
        self.rules = self.rules if self.rules in games else games[0]
        self._check()

    def _check(self) -> None:
        try:
            self.checked, self.refusal = check_documents(self.documents, self.rules), None
        except Refusal as refusal:
            self.checked, self.refusal = None, refusal
