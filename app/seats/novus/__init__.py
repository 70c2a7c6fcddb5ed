"""A seat in a Novus fight."""
