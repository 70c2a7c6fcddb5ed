"""An attack from its declaration to its aftermath. Nothing here names a maneuver or a power."""
