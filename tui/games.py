"""Each game's part of the live screen."""

from phasekeeper.domain.games import PerGame
from phasekeeper.tui.kit import Kit

_HERO = "tui.hero.kit:HERO_KIT"
KITS = PerGame[Kit](hero5=_HERO, hero6=_HERO, novus="tui.novus.kit:NOVUS_KIT")
PICKERS = {"moves": "phasekeeper.tui.novus.learning:MovePicker"}  # the roster keys that a form offers as a list
