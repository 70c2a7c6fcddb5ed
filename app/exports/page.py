"""A fight as one web page that needs no network. Its script only steps through what is already there as HTML,
so the page can still be read in a phone's file preview, which runs none."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from hashlib import sha256

from msgspec import Struct

from phasekeeper.exports.account import Account, Scene
from phasekeeper.exports.templates import asset, templates
from phasekeeper.projections.narration import Told
from phasekeeper.projections.view import Row


class Frame(Struct, frozen=True):
    """An entry, with what differs on its board from that of the entry before."""

    scene: Scene
    quoted: Told | None
    rows: Sequence[Row]
    order: Sequence[str] | None


def page(account: Account) -> Iterator[str]:
    style, script = asset(__package__, "look.css") + asset(__package__, "page.css"), asset(__package__, "page.js")
    policy = f"default-src 'none'; base-uri 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'"
    cited: set[str] = set()
    values = {"policy": policy, "style": style, "script": script, "cited": cited}
    return templates().get_template("page.html").generate(values, account=account, frames=_frames(account, cited))


def _frames(account: Account, cited: set[str]) -> Iterator[Frame]:
    """It adds to `cited` as it goes, so that a long fight is never in memory at once."""
    before: dict[str, Row] = {}
    for scene in account.scenes():
        cited.update(scene.explanation.rules)
        now, about = {row.name: row for row in scene.board.rows}, scene.explanation.about
        rows = [row for row in now.values() if before.get(row.name) != row]
        yield Frame(scene, account.told(about) if about else None, rows, None if [*now] == [*before] else [*now])
        before = now


def _digest(text: str) -> str:
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"
