"""Whom the players can see at one point of a fight, and whose numbers they may know."""

import re
from collections.abc import Callable
from functools import cached_property

from phasekeeper.domain.games import AnyState
from phasekeeper.domain.state import PARTY, Sheet
from phasekeeper.domain.terms import Sum, Term

UNSEEN = "something unseen"


class Sight:
    """A secret is kept if it was one then, or is one now: hiding someone also clears him from the past."""

    def __init__(
        self, before: AnyState, after: AnyState, now: AnyState, parted: Callable[[str], Sheet | None], *, ours: bool
    ) -> None:
        """`parted` gives the sheet with which someone left the fight. `ours`: the party gave the command."""
        self.before = before
        self.after = after
        self.ours = ours
        self._now = now
        self._parted = parted

    def sees(self, who: str) -> bool:
        return all(sheet and not sheet.hidden for sheet in self._sheets(who))

    def shows(self, who: str) -> bool:
        """Whether his numbers may be given."""
        return all(sheet and not sheet.hidden and sheet.side == PARTY for sheet in self._sheets(who))

    def words(self, text: str, instead: str = "") -> str:
        """Text that people wrote, such as an attack's name, unless it names someone hidden."""
        if not self._secret_names:
            return text
        for name in self._longer_names:
            if name in text:
                return text if all(self.words(part) == part for part in text.split(name)) else instead
        return instead if any(pattern.search(text) for pattern in self._secret_names.values()) else text

    def sum(self, value: Sum) -> Sum:
        """One of the party's sums. A term that someone hidden caused keeps only its value."""
        terms = (t if self.words(t.label) else Term(UNSEEN, t.value, "") for t in value.terms)
        return Sum(self.words(value.label, "Total"), tuple(terms))

    def _sheets(self, who: str) -> tuple[Sheet | None, Sheet | None]:
        then = self.after.combatants.get(who) or self.before.combatants.get(who)
        now = self._now.combatants.get(who)
        return (then.sheet, now.sheet if now else self._parted(who)) if then else (None, None)

    @cached_property
    def _secret_names(self) -> dict[str, re.Pattern[str]]:
        everyone = self._now.combatants | self.after.combatants
        unseen = [
            each.sheet
            for who, each in everyone.items()
            if each.sheet.hidden or (who in self.after.combatants and not self.sees(who))
        ]
        names = {sheet.name for sheet in unseen}
        in_view = {each.sheet.group for who, each in everyone.items() if who not in names}
        names |= {sheet.group for sheet in unseen if sheet.group} - in_view
        names |= set(self._now.left_unseen) - in_view - self._now.combatants.keys()
        return {name: _naming(name) for name in names}

    @cached_property
    def _longer_names(self) -> list[str]:
        """Those in view whose name holds a secret one, as Dire Wolf holds Wolf."""
        secret = self._secret_names
        return [
            who for who in self.after.combatants if who not in secret and any(x.search(who) for x in secret.values())
        ]


def _naming(name: str) -> re.Pattern[str]:
    """The longer a name, the less likely that another word holds it by chance, as "damage" holds Mage."""
    before = "" if len(name) > 6 else r"(?<![^\W_])"
    after = "" if len(name) > 4 and name[-1].isalpha() else r"(?:e?s)?" * (len(name) > 2) + r"(?![^\W_])"
    # A one-letter name is matched as written, or every "a" would name him.
    return re.compile(before + re.escape(name) + after, re.IGNORECASE if name[1:] else 0)
