"""Forecasts and matchups on the screens."""
