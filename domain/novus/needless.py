"""What an amendment has made needless does not stop the play that follows it."""

from phasekeeper.domain.novus.state import NovusTable
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.domain.table import PointedOut


def passes_over(table: NovusTable, refusal: Refusal) -> None:
    """Refuse a command or, if an amendment has merely made it needless, say so and let later play go on."""
    if not table.rerun or table.dice.owner:
        raise refusal
    table.record(PointedOut(refusal.rule, f"This no longer happens. {refusal.message.partition('. ')[0]}."))
