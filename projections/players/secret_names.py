"""The names that the players must not hear, and whether a text holds one."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

TEXTS_KEPT = 4000


class SecretNames:
    def __init__(self, names: Collection[str], present: Iterable[str]) -> None:
        self._pattern = re.compile("|".join(map(_naming, sorted(names)))) if names else None
        # Those in view whose name holds a secret one, as Dire Wolf holds Wolf.
        self._longer = [who for who in present if who not in names and self._is_named(who)]
        self.are_in = lru_cache(TEXTS_KEPT)(self._are_in)  # the same few labels come again and again

    def _are_in(self, text: str) -> bool:
        for name in self._longer:
            if name in text:
                return any(map(self.are_in, text.split(name)))
        return self._is_named(text)

    def _is_named(self, text: str) -> bool:
        return bool(self._pattern and self._pattern.search(text))


def _naming(name: str) -> str:
    """The longer a name, the less likely that another word holds it by chance, as "damage" holds Mage."""
    before = "" if len(name) > 6 else r"(?<![^\W_])"
    after = "" if len(name) > 4 and name[-1].isalpha() else r"(?:e?s)?" * (len(name) > 2) + r"(?![^\W_])"
    # A one-letter name is matched as written, or every "a" would name him.
    return f"(?{'i' if name[1:] else ''}:{before}{re.escape(name)}{after})"
