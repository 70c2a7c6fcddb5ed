"""Subcommands that open the TUI."""

import click

COMMANDS: list[click.Command] = []


def home() -> None:
    raise click.UsageError("Name a command.")
