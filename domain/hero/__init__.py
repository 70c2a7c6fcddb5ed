"""HERO System. `mechanic.py` says how a maneuver or a power takes part, and `registry.py` lists them."""
