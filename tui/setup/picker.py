"""Choosing files: by arrows through folders, or by a path that is typed, pasted or dropped on the terminal."""

import asyncio
import os
import shlex
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path
from typing import ClassVar
from urllib.parse import unquote

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input

from phasekeeper.rosters.document import CORRECTIONS
from phasekeeper.rosters.formats import ENDINGS
from phasekeeper.rosters.library import combatants_in
from phasekeeper.tui.paint import Span, fit, line
from phasekeeper.tui.panel import Panel
from phasekeeper.tui.setup.choosing import tick
from phasekeeper.tui.widgets.command_line import Field
from phasekeeper.tui.widgets.menu import Item, Menu

MOST_LISTED = 500
MOST_NAMED = 60  # files that are opened to say who is in them


class FilePicker(Panel[list[Path]]):
    DEFAULT_CSS = "FilePicker Field { margin: 0 1; background: $panel; }"
    KEYS = (("enter", "take or open"), ("tab", "tick, to take several"))
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "step(1)"),
        Binding("up", "step(-1)"),
        Binding("tab", "tick", priority=True),
    ]

    def __init__(self, folder: Path, endings: tuple[str, ...] = ENDINGS) -> None:
        super().__init__("Files")
        self.add_class("tall")
        self._folder = folder
        self._endings = endings
        self._names: dict[Path, str] = {}  # of the combatants in each file, as they are read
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
        self.run_worker(self._read_names(), exclusive=True)

    async def _read_names(self) -> None:
        """One file at a time, between key presses."""
        paths = [item.value[0] for item in self._menu.items if isinstance(item.value, tuple) and not item.value[1:]]
        for path in [each for each in paths if each not in self._names and self._is_roster(each.name)][:MOST_NAMED]:
            kept = await asyncio.to_thread(combatants_in, path) if self._endings == ENDINGS else ()
            self._names[path] = ", ".join(dict.fromkeys(each.name for each in kept))
            self._menu.retell(list(self._items()))

    def _is_roster(self, name: str) -> bool:
        return name.casefold().endswith(self._endings) and not name.endswith(CORRECTIONS)

    def _items(self) -> Iterator[Item]:
        dropped = _dropped(self._field.value)
        if dropped[1:]:
            yield Item(line(Span(f"These {len(dropped)} files", "bold")), dropped)
            return
        typed = str(dropped[0]) if dropped else _cleaned(self._field.value).replace("\\ ", " ")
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
        files = [folder / name for is_file, name in found if is_file and (self._is_roster(name) or name == wanted)]
        for path in files[:MOST_LISTED]:
            yield Item(
                line(
                    tick(path in self._ticked),
                    path.name,
                    Span(f"  {fit(self._names.get(path, ''), 50)}".rstrip(), "dim"),
                ),
                (path,),
            )
        if 1 < len(files) <= MOST_LISTED:
            yield Item(line(Span(f"All {len(files)} of these", "bold")), tuple(files))
        elif not files:
            lacks = f'has "{wanted}" in its name and ends' if wanted else "ends"
            yield Item(line(Span(f"No file here {lacks} in {', '.join(self._endings)}.", "dim")))
        folders = [name for is_file, name in found if not is_file][:MOST_LISTED]
        for name in [*folders, *([".."] if "..".startswith(wanted) else [])]:
            yield Item(line(Span(f"{name}{os.sep}", "accent")), folder / name)


def _dropped(typed: str) -> tuple[Path, ...]:
    """The files that were dropped on the terminal, which quotes their paths or escapes them in its own way."""
    for posix in (True, False):
        with suppress(ValueError):
            paths = tuple(map(_cleaned, shlex.split(typed, posix=posix)))
            if paths and all(map(os.path.isfile, paths)) and (paths[1:] or os.sep in paths[0]):
                return tuple(map(Path, paths))
    return ()


def _cleaned(typed: str) -> str:
    typed = typed.strip()
    typed = typed[1:].removesuffix(typed[0]) if typed[:1] in ("'", '"') else typed
    return unquote(typed.removeprefix("file://")) if typed.startswith("file://") else typed


def _fits(name: str, wanted: str) -> bool:
    if name.startswith((".", "~$")) and not wanted.startswith("."):
        return False
    return wanted.casefold() in name.casefold() or fnmatch(name.casefold(), wanted.casefold())
