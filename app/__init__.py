"""Phasekeeper: run, replay and audit HERO System and Novus fights."""
