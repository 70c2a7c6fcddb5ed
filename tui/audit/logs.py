"""Exporting and verifying the fight that is on the screen."""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from textual.app import App

from phasekeeper.domain.rulebook import Refusal
from phasekeeper.exports import LOG, WRITERS, export_to
from phasekeeper.store.history import History
from phasekeeper.store.verification import verify_stream
from phasekeeper.tui.paint import line
from phasekeeper.tui.panel import Ask, Page, Pick, refusal_line

GM, PLAYERS = "The GM's record", "What the players may know"
NO_HASH = "none"


def ask_to_export(app: App[Any], history: History) -> None:
    def ask_where(audience: str) -> None:
        players = audience == PLAYERS
        endings = ", ".join(WRITERS if players else (*WRITERS, LOG))
        stem = re.sub(r"\W+", "-", history.name).strip("-") or "fight"
        question = line(f"A file in {Path.cwd()}, or a path. Its ending picks the format: {endings}.")

        def write(typed: str) -> list[str]:
            path = Path(os.path.expanduser(typed))  # noqa: PTH111 (Path's raises on ~nobody)
            return export_to(history, path, players=players)

        _ask(app, Ask("Export", [question], default=f"{stem}{'-players' if players else ''}.html"), "Export", write)

    app.push_screen(Pick("Export", (GM, PLAYERS)), lambda audience: ask_where(audience) if audience else None)


def ask_to_verify(app: App[Any], history: History) -> None:
    def verify(head: str) -> list[str]:
        return verify_stream(history.stream, history.name, None if head == NO_HASH else head).lines()

    question = line("A head hash that somebody noted, if there is one:")
    _ask(app, Ask("Verify", [question], default=NO_HASH), "Verify", verify)


def _ask(app: App[Any], question: Ask, title: str, act: Callable[[str], Sequence[str]]) -> None:
    def report(answer: str) -> None:
        try:
            lines = [line(text) for text in act(answer)]
        except Refusal as refusal:
            lines = [refusal_line(refusal)]
        app.push_screen(Page(title, lines))

    app.push_screen(question, lambda answer: report(answer) if answer else None)
