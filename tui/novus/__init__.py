"""Novus's panels."""
