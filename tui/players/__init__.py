"""The players in a terminal: their view, and the GM's screens for their seats."""
