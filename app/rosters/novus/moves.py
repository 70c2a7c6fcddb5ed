"""The keys of a [[move]] in a Novus roster."""

import re

from phasekeeper.domain.messages import Command
from phasekeeper.domain.novus.catalogue import DOES, KINDS, MOVES, NEEDS, PUBLISHED, Effects, Kind, Move
from phasekeeper.domain.novus.moves import AddMove
from phasekeeper.domain.novus.state import NovusState
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.rosters.fields import Fields

LONGEST_EFFECT = 2000

_AP = re.compile(r"(?P<fixed>[0-9]{1,2})|bma(?P<change>[+-][0-9]{1,2})?")


def plain_dashes(text: str) -> str:
    return re.sub("[\u2010-\u2015\u2212]", "-", text)


def parse_ap(text: str) -> tuple[int, bool]:
    """The number, and whether it is added to the BMA."""
    found = _AP.fullmatch("".join(plain_dashes(text).casefold().split()))
    if found is None:
        raise BadInput(f'AP is a number, BMA, or BMA plus or minus a number, not "{text[:40]}".')
    return (int(found["fixed"]), False) if found["fixed"] else (int(found["change"] or 0), True)


def read_move(fields: Fields) -> Move:
    name = fields.name()
    fields.require("ap")
    ap, bma = fields.parsed("ap", parse_ap) or (0, True)
    rng = fields.number("rng", 0)
    namesake = PUBLISHED.get(name.casefold())
    like = PUBLISHED.get((fields.choice("like", [move.name for move in MOVES], "")).casefold())
    # Whatever else changes, a Dodge or a Block must not turn into an attack.
    base = like.effects if like else Effects(does=namesake.effects.does if namesake else "attack")
    model = like or namesake
    kind: Kind = model.kind if model else "ranged" if rng else "melee" if bma else "any"
    return Move(
        name=namesake.name if namesake else name,
        kind=fields.choice("kind", KINDS, kind),
        cost=fields.number("cost", 0, 0, 999),
        ab=fields.number("ab", 0, -99, 99),
        defense=fields.number("def", 0, -99, 99),
        ap=ap,
        bma=bma,
        rng=rng,
        text=fields.text("effect", LONGEST_EFFECT),
        effects=Effects(
            does=fields.choice("does", DOES, base.does),
            needs=fields.choice("needs", NEEDS, base.needs),
            damage=fields.number("damage", base.damage, -99, 99),
            scaled=fields.flag("scaled", default=base.scaled),
            ignores_armor=fields.flag("ignores_armor", default=base.ignores_armor),
            braced=base.braced,
            disarms=fields.flag("disarms", default=base.disarms),
            arrows=base.arrows,
        ),
    )


def catalogue(state: NovusState) -> tuple[Command, ...]:
    """What puts a fight's own Moves into another fight."""
    return tuple(map(AddMove, state.moves.values()))
