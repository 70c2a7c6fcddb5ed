"""The order of play, a combatant's card and an entry's effects, as the players may know them."""

from collections.abc import Sequence

from msgspec.structs import replace

from phasekeeper.domain.games import AnyState
from phasekeeper.projections.effects import Comparer, Effect, changed
from phasekeeper.projections.games import view_of
from phasekeeper.projections.memory import Memory
from phasekeeper.projections.players.games import players_view_of
from phasekeeper.projections.players.health import health
from phasekeeper.projections.players.known import as_known
from phasekeeper.projections.players.notes import WithoutNotes
from phasekeeper.projections.players.sight import Sight
from phasekeeper.projections.view import Board, Card, Row, Standing

# That a foe is still "waiting" is left out: it would tell his speed before he has shown it.
PLAIN_TO_SEE: tuple[Standing, ...] = ("acting", "holding", "done", "out")


class Boards:
    """It remembers what it has worked out of each combatant, so use one for a whole log."""

    def __init__(self) -> None:
        self._comparer = Comparer()
        self._memory = Memory()
        self._without_notes = WithoutNotes()
        self._for_effects = WithoutNotes()  # which are those of play as it stands, not as the table saw it

    def board(self, sight: Sight) -> Board:
        state = _as_if_acting(self._without_notes(sight.after), sight)
        whole = view_of(state).board(state, self._memory)
        clock, strip = players_view_of(state).time(state, sight), players_view_of(state).strip(state, whole, sight)
        rows = _rows(whole.rows, state, sight)
        return Board(clock=clock, strip=strip, rank=whole.rank, columns=whole.columns, rows=rows, legend=whole.legend)

    def rows_since(self, before: AnyState, sight: Sight) -> list[Row] | None:
        """None also when the change bears on who is a secret, since that reaches into others' rows."""
        before, state = self._without_notes(before), self._without_notes(sight.after)
        rows = view_of(state).rows_since(before, state, self._memory)
        if rows is None or any(before[row.name].sheet != state[row.name].sheet for row in rows):
            return None
        is_plain = all(sight.sees(who) for who in (before.acting, state.acting) if who)
        return _rows(rows, state, sight) if is_plain else None

    def card(self, sight: Sight, who: str) -> Card | None:
        if not sight.sees(who):
            return None
        state = self._without_notes(sight.after)
        if not sight.shows(who):
            word, *rest = next(row.tags for row in self.board(sight).rows if row.name == who)
            return Card(name=who, status=word, pips=(), sums=(), lines=rest)
        whole, plainer = view_of(state).card(state, who), players_view_of(state).for_lines(state, sight)
        lines = whole.lines if plainer == state else view_of(state).card(plainer, who).lines
        return Card(
            name=who,
            status=sight.words(whole.status),
            pips=[pips for pips in whole.pips if sight.words(pips.label)],
            sums=[sight.sum(value) for value in whole.sums],
            lines=[line for line in lines if sight.words(line)],
        )

    def effects(self, sight: Sight) -> list[Effect]:
        before, after = self._for_effects(sight.before), self._for_effects(sight.after)
        names = changed(before, after)
        party = [*filter(sight.shows, names)]
        found = [each for each in self._comparer.effects(before, after, party) if sight.words(each.what)]
        for who in names:
            if who not in party and sight.sees(who):
                was, now = _outwardly(before, who), _outwardly(after, who)
                found += [Effect(who, what, was[what], now[what]) for what in now if was[what] != now[what]]
        return found


def time(sight: Sight) -> str:
    return players_view_of(sight.after).time(_as_if_acting(sight.after, sight), sight)


def _as_if_acting(state: AnyState, sight: Sight) -> AnyState:
    if state.acting and not sight.sees(state.acting):
        return replace(state, acting=as_known(sight).acting or state.acting)
    return state


def _rows(rows: Sequence[Row], state: AnyState, sight: Sight) -> list[Row]:
    seen = [row for row in rows if sight.sees(row.name)]
    if state.acting and not sight.sees(state.acting):  # who has been up, or is still to come, would tell when he acts
        seen = [replace(row, standing="idle") if row.standing in ("waiting", "done") else row for row in seen]
    return [_ally(row, sight) if sight.shows(row.name) else _foe(row, state, sight) for row in seen]


def _ally(row: Row, sight: Sight) -> Row:
    tags = [tag for tag in row.tags if sight.words(tag)]
    values = [value.strip() for value in row.values]  # they may be padded to the width of a foe's
    return Row(row.name, row.standing, row.rank, row.gauges, values, tags, row.group, row.side, labelled=row.labelled)


def _foe(row: Row, state: AnyState, sight: Sight) -> Row:
    """His side is not given either: it may be the very thing that the players have yet to find out."""
    word = "down" if row.standing == "out" else health(state, row.name)
    tags = [word, *state[row.name].conditions, *players_view_of(state).tags(state, row, sight)]
    standing = row.standing if row.standing in PLAIN_TO_SEE else "idle"
    return Row(row.name, standing, None, (), [""] * len(row.values), list(dict.fromkeys(tags)), row.group)


def _outwardly(state: AnyState, who: str) -> dict[str, str]:
    return {"health": health(state, who), "conditions": ", ".join(state[who].conditions) or "none"}
