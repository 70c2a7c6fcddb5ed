"""The clock, and spending a Phase. Nothing here names a maneuver or a power."""
