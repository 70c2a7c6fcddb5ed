"""Asking the GM why he amends an entry."""

from collections.abc import Callable
from typing import Any

from textual.app import App

from phasekeeper.domain.rulebook import Refusal
from phasekeeper.language.audit import Rewording
from phasekeeper.language.preview import verb_in
from phasekeeper.projections.comparison import Comparison
from phasekeeper.projections.narration import net_change_in_words
from phasekeeper.projections.sentences import listed
from phasekeeper.session import Session
from phasekeeper.tui.paint import Span, line
from phasekeeper.tui.panel import Ask

NO_REASON = "none given"


def ask_for_reason(app: App[Any], session: Session, command: str, send: Callable[[str], None]) -> bool:
    """False if there is nothing to ask: it is no amendment, has its reason, or will be refused."""
    if (verb := verb_in(session.history, command)) is None or verb.name != "amend":
        return False
    try:
        wording = Rewording.of(command)
    except Refusal:
        return False
    found = session.send(wording.command("whatif"), at_table=True).subject
    if not isinstance(found, Comparison) or found.stopped or found.change.reason:
        return False
    rolls = listed(map(str, found.new_rolls))
    question = [
        *([line(Span(f"The engine throws new dice in entry {rolls}.", "warn"))] if rolls else []),
        line(net_change_in_words(found.effects)),
    ]

    def answered(reason: str | None) -> None:
        if reason:
            send(wording.because("" if reason == NO_REASON else reason).command("amend"))

    title = f"Amend entry {found.change.about}"
    app.push_screen(Ask(title, question, default=NO_REASON, label="Your reason, for the log:"), answered)
    return True
