"""Each game's part of the live screen. Only the game being played is imported."""

from pkgutil import resolve_name

from phasekeeper.tui.kit import Kit

_HERO = "phasekeeper.tui.hero.kit:HERO_KIT"
KITS = {"hero5": _HERO, "hero6": _HERO, "novus": "phasekeeper.tui.novus.kit:NOVUS_KIT"}
PICKERS = {"moves": "phasekeeper.tui.novus.learning:MovePicker"}  # the roster keys that a form offers as a list


def kit_for(rules: str) -> Kit:
    kit: Kit = resolve_name(KITS[rules])
    return kit
