"""Novus in a roster: its keys, Moves and cards."""
