"""A fight as one web page that needs no network. Its script only steps through what is already there as HTML,
so the page can still be read in a phone's file preview, which runs none."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from hashlib import sha256

from msgspec import Struct

from phasekeeper.exports.account import Account
from phasekeeper.exports.templates import asset, shown, templates
from phasekeeper.projections.explanation import Explanation
from phasekeeper.projections.narration import Told
from phasekeeper.projections.view import Row

PIECES = 20  # of the template's output, joined before they are written


class Frame(Struct, frozen=True):
    """An entry, with what differs on its board from that of the entry before."""

    explanation: Explanation
    clock: str
    clock_moved: bool
    quoted: Told | None
    rows: Sequence[Row]
    order: Sequence[str] | None


def page(account: Account) -> Iterator[str]:
    style, script = asset(__package__, "look.css") + asset(__package__, "page.css"), asset(__package__, "page.js")
    policy = f"default-src 'none'; base-uri 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'"
    cited: set[str] = set()
    values = {"policy": policy, "style": style, "script": script, "cited": cited}
    stream = templates().get_template("page.html").stream(values, account=account, frames=_frames(account, cited))
    stream.enable_buffering(PIECES)
    return map(shown, stream)


def _frames(account: Account, cited: set[str]) -> Iterator[Frame]:
    """It adds to `cited` as it goes, so that a long fight is never in memory at once."""
    drawn: dict[str, Row | None] = {}
    last, clock = None, None
    for scene in account.scenes():
        cited.update(scene.explanation.rules)
        rows, order = scene.audience.rows_since(last.state, scene.state) if last else None, None
        if rows is None:
            rows = scene.board.rows
            if (names := [row.name for row in rows]) != [*drawn]:
                order, drawn = names, {name: drawn.get(name) for name in names}
        rows, about = [row for row in rows if drawn[row.name] != row], scene.explanation.about
        drawn.update((row.name, row) for row in rows)
        now = scene.clock
        yield Frame(scene.explanation, now, now != clock, account.told(about) if about else None, rows, order)
        last, clock = scene, now


def _digest(text: str) -> str:
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"
