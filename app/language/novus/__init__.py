"""Novus's verbs, and how their words are read."""
