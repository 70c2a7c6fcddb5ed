"""The names that the players must not hear, and whether a text holds one."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

TEXTS_KEPT = 4000
# Digits, and Latin, Greek and Cyrillic letters. In many other scripts, nothing parts a name from the words around it.
_IN_A_WORD = r"(?:[0-9A-Za-z]|(?=\w)[\u00c0-\u052f\u1e00-\u1fff])"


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
    is_spaced = not any(each.isalpha() and not re.match(_IN_A_WORD, each) for each in name)
    before = f"(?<!{_IN_A_WORD})" * (is_spaced and len(name) <= 6)
    ending = "(?:e?s)?" * (len(name) > 2) + f"(?!{_IN_A_WORD})"
    after = ending * (is_spaced and (len(name) <= 4 or not name[-1].isalpha()))
    # A one-letter name is matched as written, or every "a" would name him. In capitals, ß becomes SS.
    spelt = f"(?i:{re.escape(name)}|{re.escape(name.upper())})" if name[1:] else re.escape(name)
    return before + spelt + after
