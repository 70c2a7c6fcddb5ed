"""Choosing files: by arrows through folders, or by a path that is typed, pasted or dropped on the terminal."""

import os
import shlex
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path
from typing import ClassVar
from urllib.parse import unquote

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input

from phasekeeper.rosters.document import CORRECTIONS
from phasekeeper.rosters.formats import ENDINGS
from phasekeeper.tui.paint import Span, line
from phasekeeper.tui.panel import Panel
from phasekeeper.tui.setup.choosing import tick
from phasekeeper.tui.widgets.command_line import Field
from phasekeeper.tui.widgets.menu import Item, Menu

MOST_LISTED = 500


class FilePicker(Panel[list[Path]]):
    DEFAULT_CSS = "FilePicker Field { margin: 0 1; background: $panel; }"
    KEYS = (("enter", "take or open"), ("tab", "tick, to take several"))
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "step(1)"),
        Binding("up", "step(-1)"),
        Binding("tab", "tick", priority=True),
    ]

    def __init__(self, folder: Path) -> None:
        super().__init__("Files")
        self.add_class("tall")
        self._folder = folder
        self._ticked: dict[Path, None] = {}
        self._field = Field(placeholder="Type to narrow the list, or give a path")
        self._menu = Menu()
        self._menu.can_focus = False

    def body(self) -> ComposeResult:
        yield self._field
        yield self._menu

    def on_mount(self) -> None:
        self._list()

    def on_input_changed(self, message: Input.Changed) -> None:
        message.stop()
        self._list()

    def on_input_submitted(self, message: Input.Submitted) -> None:
        message.stop()
        self._menu.action_choose()

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        message.stop()
        if isinstance(message.value, Path):
            self._enter(message.value)
        else:
            self.dismiss([*self._ticked | dict.fromkeys(message.value)])

    def action_step(self, step: int) -> None:
        self._menu.action_step(step)

    def action_tick(self) -> None:
        if isinstance(value := self._menu.value, Path):
            self._enter(value)
        elif value:
            untick = all(path in self._ticked for path in value)
            self._ticked = {path: None for path in (*self._ticked, *value) if not (untick and path in value)}
            self._list(self._menu.cursor)

    def _enter(self, folder: Path) -> None:
        self._folder = Path(os.path.normpath(folder))
        self._field.put("")
        self._list()

    def _list(self, cursor: int = 0) -> None:
        self._menu.show(list(self._items()), cursor)

    def _items(self) -> Iterator[Item]:
        if dropped := _several(self._field.value):
            yield Item(line(Span(f"These {len(dropped)} files", "bold")), dropped)
            return
        typed = _cleaned(self._field.value)
        folder_typed, wanted = os.path.split(os.path.expanduser(typed))  # noqa: PTH111 (Path's raises on ~nobody)
        folder = self._folder / folder_typed
        self.entitle(os.path.normpath(folder))
        try:
            with os.scandir(folder) as entries:
                found = [(not entry.is_dir(), entry.name) for entry in entries if _fits(entry.name, wanted)]
        except (OSError, ValueError) as error:
            found = []
            yield Item(line(Span(f"This folder cannot be read: {getattr(error, 'strerror', error)}.", "bad")))
        found.sort(key=lambda each: (each[1] != wanted, each[1].casefold()))
        files = [folder / name for is_file, name in found if is_file and (_is_roster(name) or name == wanted)]
        for path in files[:MOST_LISTED]:
            yield Item(line(tick(path in self._ticked), path.name), (path,))
        if 1 < len(files) <= MOST_LISTED:
            yield Item(line(Span(f"All {len(files)} of these", "bold")), tuple(files))
        elif not files:
            lacks = f'has "{wanted}" in its name and ends' if wanted else "ends"
            yield Item(line(Span(f"No file here {lacks} in {', '.join(ENDINGS)}.", "dim")))
        folders = [name for is_file, name in found if not is_file][:MOST_LISTED]
        for name in [*folders, *([".."] if "..".startswith(wanted) else [])]:
            yield Item(line(Span(f"{name}{os.sep}", "accent")), folder / name)


def _cleaned(typed: str) -> str:
    """A terminal quotes or escapes the path of a file that is dropped on it."""
    typed = typed.strip().strip("'\"")
    return unquote(typed.removeprefix("file://")) if typed.startswith("file://") else typed.replace("\\ ", " ")


def _several(typed: str) -> tuple[Path, ...]:
    """The files, if more than one was dropped on the terminal."""
    try:
        paths = tuple(map(_cleaned, shlex.split(typed)))
    except ValueError:
        return ()
    return tuple(map(Path, paths)) if paths[1:] and all(map(os.path.isfile, paths)) else ()


def _fits(name: str, wanted: str) -> bool:
    if name.startswith(".") and not wanted.startswith("."):
        return False
    return wanted.casefold() in name.casefold() or fnmatch(name.casefold(), wanted.casefold())


def _is_roster(name: str) -> bool:
    return name.casefold().endswith(ENDINGS) and not name.endswith(CORRECTIONS)
