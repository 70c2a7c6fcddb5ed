"""A Novus fight as the players know it."""

from msgspec.structs import replace

from phasekeeper.domain.novus.catalogue import PUBLISHED
from phasekeeper.domain.novus.health import full_hp
from phasekeeper.domain.novus.initiative import yet_to_come
from phasekeeper.domain.novus.sheet import NovusSheet
from phasekeeper.domain.novus.state import DECLARING, Fighter, NovusState
from phasekeeper.projections.players.sight import Sight

_FIRST = 999  # a blank's Initiative Point, which no delay is refused for


def as_known(state: NovusState, sight: Sight) -> NovusState:
    everyone = {
        who: each if sight.shows(who) else _blank(each)
        for who, each in sorted(state.combatants.items())
        if sight.sees(who)
    }
    bought = {move.casefold() for each in everyone.values() for skill in each.sheet.skills for move in skill.moves}
    moves = {name: move for name, move in state.moves.items() if move.basic or name in bought or name in PUBLISHED}
    blows = {
        who: replace(blow, spare_ar=0)
        for who, blow in state.blows.items()
        if sight.shows(who) and blow.action.target in ("", *everyone)
    }
    return NovusState(
        rules=state.rules,
        options=state.options,
        combatants=everyone,
        started=state.started,
        acting=_acting(state, sight),
        round=state.round,
        wave=state.wave,
        moves=moves,
        blows=blows,
    )


def _acting(state: NovusState, sight: Sight) -> str | None:
    """While someone hidden is to declare, it seems to be the turn of the next in view: a gap would show his place."""
    if state.acting is None or sight.sees(state.acting):
        return state.acting
    coming = yet_to_come(state) if state.wave == DECLARING else ()
    return next((each.name for each in coming if sight.sees(each.name)), None)


def _blank(seen: Fighter) -> Fighter:
    sheet = NovusSheet(name=seen.name, group=seen.sheet.group)
    return Fighter(
        sheet=sheet,
        conditions=seen.conditions,
        hp=full_hp(sheet).total,
        initiative=_FIRST,
        declared=seen.declared,
        came_up=seen.came_up,
    )
