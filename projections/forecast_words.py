"""A forecast and the matchups in words, which the terminal and the screens share."""

from collections.abc import Iterable, Iterator

from phasekeeper.domain.plural import counted
from phasekeeper.domain.state import PARTY
from phasekeeper.domain.tactic import Matchup
from phasekeeper.projections.forecast import Forecast, Loss, Shift, Side
from phasekeeper.projections.matchups import HOPELESS, Matchups, hurts
from phasekeeper.projections.sentences import listed

UNDECIDED = "undecided"


def percent(share: float) -> str:
    """Only what is certain reads as 0% or 100%."""
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 - 1e-9 else f"{share:.0%}"


def between(side: Side) -> str:
    return f"{percent(side.low)} to {percent(side.high)}"


def fights_played(done: int, asked: int) -> str:
    return f"{done:,} of {asked:,} fights" if done < asked else f"{done:,} fight{'s' * (done != 1)}"


def lasting(found: Forecast) -> str:
    length = found.length
    unit, times, digits = (length.unit, 1, 1) if length.usual >= 1 else (length.part, length.parts, 0)
    usual, short, long = (round(each * times, digits) for each in (length.usual, length.short, length.long))
    if not length.long and (not found.undecided or all(each.falls for each in found.combatants.values())):
        return "It is already over."
    if found.undecided == 1:
        return "No side can finish the fight."
    return f"It usually lasts {counted(usual, unit)}{f' ({short:g} to {long:g})' * (short < long)}."


def costs(found: Forecast) -> Iterator[str]:
    """To the party or, if there is none, to each side."""
    for name in [PARTY] if PARTY in found.sides else found.sides:
        cost = found.sides[name].cost
        usual, bad = _cost(cost, "usual"), _cost(cost, "bad")
        yield f"Usual cost to {'the party' if name == PARTY else name}: {usual}."
        if bad != usual:
            yield f"One fight in ten costs: {bad}."


def _cost(cost: dict[str, Loss], which: str) -> str:
    amounts = {name: getattr(loss, which) for name, loss in cost.items()}
    falls, dies = amounts.pop("falls"), amounts.pop("dies")
    casualties = f"{falls} of {cost['falls'].of} down" if falls else "nobody down"
    gauges = (f"{amount} of {cost[name].of} {name.upper()}" for name, amount in amounts.items() if amount)
    return ", ".join((casualties, *([f"{dies} dead"] if dies else []), *gauges))


def left_out(found: Forecast, groups: dict[str, str]) -> dict[str, list[str]]:
    """The lines under each heading that has any. `groups` gives each combatant's group, or his own name."""
    fates = [(groups[who], fate) for who, fate in found.combatants.items() if found.length.long]
    parts = {
        "Never used": [f"{who}: {', '.join(fate.unused)}" for who, fate in fates if fate.unused],
        "Left to the GM, wholly or in part": [f"{who}: {_titles(x.unplayed)}" for who, x in fates if x.unplayed],
    }
    return {heading: list(dict.fromkeys(lines)) for heading, lines in parts.items() if lines}


def _titles(remarks: Iterable[str]) -> str:
    """His card has the details, which follow a colon."""
    return "; ".join(dict.fromkeys(each.partition(": ")[0] for each in remarks))


def assumptions(found: Forecast) -> list[str]:
    focusing = [side for side in found.sides if side not in found.spread]
    fire = [f"Spreading fire: {listed(found.spread)}."] if found.spread else []
    fire += [f"Focusing fire: {listed(focusing)}." if found.spread else "Each side focuses its fire."] * bool(focusing)
    return [*found.assumes, " ".join(fire)]


def points(shift: Shift, *, brief: bool = False) -> str:
    if shift.low == shift.high:
        return "no change"
    low, high = (round(100 * each) for each in (shift.low, shift.high))
    return f"{low:+} to {high:+}" if brief else f"{round(100 * shift.shift):+} points ({low:+} to {high:+})"


def figures(cell: Matchup | None) -> list[str]:
    """To hit, the damage of a hit, to Stun where there is such a thing, and the time to drop him."""
    if cell is None or cell.to_drop is None or not hurts(cell):
        return []
    damage, stuns = next(filter(None, cell.damage.values()), 0), [] if cell.stuns is None else [percent(cell.stuns)]
    return [percent(cell.chance), _figure(damage), *stuns, _figure(cell.to_drop)]


def _figure(value: float) -> str:
    return f"{value:.1f}" if value < 9.95 else f"{value:.0f}" if value < HOPELESS - 1 else f"{HOPELESS - 1}+"


def legend(found: Matchups) -> str:
    stuns = any(cell and cell.stuns is not None for cell in found.cells.values())
    damage = "STUN past defences, chance to Stun" if stuns else "damage past armour"
    return f"Under each best attack: chance to hit, a hit's mean {damage}, and {found.action}s to drop."


def in_full(found: Matchups, who: str, target: str, cell: Matchup | None) -> str:
    if cell is None:
        return f"{who} has no attack to make on {target}."
    attack = f"{cell.attack} ({cell.how})" if cell.how else cell.attack
    if cell.to_drop is None or not hurts(cell):
        return f"{who} cannot hurt {target}, even with {attack}."
    damage = listed(f"{mean:.1f} {name.upper()}" for name, mean in cell.damage.items())
    stuns = f" It Stuns {percent(cell.stuns)} of the time." if cell.stuns else ""
    fells = f" One hit is enough {percent(cell.fells)} of the time." if cell.fells >= 0.005 else ""
    rough = "" if cell.exact else " With so many dice, these figures are close and not exact."
    return (
        f"{who}'s {attack} hits {target} {percent(cell.chance)} of the time, for {damage} on average.{stuns} "
        f"It takes {_figure(cell.to_drop)} {found.action}s to drop {target}.{fells}{rough}"
    )


def flags(found: Matchups) -> Iterator[str]:
    if names := [each.label for each in found.cannot_be_hurt]:
        yield f"Cannot be hurt: {listed(names)}."
    if names := [each.label for each in found.harmless]:
        yield f"Can hurt nobody: {listed(names)}."
    if blows := [f"{row.label} (from {listed(each.label for each in foes)})" for row, foes in found.one_blow.items()]:
        yield f"Falls to one blow: {'; '.join(blows)}."
