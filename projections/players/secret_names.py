"""The names that the players must not hear, and whether a text holds one."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache, partial
from unicodedata import east_asian_width, normalize

TEXTS_KEPT = 4000
# Digits, and Latin, Greek and Cyrillic letters. In many other scripts, nothing parts a name from the words around it.
_WESTERN = r"(?:[0-9A-Za-z]|(?=\w)[\u00c0-\u052f\u1e00-\u1fff])"
_ANY_BUT_KANA = r"[^\W_\u3040-\u30ff]"
_usual_form = partial(normalize, "NFKC")  # of full-width letters, say


class SecretNames:
    def __init__(self, names: Collection[str], present: Iterable[str]) -> None:
        longest_first = sorted(map(_usual_form, names), key=len, reverse=True)
        self._pattern = re.compile(f"(?=({'|'.join(map(_naming, longest_first))}))") if names else None
        # Those in view whose name holds a secret one, as Dire Wolf holds Wolf.
        in_view = (_usual_form(who) for who in present if who not in names)
        self._longer = [re.compile(re.escape(who)) for who in in_view if self._pattern and self._pattern.search(who)]
        self.are_in = lru_cache(TEXTS_KEPT)(self._are_in)  # the same few labels come again and again

    def _are_in(self, text: str) -> bool:
        if self._pattern is None:
            return False
        text = _usual_form(text)
        harmless = [found.span() for each in self._longer for found in each.finditer(text)]
        named = (found.span(1) for found in self._pattern.finditer(text))
        return any(all(start < first or last < end for first, last in harmless) for start, end in named)


def _naming(name: str) -> str:
    """The longer a name, the less likely that another word holds it by chance, as "damage" holds Mage."""
    # A one-letter name is matched as written, or every "a" would name him. In capitals, ß becomes SS.
    spelt = f"(?i:{_spaced_or_not(name)}|{_spaced_or_not(name.upper())})" if name[1:] else re.escape(name)
    if any(each.isalpha() and not re.match(_WESTERN, each) for each in name):
        is_short = sum(1 + (east_asian_width(each) == "W") for each in name) <= 2
        return f"(?<!{_ANY_BUT_KANA}){spelt}(?!{_ANY_BUT_KANA})" if is_short else spelt
    before = "" if len(name) > 6 else f"(?<!{_WESTERN})"
    after = "" if len(name) > 4 and name[-1].isalpha() else "(?:e?s)?" * (len(name) > 2) + f"(?!{_WESTERN})"
    return before + spelt + after


def _spaced_or_not(name: str) -> str:
    return "[ ・]?".join(map(re.escape, re.split("[ ・]", name)))
