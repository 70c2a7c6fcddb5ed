"""The players' view, in a terminal or a browser."""

FIGHT_VARIABLE = "PHASEKEEPER_SERVED_FIGHT"
