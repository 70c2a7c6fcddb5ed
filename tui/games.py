"""Each game's part of the live screen."""

from phasekeeper.tui.hero.kit import HERO_KIT
from phasekeeper.tui.kit import Kit
from phasekeeper.tui.novus.kit import NOVUS_KIT

KITS: dict[str, Kit] = {"hero5": HERO_KIT, "hero6": HERO_KIT, "novus": NOVUS_KIT}
