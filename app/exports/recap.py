"""The recap, as Markdown that also reads well as plain text."""

from collections.abc import Iterator
from itertools import groupby

from phasekeeper.exports.account import Account
from phasekeeper.exports.markdown import in_item, plain


def recap_markdown(account: Account) -> Iterator[str]:
    chapters = account.recap()
    yield f"# {plain(account.name)}\n"
    if account.warning:
        yield f"\n**{plain(account.warning)}**\n"
    if points := [(each.title, deed) for each in chapters for deed in each.deeds if deed.turning_point]:
        yield "\n## Turning points\n\n"
        yield from (f"- **{plain(title)}:** {plain(deed.turning_point)}\n" for title, deed in points)
    for chapter in chapters:
        yield f"\n## {plain(chapter.title)}\n"
        for when, deeds in groupby(chapter.deeds, lambda deed: deed.when):
            yield f"\n*{plain(when[:1].upper() + when[1:])}*\n\n" if when else "\n"
            for deed in deeds:
                point = f"**{plain(deed.turning_point)}**" if deed.turning_point else ""
                story = in_item(deed.text)
                yield f"- {f'{story} {point}'.strip()}\n"
    yield "\n## How it ended\n\n"
    for row in account.board.rows:
        gauges = (f"{gauge.name.upper()} {gauge.now} of {gauge.full}" for gauge in row.gauges)
        yield f"- **{plain(row.name)}:** {plain(', '.join((*gauges, *row.tags)) or 'standing')}\n"
