"""The `phasekeeper` command, which gathers the subcommands."""

import click

from phasekeeper.cli import screens
from phasekeeper.cli.shell import Program, db_option, json_option


@click.group(cls=Program, invoke_without_command=True)
@click.version_option(package_name="phasekeeper")
@db_option
@json_option
@click.pass_context
def main(context: click.Context) -> None:
    """Run, replay and audit HERO System and Novus fights. With no command, opens the home screen."""
    if context.invoked_subcommand is None:
        screens.home()
