"""Read models of a HERO fight."""
