"""Keys that can be read, but that the power they are given for would not play."""

from collections.abc import Iterable
from typing import get_args

from phasekeeper.domain.hero.advantages import ONLY_RESTORES
from phasekeeper.domain.hero.model.abilities import TURN, Sense
from phasekeeper.domain.hero.model.sheet import Attack, ConstantPower, parted
from phasekeeper.domain.hero.powers.succor import PERSISTENT
from phasekeeper.domain.hero.powers.wall import FIGURES
from phasekeeper.rosters.fields import Fields
from phasekeeper.rosters.hero.meanings import ATTACK, POWER
from phasekeeper.rosters.meanings import Meaning
from phasekeeper.text import instead

# Each with its field. The rest are harmless on another power, or release 1 took them on any.
_ATTACK_KEYS = {"gives": "gives", "str": "strength", "changes": "changes"}
_POWER_KEYS = {key: key for key in ("against", "affects", "every", "only_restores")}
_ONLY_FOR = {ONLY_RESTORES: ("aid", "succor", "transfer"), PERSISTENT: ("succor",)}


def check_attack(fields: Fields, attack: Attack) -> None:
    _check_keys(fields, attack, _ATTACK_KEYS, ATTACK)
    for word, powers in _ONLY_FOR.items():
        if attack.has(word) and attack.power not in powers:
            fields.problem(None, f'"{word}" does nothing for {attack.power}. Leave it out, or use `note`.')
    if attack.power == "darkness":
        _check_words(fields, "affects", attack.traits, get_args(Sense))
    if attack.power == "wall":
        _check_words(fields, "changes", dict(attack.changes), FIGURES)
    priced = attack.active_points is not None or attack.end is not None
    if attack.power in ("darkness", "change environment", "wall") and not priced:
        fields.problem(None, f"{attack.name} has no dice to be priced by. Give its `active_points`.")
    if attack.power != "heal":
        _check_turns(fields, "fade", attack.fade)


def check_power(fields: Fields, power: ConstantPower) -> None:
    if power.power not in ("", "other"):
        _check_keys(fields, power, _POWER_KEYS, POWER)
    if power.power == "invisibility":
        _check_words(fields, "affects", parted(power.affects), get_args(Sense))
    _check_turns(fields, "every", power.every)
    _check_turns(fields, "fade", power.fade)


def _check_keys(
    fields: Fields, ability: Attack | ConstantPower, keys: dict[str, str], meanings: Iterable[Meaning]
) -> None:
    for each in meanings:
        if each.keys in keys and getattr(ability, keys[each.keys]) and ability.power not in each.powers:
            fields.problem(each.keys, f"`{each.keys}` does nothing for {ability.power}. Leave it out, or use `note`.")


def _check_words(fields: Fields, key: str, words: Iterable[str], known: tuple[str, ...]) -> None:
    for word in words:
        if word not in known:
            fields.problem(key, f'`{key}` cannot name "{word}" here. {instead(word, known)}')


def _check_turns(fields: Fields, key: str, segments: int) -> None:
    if segments % TURN:
        fields.problem(key, f'`{key}` is played after Segment 12. Give whole Turns, like "turn" or "minute".')
