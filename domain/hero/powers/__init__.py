"""One module for each power: its rule, its events and its hooks."""
