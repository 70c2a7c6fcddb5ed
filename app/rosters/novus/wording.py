"""A first reading of a card's text, for the GM to confirm. Only a whole sentence counts, so an "if" is never lost."""

import re

from phasekeeper.rosters.fields import Values

_IT = r"(?:(?:it|(?:the|this) (?:attack|move|blow|shot|strike|character)) )?"
_DEALS = _IT + r"(?:deals?|does|causes?|inflicts?)"
_DAMAGE = r"(?:points? of )?(?:base )?damage"
_PLAIN: dict[str, Values] = {
    rf"no damage is (?:done|dealt|caused)|{_DEALS} no damage|no damage": {"harmless": True},
    rf"no attack(?: roll)? is made|{_IT}makes no attack|{_IT}is not an attack": {"does": "other"},
    r"(?:as|like|works like) (?:a )?basic block\b.*": {"does": "block"},
    r"(?:as|like|works like) (?:a )?basic dodge\b.*": {"does": "dodge"},
    rf"{_IT}ignores (?:all )?armou?r|armou?r is ignored": {"ignores_armor": True},
    rf"(?:{_DEALS} )?no scaled damage(?: is (?:done|dealt))?": {"scaled": False},
    rf"{_DEALS} (?:only )?half damage": {"halved": True},
    rf"{_DEALS} double base damage|base damage is doubled": {"multiply": 2},
    r"edged weapons only|(?:needs|requires) an edged weapon": {"needs": ["edged"]},
    r"bows only|(?:needs|requires) a bow": {"needs": ["bow"]},
    r"(?:needs|requires) a shield": {"needs": ["shield"]},
}
_MORE = re.compile(
    rf"{_DEALS} (?:an (?:extra|additional) |\+)([0-9]{{1,2}}) {_DAMAGE}"
    r"|base damage (?:is increased by |\+)([0-9]{1,2})"
)


def first_reading(text: str, defense: int) -> Values:
    table: Values = {}
    for sentence in re.split(r"[.!](?: |$)", text.casefold()):
        for pattern, keys in _PLAIN.items():
            table |= keys if re.fullmatch(pattern, sentence) else {}
        if found := _MORE.fullmatch(sentence):
            table["damage"] = int(found[1] or found[2])
    return table | ({"does": "dodge"} if table.get("does") == "other" and defense > 0 else {})
