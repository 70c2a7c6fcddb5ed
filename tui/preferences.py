"""The one thing that the TUI remembers between sittings: its theme."""

from contextlib import suppress

from platformdirs import user_config_path


class Preferences:
    def __init__(self) -> None:
        self._path = user_config_path("phasekeeper", appauthor=False) / "theme"
        self.theme = ""
        with suppress(OSError, UnicodeError):
            self.theme = self._path.read_text(encoding="utf-8").strip()

    def keep_theme(self, name: str) -> None:
        if name != (self.theme or "textual-dark"):
            self.theme = name
            with suppress(OSError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._path.write_text(name, encoding="utf-8")
