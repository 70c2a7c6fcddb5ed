"""Advice on a large choice: 8 levels and 14d6, against a foe who hits back as hard."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.fights import ask
from benchmarks.figures import Figure, medians, timed
from phasekeeper.domain.hero.attack import throws
from phasekeeper.session import Session, Store

ROSTER = """
[[combatant]]
name = "Wren"
dex = 18
attacks = [{ name = "Bolt", kind = "ranged", damage = "14d6" }]
levels = [{ name = "Ace", count = 8, cost = 8 }]

[[combatant]]
name = "Burr"
pd = 20
attacks = [{ name = "Bolt", kind = "ranged", damage = "14d6" }, { name = "Axe", kind = "hth", damage = "3d6K" }]
"""


def advice(stores: dict[int, Path], rounds: int) -> Iterator[Figure]:
    (roster := stores[min(stores)].with_name("duel.toml")).write_text(ROSTER, encoding="utf-8")
    for name, options in (("superheroic", []), ("Heroic with hit locations", ["heroic", "hit-locations"])):
        session = Store(":memory:").create("Duel", "hero5", [roster], options=options)
        ask(session, "start")
        ours, floor = medians(max(1, rounds // 8), [partial(_cold, session), partial(timed, ask, session, "odds Burr")])
        yield Figure(f"`advise`, 8 levels and 14d6, {name}", ours, "`odds`", floor, under=100)


def _cold(session: Session) -> float:
    for value in vars(throws).values():
        if hasattr(value, "cache_clear"):
            value.cache_clear()
    return timed(ask, session, "advise Burr")
