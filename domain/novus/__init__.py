"""Novus, 1st edition."""
