"""One module for each maneuver: its rule, its figures, its events and its hooks."""
