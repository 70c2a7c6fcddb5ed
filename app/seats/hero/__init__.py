"""A seat in a HERO fight."""
