"""Telling that a fight is a fork. A player should know: its GM may have played on from there before."""

from phasekeeper.domain.entries import Forked
from phasekeeper.store.history import History, read_row


def fork_notice(history: History) -> str:
    """Empty unless it is one. An imported fork has no parent in the store, so its rows are searched."""
    rows = (row for row in history.stream.rows(history.stream.forked_at + 1) if b'"Forked"' in row.state)
    forks = [row.originator_version for row in rows if isinstance(read_row(row, history.stream.rules).entry, Forked)]
    return f"This is a fork: it left another fight after entry {forks[-1] - 1}." if forks else ""
