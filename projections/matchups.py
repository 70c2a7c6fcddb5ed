"""Everyone against every foe. Those who are alike in every way share a row and a column."""

from collections.abc import Hashable, Sequence

from msgspec import Struct

from phasekeeper.domain.games import RULESETS, AnyState
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.domain.tactic import Matchup, require_sides

LIKELY = 0.5
HOPELESS = 1000  # Phases or rounds


class Alike(Struct, frozen=True):
    label: str
    side: str
    names: tuple[str, ...]


class Matchups(Struct, frozen=True):
    rows: Sequence[Alike]
    cells: dict[tuple[Alike, Alike], Matchup | None]  # by attacker and target
    action: str  # what `to_drop` counts

    def foes(self, row: Alike) -> list[Alike]:
        return [each for each in self.rows if each.side != row.side]

    @property
    def cannot_be_hurt(self) -> list[Alike]:
        return [row for row in self.rows if not any(hurts(self.cells[foe, row]) for foe in self.foes(row))]

    @property
    def harmless(self) -> list[Alike]:
        return [row for row in self.rows if not any(hurts(self.cells[row, foe]) for foe in self.foes(row))]

    @property
    def one_blow(self) -> dict[Alike, list[Alike]]:
        """Who is likely to fall to one hit, and whose."""
        found = {row: [foe for foe in self.foes(row) if fells(self.cells[foe, row])] for row in self.rows}
        return {row: foes for row, foes in found.items() if foes}


def hurts(cell: Matchup | None) -> bool:
    return cell is not None and cell.to_drop is not None and (cell.to_drop < HOPELESS or sum(cell.damage.values()) >= 1)


def fells(cell: Matchup | None) -> bool:
    return cell is not None and cell.fells >= LIKELY


def matchups(state: AnyState) -> Matchups:
    """Those who are down are left out."""
    require_sides(state)
    ruleset = RULESETS[state.rules]
    tactic = ruleset.tactic(state, ())
    standing = [who for who in state.combatants if not ruleset.is_down(state, who)]
    if len({tactic.sides[who] for who in standing}) < 2:
        raise BadInput("Nobody has a foe who is still standing. Ask about an earlier entry, as in `matchups at 1`.")
    alike: dict[Hashable, list[str]] = {}
    for who in standing:
        group, gauges = state[who].sheet.group or who, ruleset.gauges(state, who)[:2]
        alike.setdefault((group, tactic.twins[who], tactic.bearing(state, who), *gauges), []).append(who)
    rows = [Alike(_label(state, names), tactic.sides[names[0]], tuple(names)) for names in alike.values()]
    pairs = ((row, foe) for row in rows for foe in rows if row.side != foe.side)
    return Matchups(rows, {(row, foe): tactic.matchup(row.names[0], foe.names[0]) for row, foe in pairs}, tactic.action)


def _label(state: AnyState, names: Sequence[str]) -> str:
    return f"{state[names[0]].sheet.group} ×{len(names)}" if names[1:] else names[0]
