"""A fight as one web page that needs no network. Its script only steps through what is already there as HTML,
so the page can still be read in a phone's file preview, which runs none."""

import html
from base64 import b64encode
from collections.abc import Iterator, Sequence
from hashlib import sha256
from importlib.resources import files

import msgspec

from phasekeeper.domain.rulebook import RULES
from phasekeeper.domain.terms import Sum
from phasekeeper.exports.account import Account, Scene, board_cells
from phasekeeper.projections.explanation import Explanation
from phasekeeper.projections.view import MARKS, Board
from phasekeeper.text import printable

_STAGE = """
<section id="stage" hidden>
<h2 id="clock"></h2>
<div id="telling" aria-live="polite"></div>
<div class="wide"><table id="board"></table></div>
<p id="since" class="aside">This is the board as the table saw it, before the entry was amended or struck out.</p>
<figure id="figure"><figcaption id="gauge"></figcaption>
<svg id="chart" viewBox="0 0 360 150" role="img" aria-labelledby="gauge"></svg><div id="key"></div></figure>
<div id="reasons"></div>
</section>
<nav id="controls" aria-label="Step through the fight" hidden>
<button id="back" aria-label="Previous entry">◀</button>
<input id="slider" type="range" min="0" value="0" aria-label="Entry">
<button id="forward" aria-label="Next entry">▶</button>
</nav>
"""


def page(account: Account) -> Iterator[str]:
    style, script = (files(__package__).joinpath(name).read_text("utf-8") for name in ("page.css", "page.js"))
    policy = f"default-src 'none'; base-uri 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'"
    warning = f'<p role="alert"><mark>{_text(account.warning)}</mark></p>' if account.warning else ""
    yield (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{_text(account.name)}</title>\n<style>{style}</style></head><body>\n"
        f"<header><h1>{_text(account.name)}</h1><p>{_text(account.caption)}</p>\n{warning}"
        '<p><a href="#log">Log</a> · <a href="#disputes">Disputes</a> · <a href="#end">Standing</a></p></header>'
        f'{_STAGE}<section id="log"><h2>Log</h2>\n'
    )
    boards, cited, clock = _Boards(), dict[str, None](), None
    for scene in account.scenes():
        if scene.board.clock != clock:
            yield f"<h3>{_text(clock := scene.board.clock)}</h3>\n"
        cited |= dict.fromkeys(scene.explanation.rules)
        yield _entry(scene, boards)
    yield '</section><section id="disputes"><h2>Disputes</h2>\n'
    yield "".join(_disputes(account)) or "<p>Nobody disputed anything.</p>"
    yield f'</section><section id="end"><h2>How things stand</h2>{_table(board_cells(account.board))}'
    yield from (f"{_table(each.cells())}<p class='aside'>{_text(each.legend)}</p>" for each in account.statistics())
    yield '</section><section id="rules"><h2>Rules cited</h2><dl>\n'
    yield from (f'<dt id="r-{id}">{id}</dt><dd>{_text(RULES[id].text)}</dd>\n' for id in sorted(cited) if id in RULES)
    yield (
        f"</dl></section><footer>Head hash <code>{_text(account.head)}</code></footer>\n"
        f"<script>{script}</script></body></html>\n"
    )


class _Boards:
    """Each entry carries only the rows that differ from the entry before."""

    def __init__(self) -> None:
        self._order: list[str] = []
        self._rows: dict[str, object] = {}

    def change(self, board: Board) -> str:
        rows: dict[str, object] = {
            row.name: [MARKS[row.standing], [[g.name.upper(), g.now, g.full] for g in row.gauges], row.values, row.tags]
            for row in board.rows
        }
        change: dict[str, object] = {
            "clock": board.clock,
            "rows": [[name, row] for name, row in rows.items() if self._rows.get(name) != row],
        }
        if list(rows) != self._order:
            change |= {"order": list(rows), "columns": board.columns}
        self._order, self._rows = list(rows), rows
        return msgspec.json.encode(change).decode()


def _entry(scene: Scene, boards: _Boards) -> str:
    found, told = scene.explanation, scene.explanation.told
    marks = "".join(f" <mark>{mark}</mark>" for mark in found.told.marks)
    # In single quotes, so that JSON's own need no escaping.
    board = html.escape(printable(boards.change(scene.board)), quote=False).replace("'", "&#39;")
    return (
        f'<details id="e{told.number}" class="{told.status}" data-board=\'{board}\'>'
        f"<summary><b>{told.number}</b> <span>{_text(told.text)}</span>{marks}</summary>"
        f"<div>{''.join(_reasons(found))}</div></details>\n"
    )


def _reasons(found: Explanation) -> Iterator[str]:
    if found.typed:
        yield f"<p><code>{_text(found.typed)}</code></p>"
    if found.about:
        yield f"<p>See {_link(found.about)}.</p>"
    yield from (f"<p>{each.outcome} in {_link(each.entry)}. {_text(each.text)}</p>" for each in found.pleas)
    yield from (f"<p>Dice, {_text(str(throw))}</p>" for throw in found.dice)
    for ruling in found.rulings:
        if ruling.sums:
            yield f"<p>{_text(ruling.text)}</p><table class='sum'>{''.join(map(_sum, ruling.sums))}</table>"
    if found.effects:
        yield f"<ul>{''.join(f'<li>{_text(str(each))}</li>' for each in found.effects)}</ul>"
    if first := found.first:
        amendment = _link(found.amended_in or found.told.number)
        yield f"<p class='aside'>Before {amendment} amended it: {_text(first.text)}</p>"
        yield from (f"<p class='aside'>Dice, {_text(str(throw))}</p>" for throw in first.dice)
        yield f"<table class='sum aside'>{''.join(map(_sum, first.sums))}</table>"
    yield f"<p class='aside'>{found.time:%Y-%m-%d %H:%M %Z} {' '.join(map(_rule, found.rules))}</p>"


def _sum(value: Sum) -> str:
    terms = (
        f"<tr><td>{term.value:+}<td>{_text(term.label)}{f' ({_link(term.cause)})' if term.cause else ''}"
        f"<td>{_rule(term.rule)}"
        for term in value.terms
    )
    return f"<tr><th>{value.total}<th colspan='2'>{_text(value.label)}{''.join(terms)}"


def _disputes(account: Account) -> Iterator[str]:
    for case, found in account.cases():
        state = "<mark>open</mark>" if case.open else "(closed)"
        course = "".join(f"<li>{_link(number)}: {_text(story)}</li>" for number, story in case.course)
        yield f"<h3>Over {_link(case.about)} {state}</h3><p>{_text(found.told.text)}</p><ul>{course}</ul>\n"


def _table(rows: Sequence[Sequence[str]]) -> str:
    cells = ("".join(f"<{'td' if index else 'th'}>{_text(cell)}" for cell in row) for index, row in enumerate(rows))
    return f"<div class='wide'><table>{''.join(f'<tr>{row}' for row in cells)}</table></div>\n"


def _link(number: int) -> str:
    return f'<a href="#e{number}">entry {number}</a>'


def _rule(id: str) -> str:
    return f'<a href="#r-{id}">{id}</a>' if id in RULES else _text(id)


def _text(text: str) -> str:
    return html.escape(printable(text))


def _digest(text: str) -> str:
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"
