"""HERO's panels."""
