"""`check`: what rosters hold, and all that is wrong with them."""

import os
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import click

from phasekeeper.cli.shell import db_option, json_option, report
from phasekeeper.domain.games import RULESETS
from phasekeeper.domain.rulebook import TITLES, BadInput
from phasekeeper.language.words import Word, Words
from phasekeeper.rosters.fields import Cell
from phasekeeper.rosters.files import Checked, check_documents, games_for, open_documents
from phasekeeper.rosters.formats import open_document
from phasekeeper.rosters.games import READERS
from phasekeeper.rosters.limits import LARGEST_TEXT
from phasekeeper.rosters.summary import Tallied, Tally, listed, remarks, wounds_of
from phasekeeper.store.room import require_small
from phasekeeper.text import printable, tidy

_FILE = click.Path(path_type=Path, readable=False, allow_dash=True)


@click.command()
@click.argument("rosters", nargs=-1, required=True, type=_FILE)
@click.option("--rules", type=click.Choice(list(RULESETS), case_sensitive=False), help="Unless the files tell.")
@click.option("--toml", "out", type=_FILE, metavar="OUT", help="Write it all as one TOML roster; - prints it.")
@click.option(
    "--cover",
    "covers",
    multiple=True,
    metavar='"LEVEL=ATTACK, …"',
    help="Say what a level in a Hero Designer file covers. This is kept beside the file.",
)
@db_option
@json_option
def check(rosters: tuple[Path, ...], rules: str | None, out: Path | None, covers: tuple[str, ...]) -> None:
    """Read rosters and show what they hold."""
    if covers and rosters[1:]:
        raise click.UsageError("--cover corrects one file at a time.")
    _settle(rosters[0], covers)
    documents = open_documents(rosters)
    checked = check_documents(documents, rules or games_for(documents)[0])
    require_small(checked.roster.commands)
    if out:
        _write(checked, out)
        _note(checked.roster.notes, err=True)
    else:
        _show(checked, {str(each.combatants[0]["name"]): each.tally for each in documents if isinstance(each, Tallied)})
        if any(not guess.settled for document in documents for guess in document.guesses) and not _wants_json():
            click.echo(
                'To correct what a level covers, for good: phasekeeper check FILE --cover "LEVEL=ATTACK, ATTACK"'
            )


def _settle(path: Path, corrections: Sequence[str]) -> None:
    """All are understood before any is kept."""
    guesses = {guess.name: guess for guess in open_document(path).guesses} if corrections else {}
    if corrections and not guesses:
        raise BadInput(f"Nothing in {path.name} was guessed. --cover is for narrow levels in Hero Designer files.")
    settled = []
    for correction in corrections:
        level, _, names = correction.rpartition("=")
        if not level.strip() or not names.strip(" ,;"):
            raise click.UsageError(f'Write --cover "LEVEL=ATTACK, ATTACK". The levels: {listed(*guesses)}.')
        guess = guesses[_one_of(guesses, level, "a level that was guessed at")]
        what = "an attack, a group or a maneuver of this character's"
        settled.append((guess, [_one_of(guess.choices, name, what) for name in Cell(names).items() if name.strip()]))
    for guess, covers in settled:
        document = open_document(path)
        if document.correct:
            document.correct(guess.settled_in(document.combatants[0], covers), (guess.key, guess.name))


def _one_of(names: Collection[str], typed: str, what: str) -> str:
    return Words([Word(tidy(typed), 0, quoted=True)]).name(what, names)


def _wants_json() -> bool:
    return bool(click.get_current_context().meta.get("json"))


def _show(checked: Checked, tallies: Mapping[str, Tally]) -> None:
    rules, sheets = checked.roster.rules, checked.roster.sheets
    sizes = Counter(sheet.group for sheet in sheets)
    shown = set()
    for sheet in sheets:
        if sheet.group and sheet.group in shown and not _wants_json():
            continue
        shown.add(sheet.group)
        summary = READERS[rules].summary(sheet, checked.state)
        notes = [*sheet.notes, *checked.remarks[sheet.name]]
        notes += checked.roster.notes if _wants_json() and sheet is sheets[0] else ()
        title = f"{sheet.group} ×{sizes[sheet.group]}" if sheet.group else sheet.name
        body = [*summary.lines, *remarks("Notes", notes)]
        data = {"name": sheet.name, "rules": rules, "side": sheet.side} | summary.data | {"notes": notes}
        if tally := tallies.get(sheet.name) or tallies.get(sheet.group):
            data["purchases"] = tally.data
            body.append(str(tally))
        report(
            data,
            [
                f"{title} ({listed(TITLES[rules], sheet.side, sheet.hidden and 'hidden', *wounds_of(sheet))})",
                *(f"  {line}" for line in body),
                "",
            ],
        )
    additions = READERS[rules].additions(checked.state)
    if not sheets or (additions and not _wants_json()):
        names = [table["name"] for tables in checked.values.values() if isinstance(tables, list) for table in tables]
        report({"rules": rules, "adds": names}, additions or ["No combatants."])
    if not (sheets and _wants_json()):
        _note(checked.roster.notes, err=_wants_json())


def _note(notes: Sequence[str], *, err: bool) -> None:
    for note in notes:
        click.echo(printable(note), err=err)


def _write(checked: Checked, out: Path) -> None:
    from phasekeeper.rosters import tomlfile
    from phasekeeper.writing import write_whole

    text = tomlfile.write(checked.values)
    if len(text.encode()) > LARGEST_TEXT:
        raise BadInput(f"A TOML roster has at most {LARGEST_TEXT // 1_000_000} MB. Write these as several.")
    if str(out) == "-":
        report({"toml": text}, text.splitlines())
        return
    if os.path.lexists(out):
        raise BadInput(f"{out} exists already. Give a new file's name.")
    write_whole(out, [text.encode()], lambda _: False)
    report({"path": str(out), "combatants": len(checked.roster.sheets)}, [f"Wrote {out}."])


COMMANDS = [check]
