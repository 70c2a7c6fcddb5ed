"""The keys of a [[move]] in a Novus roster, and those that a spell shares with it."""

import re
from collections.abc import Mapping
from functools import cache

from msgspec.structs import asdict, replace

from phasekeeper.domain.messages import Command
from phasekeeper.domain.novus.catalogue import (
    DISARM,
    DOES,
    KINDS,
    MOVES,
    NEEDS,
    PUBLISHED,
    WHENS,
    Does,
    Effects,
    Kind,
    Move,
    Result,
    When,
)
from phasekeeper.domain.novus.moves import AddMove
from phasekeeper.domain.novus.state import NovusState
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.projections.novus.phrases import ap_text
from phasekeeper.rosters.fields import Fields, Key, Source, Values
from phasekeeper.rosters.meanings import explained
from phasekeeper.rosters.novus.meanings import MEANINGS
from phasekeeper.rosters.novus.results import in_words, read_results

LONGEST_EFFECT = 2000
EFFECT_KEYS = ("like", *Effects.__struct_fields__, *(f"on_{when}" for when in WHENS))

_AP = re.compile(r"(?P<fixed>[0-9]{1,2})|bma(?P<change>[+-][0-9]{1,2})?")


def plain_dashes(text: str) -> str:
    return re.sub("[\u2010-\u2015\u2212]", "-", text)


def parse_ap(text: str) -> tuple[int, bool]:
    """The number, and whether it is added to the BMA."""
    found = _AP.fullmatch("".join(plain_dashes(text).casefold().split()))
    if found is None:
        raise BadInput(f'AP is a number, BMA, or BMA plus or minus a number, not "{text[:40]}".')
    return (int(found["fixed"]), False) if found["fixed"] else (int(found["change"] or 0), True)


def read_effects(fields: Fields, base: Effects) -> Effects:
    """The keys that Moves and spells share. What is left out is as in `base`."""
    results: list[Result] = []
    for when in WHENS:
        given = read_results(fields, when)
        results += [each for each in base.every_result if each.when == when] if given is None else given
    if fields.flag("disarms", default=DISARM in results) != (DISARM in results):
        results = [each for each in results if each != DISARM] if DISARM in results else [DISARM, *results]
    return replace(
        base,
        harmless=fields.flag("harmless", default=base.harmless),
        damage=fields.number("damage", base.damage, -99, 99),
        multiply=fields.number("multiply", base.multiply, 0, 9),
        halved=fields.flag("halved", default=base.halved),
        scaled=fields.flag("scaled", default=base.scaled),
        ignores_armor=fields.flag("ignores_armor", default=base.ignores_armor),
        pierce=fields.number("pierce", base.pierce, 0, 99),
        tags=read_words(fields, "tags") or base.tags,
        disarms=False,
        results=tuple(sorted(results, key=lambda each: WHENS.index(each.when))),
    )


def read_words(fields: Fields, key: str) -> tuple[str, ...]:
    """Such as fire or magic, which match in any letter case."""
    return tuple(dict.fromkeys(word.casefold() for word in fields.texts(key)))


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
    move = Move(
        name=namesake.name if namesake else name,
        kind=fields.choice("kind", KINDS, kind),
        cost=fields.number("cost", 0, 0, 999),
        ab=fields.number("ab", 0, -99, 99),
        defense=fields.number("def", 0, -99, 99),
        ap=ap,
        bma=bma,
        rng=rng,
        text=fields.text("effect", LONGEST_EFFECT),
        effects=replace(
            read_effects(fields, base),
            does=fields.choice("does", DOES, base.does),
            needs=tuple(dict.fromkeys(fields.among("needs", fields.texts("needs"), NEEDS))) or base.needs,
            braced=fields.flag("braced", default=base.braced),
            arrows=fields.number("arrows", base.arrows, 1, 2),
        ),
    )
    for when in sorted(idle_results(move.effects)):
        advice = f"Its results go in {' or '.join(f'`on_{each}`' for each in moments(move.effects.does))}"
        fields.problem(f"on_{when}", f'With `does = "{move.effects.does}"`, `on_{when}` never happens. {advice}.')
    set_up = fields.flag("set_up", default=move.is_set_up or any(key in fields.values for key in EFFECT_KEYS))
    return move if set_up == move.is_set_up else replace(move, set_up=set_up)


def moments(does: Does) -> tuple[When, ...]:
    """When the results of such a Move can come."""
    return ("hit", "miss", "use") if does == "attack" else ("block", "use") if does == "block" else ("use",)


def idle_results(effects: Effects) -> set[When]:
    return {each.when for each in effects.results if each != DISARM} - set(moments(effects.does))


def effects_table(effects: Effects, base: Effects) -> Values:
    """The keys that `read_effects` makes these from."""
    found, usual = _every_key(effects), _every_key(base)
    return {key: value for key, value in found.items() if value != usual[key]}


def _every_key(effects: Effects) -> Values:
    table = {key: value for key, value in asdict(effects).items() if key not in ("disarms", "results")}
    results = {f"on_{when}": [in_words(each) for each in effects.every_result if each.when == when] for when in WHENS}
    return table | {"needs": list(effects.every_need), "tags": list(effects.tags)} | results


def move_table(move: Move) -> Values:
    figures = {"cost": move.cost, "ab": move.ab, "def": move.defense, "ap": ap_text(move) if move.bma else move.ap}
    table = {"name": move.name, "kind": move.kind} | figures | ({"rng": move.rng} if move.rng else {})
    table |= {"effect": move.text} if move.text else {}
    table |= {"does": move.effects.does} | effects_table(move.effects, Effects())
    return table if move.is_set_up else table | {"set_up": False}


def catalogue(state: NovusState) -> tuple[Command, ...]:
    """What puts a fight's own Moves into another fight."""
    return tuple(map(AddMove, state.moves.values()))


def tables(state: NovusState) -> Values:
    """The same, as a roster has them."""
    return {"move": [*map(move_table, state.moves.values())]} if state.moves else {}


@cache
def move_keys() -> Mapping[str, Key]:
    read_move(fields := Fields({}, Source(str)))
    return explained(fields.asked, MEANINGS, "move")


def move_from(table: Values) -> Move:
    """One from a command or a panel."""
    fields = Fields(table, Source(lambda _: str(table.get("name", "The Move"))))
    move = read_move(fields)
    fields.finish()
    if fields.source.problems:
        raise BadInput("\n".join(fields.source.problems))
    return move
