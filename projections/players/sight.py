"""Whom the players can see at one point of a fight, and whose numbers they may know."""

from collections.abc import Callable
from operator import attrgetter

from phasekeeper.domain.games import AnyState
from phasekeeper.domain.state import PARTY, Sheet
from phasekeeper.domain.terms import Sum, Term
from phasekeeper.projections.players.secret_names import SecretNames

UNSEEN = "something unseen"
_sheet = attrgetter("sheet")


class Secrets:
    """A secret is kept if it was one then, or is one now: hiding someone also clears him from the past."""

    def __init__(self, now: AnyState, parted: Callable[[str], Sheet | None]) -> None:
        """`parted` gives the sheet with which someone left the fight."""
        self._now = now
        self._parted = parted
        self._last_sheets: list[Sheet] = []
        self._last_names: SecretNames | None = None

    def sides_in_view(self, then: Sheet) -> tuple[str, ...]:
        """His side then and now, or nothing if he is a secret."""
        still = self._now.combatants.get(then.name)
        now = still.sheet if still else self._parted(then.name)
        return (then.side, now.side) if now and not then.hidden and not now.hidden else ()

    def names_in(self, state: AnyState) -> SecretNames:
        """They change only with someone's sheet, which few events touch."""
        sheets = [*map(_sheet, state.combatants.values())]
        if self._last_names is None or self._last_sheets != sheets:
            self._last_names = SecretNames(self._names(state), state.combatants)
        self._last_sheets = sheets  # even if they are equal, since the very same ones compare at once
        return self._last_names

    def _names(self, state: AnyState) -> set[str]:
        everyone = self._now.combatants | state.combatants
        unseen = [
            each.sheet
            for who, each in everyone.items()
            if each.sheet.hidden or (who in state.combatants and not self.sides_in_view(each.sheet))
        ]
        names = {sheet.name for sheet in unseen}
        in_view = {each.sheet.group for who, each in everyone.items() if who not in names}
        names |= {sheet.group for sheet in unseen if sheet.group} - in_view
        return names | (set(self._now.left_unseen) - in_view - self._now.combatants.keys())


class Sight:
    def __init__(self, before: AnyState, after: AnyState, secrets: Secrets, *, ours: bool) -> None:
        """`ours`: the party gave the command."""
        self.before = before
        self.after = after
        self.ours = ours
        self._secrets = secrets
        self._names: SecretNames | None = None

    def sees(self, who: str) -> bool:
        return bool(self._sides(who))

    def shows(self, who: str) -> bool:
        """Whether his numbers may be given."""
        return self._sides(who) == (PARTY, PARTY)

    def words(self, text: str, instead: str = "") -> str:
        """Text that people wrote, such as an attack's name, unless it names someone hidden."""
        self._names = self._names or self._secrets.names_in(self.after)
        return instead if self._names.are_in(text) else text

    def sum(self, value: Sum) -> Sum:
        """One of the party's sums. A term that someone hidden caused keeps only its value."""
        terms = (t if self.words(t.label) else Term(UNSEEN, t.value, "") for t in value.terms)
        return Sum(self.words(value.label, "Total"), tuple(terms))

    def _sides(self, who: str) -> tuple[str, ...]:
        then = self.after.combatants.get(who) or self.before.combatants.get(who)
        return self._secrets.sides_in_view(then.sheet) if then else ()
