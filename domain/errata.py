"""What each version of the rules decides otherwise than the one before.

No rule keeps its old branch. Whoever changes an outcome adds a row here or to his game's `errata.py`, so that `verify`
can tell an old ruling from a forged one. `scripts/rules_page.py` prints the tables for users.
"""

from msgspec import Struct

RULES_VERSION = 2


class Erratum(Struct, frozen=True):
    version: int  # the first that has it
    rule: str  # as the changed term, event or refusal cites it
    text: str
    refuses: bool = False  # it only refuses what was once allowed, so it excuses no other figures
    drops: bool = False  # today's ruling may lack the event that cited the rule
    drops_from: str = ""  # the label of a sum that may lack the term that did
    knew: tuple[str, ...] = ()  # it is about conditions other than these, which were only the GM's reminders
    rules: str = ""  # the one ruleset that it is for, where a game has several


SHARED_ERRATA = (
    Erratum(
        2,
        "AMEND-ONLY",
        "`only` now allows for the time that has passed, and is worked out afresh when earlier play changes. It "
        "could give an effect back twice, or bring a condition that would have worn off.",
    ),
    Erratum(
        2,
        "AMEND-STOPPED",
        "When an amendment changes the targets or the order of play, everyone now keeps his own commands and dice. "
        "A later `edit` no longer puts back what an amendment changed on the same sheet.",
    ),
    Erratum(
        2,
        "DISPUTE",
        "An amendment now closes a dispute if it changes the entry or its attack, whichever entry it names.",
    ),
)
