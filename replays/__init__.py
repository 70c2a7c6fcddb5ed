"""Recorded fights with their rosters."""
