"""A first reading of a card's text, for the GM to confirm. Only a whole sentence counts, so an "if" is never lost."""

import re

from phasekeeper.rosters.fields import Values

_IT = r"(?:(?:it|(?:the|this) (?:attack|move|blow|shot|strike|character)) )?"
_DEALS = _IT + r"(?:deals?|does|causes?|inflicts?)"
_DAMAGE = r"(?:points? of )?(?:base )?damage"
_WEAPONS = {"edged": "edged|slashing", "pointed": "pointed|piercing", "blunt": "blunt|bashing", "thrown": "thrown"}
_PLAIN: dict[str, Values] = {
    rf"no damage is (?:done|dealt|caused)|{_DEALS} no damage|no damage": {"harmless": True},
    rf"no attack(?: roll)? is made|{_IT}makes no attack|{_IT}is not an attack": {"does": "other"},
    r"(?:as|like|works like) (?:a )?basic block\b.*": {"does": "block"},
    r"(?:as|like|works like) (?:a )?basic dodge\b.*": {"does": "dodge"},
    rf"{_IT}ignores (?:all )?armou?r|armou?r is ignored": {"ignores_armor": True},
    rf"(?:{_DEALS} )?no scaled damage(?: is (?:done|dealt))?": {"scaled": False},
    rf"{_DEALS} (?:only )?half damage": {"halved": True},
    rf"{_DEALS} double base damage|base damage is doubled": {"multiply": 2},
    **{
        rf"(?:{words}) weapons only|(?:needs|requires) an? (?:{words}) weapon": {"needs": [need]}
        for need, words in _WEAPONS.items()
    },
    r"bows only|(?:needs|requires) a bow": {"needs": ["bow"]},
    r"(?:needs|requires) a shield": {"needs": ["shield"]},
}
_GOES_ON = re.compile(r"basic (?:block|dodge)\b.", re.IGNORECASE)
_MORE = re.compile(
    rf"{_DEALS} (?:an (?:extra|additional) |\+)([0-9]{{1,2}}) {_DAMAGE}"
    r"|base damage (?:is increased by |\+)([0-9]{1,2})"
)


def _sentences(text: str) -> list[str]:
    return [each for each in re.split(r"(?<!\bvs)[.!](?: |$)", text) if each]


def _keys(sentence: str) -> Values:
    if found := _MORE.fullmatch(sentence.casefold()):
        return {"damage": int(found[1] or found[2])}
    return next((keys for pattern, keys in _PLAIN.items() if re.fullmatch(pattern, sentence.casefold())), {})


def first_reading(text: str, defense: int) -> Values:
    table: Values = {}
    for keys in map(_keys, _sentences(text)):
        table |= keys | ({"needs": [*table["needs"], *keys["needs"]]} if "needs" in table and "needs" in keys else {})
    return table | ({"does": "dodge"} if table.get("does") == "other" and defense > 0 else {})


def unread(text: str) -> list[str]:
    """The sentences that the first reading skips, or of which it takes only the start."""
    return [each for each in _sentences(text) if not _keys(each) or _GOES_ON.search(each)]
