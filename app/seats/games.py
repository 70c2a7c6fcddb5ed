"""Each game's part of a seat."""

from phasekeeper.seats.hero.kit import HERO
from phasekeeper.seats.menu import Choices, Kit, Menu, Player
from phasekeeper.seats.novus.kit import NOVUS
from phasekeeper.seats.seat import Seat

KITS: dict[str, Kit] = {"hero5": HERO, "hero6": HERO, "novus": NOVUS}


def menu_for(seat: Seat, who: str, choices: Choices) -> Menu:
    menus = KITS[seat.state.rules].menus
    return menus.get(choices.get("menu", ""), menus[""])(Player(seat, who, choices))
