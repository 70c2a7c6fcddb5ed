"""The `phasekeeper` command, which gathers the subcommands."""

import click

from phasekeeper.cli import fights, forecast, library, logs, players, rosters, screens
from phasekeeper.cli.shell import Program, db_option, json_option


@click.group(
    cls=Program,
    invoke_without_command=True,
    commands=[
        *screens.COMMANDS,
        *players.COMMANDS,
        *fights.COMMANDS,
        *forecast.COMMANDS,
        *rosters.COMMANDS,
        *library.COMMANDS,
        *logs.COMMANDS,
    ],
)
@click.version_option(package_name="phasekeeper")
@db_option
@json_option
@click.pass_context
def main(context: click.Context) -> None:
    """Run, replay and audit HERO System and Novus fights. With no command, opens the home screen."""
    if context.invoked_subcommand is None:
        screens.home()
