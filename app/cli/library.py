"""`library`: the combatants that are kept between fights."""

import click

from phasekeeper.cli.shell import db_option, json_option, report
from phasekeeper.domain.games import RULESETS
from phasekeeper.rosters.library import folder, library
from phasekeeper.text import columns, printable


@click.command("library")
@click.argument("words", nargs=-1)
@click.option("--rules", type=click.Choice(list(RULESETS), case_sensitive=False), help="Only this game's.")
@db_option
@json_option
def list_library(words: tuple[str, ...], rules: str | None) -> None:
    """List your saved combatants and the stock foes. In a fight, `bring` and `keep` use them."""
    found = library()
    kept = found.matching(" ".join(words), rules)
    rows = [[each.name, each.rules, "stock" if each.is_stock else each.path.name] for each in kept]
    for each, line in zip(kept, columns(rows), strict=True):
        path = click.format_filename(each.path)
        report({"name": each.name, "rules": each.rules, "stock": each.is_stock, "path": path}, [line])
    for note in (*(f"Left out: {problem}" for problem in found.problems), f"Your own are the rosters in {folder()}."):
        click.echo(printable(note), err=True)


COMMANDS = [list_library]
