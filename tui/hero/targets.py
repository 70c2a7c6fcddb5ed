"""The list from which a target is picked."""

from collections.abc import Iterator

from phasekeeper.domain.hero.advantages import is_area
from phasekeeper.domain.hero.model.state import Fighter, HeroState
from phasekeeper.domain.state import Sheet
from phasekeeper.language.words import quote
from phasekeeper.projections.games import view_of
from phasekeeper.projections.view import Board, Row
from phasekeeper.tui.actors import members, pattern
from phasekeeper.tui.hero.actor import foes_first
from phasekeeper.tui.paint import Span, bar, fit, line
from phasekeeper.tui.widgets.menu import Item

AMONG = "among "
_ON_HIMSELF = ("aid", "succor", "heal", "darkness", "wall")


def targets(state: HeroState, fighter: Fighter, room: int, *, sharing: bool) -> list[Item]:
    """`room` is for a name. With `sharing`, his group may share out all the foes who are still up."""
    board, sheet = view_of(state).board(state), fighter.sheet
    rows = foes_first(state, fighter, board) or [*board.rows]
    if any(attack.power in _ON_HIMSELF for attack in sheet.every_attack):
        rows += [row for row in board.rows if row not in rows]
    items = [*_groups(state, sheet, room), *(_one(state, sheet, board, row, room) for row in rows)]
    foes = [row.name for row in board.rows if row.standing != "out" and not is_with(sheet, state[row.name].sheet)]
    if sharing and foes[1:]:
        text = line(Span(fit("Share them out", room), "bold"), ", ".join(foes))
        items.append(Item(text, AMONG + ", ".join(map(quote, foes))))
    return sorted(items, key=lambda item: item.greyed)


def is_with(one: Sheet, other: Sheet) -> bool:
    """Those who have no side are taken to be on the same one."""
    return one.is_friend(other) or not (one.side or other.side)


def _one(state: HeroState, sheet: Sheet, board: Board, row: Row, room: int) -> Item:
    health, dcv = row.gauges[0], row.values[board.columns.index("DCV")]
    figures = f" {health.name.upper()} {health.now:>3}   DCV {dcv:<6} "
    text = line(
        Span(fit(row.name, room), "bold"), bar(health.now, health.full, 6), figures, Span(", ".join(row.tags), "warn")
    )
    friend = row.name == sheet.name or sheet.is_friend(state[row.name].sheet)
    return Item(text, quote(row.name), greyed=friend or row.standing == "out")


def _groups(state: HeroState, sheet: Sheet, room: int) -> Iterator[Item]:
    """One who has an area attack can take in a whole group of foes at once."""
    if any(map(is_area, state[sheet.name].sheet.attacks)):
        foes = (each.sheet for each in state.combatants.values() if not sheet.side or each.sheet.side != sheet.side)
        for group in dict.fromkeys(foe.group for foe in foes if foe.group != sheet.group):
            if count := len(members(state, group)):
                yield Item(line(Span(fit(f"{group} ×{count}", room), "bold"), "all of them"), pattern(state, group))
