"""Exporting, verifying and importing a fight."""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from textual.app import App

from phasekeeper.domain.plural import counted
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.exports import LOG, RECAP, ROSTER, WRITERS, export_to
from phasekeeper.progress import Progress
from phasekeeper.session import Store
from phasekeeper.store.catalogue import LONGEST_NAME
from phasekeeper.store.history import History
from phasekeeper.store.stream import Stream
from phasekeeper.store.verification import verify_stream
from phasekeeper.tui.job import run_job
from phasekeeper.tui.paint import line
from phasekeeper.tui.panel import Ask, Pick
from phasekeeper.tui.setup.picker import FilePicker

GM, PLAYERS, STORY, CAST = "The GM's record", "What the players may know", "A recap for the players", "Its roster"
NO_HASH = "none"

# For each, what is added to the file's name, and the endings that it may have, the usual one first.
_EXPORTS: dict[str, tuple[str, Sequence[str]]] = {
    GM: ("", (".html", *WRITERS, LOG)),
    PLAYERS: ("-players", (".html", *WRITERS)),
    STORY: ("-recap", [*RECAP]),
    CAST: ("", (ROSTER,)),
}


def ask_to_export(app: App[Any], history: History) -> None:
    def ask_where(kind: str) -> None:
        suffix, endings = _EXPORTS[kind]
        stem = re.sub(r"\W+", "-", history.name).strip("-") or "fight"
        formats = ", ".join(dict.fromkeys(endings))
        question = line(f"A file in {Path.cwd()}, or a path. Its ending picks the format: {formats}.")

        def write(typed: str, progress: Progress) -> list[str]:
            path = Path(os.path.expanduser(typed))  # noqa: PTH111 (Path's raises on ~nobody)
            own = History(history.name, history.stream, history.failure)
            return export_to(own, path, players=kind == PLAYERS, recap=kind == STORY, progress=progress).lines

        _ask(app, Ask("Export", [question], default=f"{stem}{suffix}{endings[0]}"), "Export", write)

    app.push_screen(Pick("Export", _EXPORTS), lambda kind: ask_where(kind) if kind else None)


def ask_to_verify(app: App[Any], stream: Stream, name: str) -> None:
    def verify(head: str, progress: Progress) -> list[str]:
        return verify_stream(stream, name, None if head == NO_HASH else head, progress).lines()

    question = line("A head hash that somebody noted, if there is one:")
    _ask(app, Ask("Verify", [question], default=NO_HASH), "Verify", verify)


def ask_to_import(app: App[Any], store: Store, done: Callable[[], None]) -> None:
    def take_in(path: Path, progress: Progress) -> list[str]:
        try:
            name = store.catalogue.free_name(path.stem[: LONGEST_NAME - 5])
            history = store.import_log(path, name, progress).history
        except Refusal as refusal:
            return [refusal.message, f"{path.name} was not imported."]
        return [
            f"Imported {history.name}: {counted(history.fight.version, 'entry', 'entries')}.",
            history.warning or "It verifies.",
        ]

    def start(paths: list[Path] | None) -> None:
        if paths:
            run_job(app, "Import", lambda progress: [each for path in paths for each in take_in(path, progress)], done)

    app.push_screen(FilePicker(Path.cwd(), (LOG,)), start)


def _ask(app: App[Any], question: Ask, title: str, act: Callable[[str, Progress], Sequence[str]]) -> None:
    def start(answer: str | None) -> None:
        if answer:
            run_job(app, title, lambda progress: act(answer, progress))

    app.push_screen(question, start)
