"""Advice on how to split levels."""
