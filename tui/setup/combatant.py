"""The combatant form during a fight. It builds an `add` or an `edit`, which goes on the record like any command."""

from collections.abc import Callable
from typing import Any

from textual.app import App

from phasekeeper.domain.games import AnyState
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.language.preview import trial
from phasekeeper.language.roster import adding, editing, keys_to_add, keys_to_edit
from phasekeeper.rosters.document import typed_in
from phasekeeper.rosters.fields import Values
from phasekeeper.rosters.files import read_documents
from phasekeeper.rosters.games import READERS
from phasekeeper.rosters.library import save
from phasekeeper.rosters.party import table_of
from phasekeeper.session import Session
from phasekeeper.tui.draft import Draft
from phasekeeper.tui.setup.form import Form, Review


def open_form(app: App[Any], session: Session, who: str | None, take: Callable[[Draft | None], None]) -> None:
    """For `who`, or else for someone new."""
    rules = session.state.rules
    old = table_of(session.state, who) if who else {}

    def command(table: Values) -> str:
        return editing(old, table, rules) if who else adding(table, rules)

    def review(table: Values) -> Review:
        try:
            read_documents([typed_in(table)], rules)
        except Refusal as refusal:
            return Review(refusal)
        result = trial(session.history, command(table) or "show")
        values = figured(result.state, who) if result.state else {}
        return Review(next(iter(result.breaches), None), values, session.state)

    def keep(table: Values) -> str:
        state = trial(session.history, command(table) or "show").state or session.state
        return save(state, who or next(reversed(state.combatants)))

    def done(table: Values | None) -> None:
        take(Draft(text) if table is not None and (text := command(table)) else None)

    keys = keys_to_edit(rules) if who else keys_to_add(rules)
    app.push_screen(Form(who or "New combatant", keys, READERS[rules].usual, old, review, keep, in_fight=True), done)


def figured(state: AnyState, who: str | None = None) -> Values:
    """The characteristics of `who`, or else of the last to join."""
    sheet = state[who or next(reversed(state.combatants))].sheet
    return {"count": 1} | dict(READERS[state.rules].summary(sheet, state).data["characteristics"])
