"""Each game's verbs: its own, and then those that all games share."""

from collections.abc import Callable, Sequence

from phasekeeper.language import audit, common, forecast, roster
from phasekeeper.language.hero import verbs as hero
from phasekeeper.language.hero.attack import attack_modifier
from phasekeeper.language.novus import verbs as novus
from phasekeeper.language.novus.actions import modifier as novus_modifier
from phasekeeper.language.verb import AnyReader, Verb

GAME_VERBS: dict[str, Sequence[Verb]] = {"hero5": hero.VERBS, "hero6": hero.VERBS, "novus": novus.VERBS}
_MODIFIERS: dict[str, Callable[[AnyReader], object]] = {
    "hero5": attack_modifier,
    "hero6": attack_modifier,
    "novus": novus_modifier,
}

VERBS = {
    rules: (*own, *common.VERBS, *roster.VERBS, *audit.verbs(_MODIFIERS[rules]), *forecast.VERBS)
    for rules, own in GAME_VERBS.items()
}
