"""HERO in a roster: its keys, read, written and summarised."""
