"""The different ways in which someone may share his levels among a few uses."""

from collections.abc import Iterator, Mapping, Sequence

from phasekeeper.domain.hero.levels.legality import Split, assignment_faults
from phasekeeper.domain.hero.model.state import Fighter, HeroState, Use

Totals = tuple[int, ...]  # levels on each use, from all purchases together


def splits(state: HeroState, who: str, useful: Mapping[str, Sequence[Use]], uses: Sequence[Use]) -> list[Split]:
    """One legal split for each way of loading `uses` that leaves no level spare.

    `useful` gives, for each purchase, the uses on which it would tell. Levels from different purchases
    pool, so eight purchases of one level make 45 splits to weigh and not 6561.
    """
    found: dict[Totals, Split] = {(0,) * len(uses): {}}
    for name, fitting in useful.items():
        grown: dict[Totals, Split] = {}
        for totals, split in found.items():
            for share in _legal_shares(state, state[who], split, name, fitting):
                more = tuple(total + share.get(use, 0) for total, use in zip(totals, uses, strict=True))
                grown.setdefault(more, split | {name: share})
        found = grown
    most = max(map(sum, found))
    return [split for totals, split in found.items() if sum(totals) == most]


def _legal_shares(
    state: HeroState, fighter: Fighter, split: Split, name: str, uses: Sequence[Use]
) -> Iterator[dict[Use, int]]:
    """All of a purchase, or as much as he may: an Overall Level that went on a skill is not to be had."""
    purchase = fighter.sheet.purchase(name)
    count = purchase.count
    while purchase.overall and count and assignment_faults(state, fighter, split | {name: {uses[0]: count}}):
        count -= 1
    return _shares(count, uses)


def _shares(count: int, uses: Sequence[Use]) -> Iterator[dict[Use, int]]:
    first, *others = uses
    for taken in range(count, -1 if others else count - 1, -1):
        for rest in _shares(count - taken, others) if others else ({},):
            yield {first: taken, **rest} if taken else rest
