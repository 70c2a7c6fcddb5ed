"""HERO System. Each module holds one topic: its rules, its commands and its events."""
