"""Playing from a seat: what a player may send, the menus that build it, and how it reaches the fight or the GM."""
