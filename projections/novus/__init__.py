"""Read models of a Novus fight."""
