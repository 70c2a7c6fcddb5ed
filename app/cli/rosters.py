"""`check`: what rosters hold, and all that is wrong with them."""

from collections import Counter
from pathlib import Path

import click

from phasekeeper.cli.shell import db_option, json_option, report
from phasekeeper.domain.games import RULESETS
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.rosters.files import Checked, check_documents, games_for, open_documents
from phasekeeper.rosters.games import READERS
from phasekeeper.rosters.summaries import listed

_FILE = click.Path(path_type=Path, readable=False, allow_dash=True)


@click.command()
@click.argument("rosters", nargs=-1, required=True, type=_FILE)
@click.option("--rules", type=click.Choice(list(RULESETS), case_sensitive=False), help="Unless the files tell.")
@click.option("--toml", "out", type=_FILE, metavar="OUT", help="Write it all as one TOML roster; - prints it.")
@db_option
@json_option
def check(rosters: tuple[Path, ...], rules: str | None, out: Path | None) -> None:
    """Read rosters and show what they hold."""
    documents = open_documents(rosters)
    checked = check_documents(documents, rules or games_for(documents)[0])
    if out:
        _write(checked, out)
    else:
        _show(checked)


def _show(checked: Checked) -> None:
    rules, sheets = checked.roster.rules, checked.roster.sheets
    sizes = Counter(sheet.group for sheet in sheets)
    wants_json = click.get_current_context().meta.get("json")
    shown = set()
    for sheet in sheets:
        if sheet.group and sheet.group in shown and not wants_json:
            continue
        shown.add(sheet.group)
        summary = READERS[rules].summary(sheet, checked.state)
        notes = [*sheet.notes, *checked.remarks[sheet.name]]
        title = f"{sheet.group} ×{sizes[sheet.group]}" if sheet.group else sheet.name
        wounds = (f"{lost} {gauge.upper()} lost" for gauge, lost in sheet.wounds.items())
        body = [*summary.lines, *["Notes"] * bool(notes), *(f"  - {note}" for note in notes)]
        report(
            {"name": sheet.name, "rules": rules, "side": sheet.side} | summary.data | {"notes": notes},
            [
                f"{title} ({listed(RULESETS[rules].title, sheet.side, sheet.hidden and 'hidden', *wounds)})",
                *(f"  {line}" for line in body),
                "",
            ],
        )
    if not sheets:
        names = [table["name"] for tables in checked.values.values() if isinstance(tables, list) for table in tables]
        report({"rules": rules, "adds": names}, [f"No combatants. For {RULESETS[rules].title}: {listed(*names)}."])


def _write(checked: Checked, out: Path) -> None:
    from phasekeeper.rosters import tomlfile

    text = tomlfile.write(checked.values)
    if str(out) == "-":
        report({"toml": text}, text.splitlines())
        return
    try:
        with out.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError as error:
        raise BadInput(f"{out} exists already. Give a new file's name.") from error
    except OSError as error:
        raise BadInput(f"{out} cannot be written: {error.strerror}.") from error
    report({"path": str(out), "combatants": len(checked.roster.sheets)}, [f"Wrote {out}."])


COMMANDS = [check]
