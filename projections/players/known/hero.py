"""A HERO fight as the players know it."""

from itertools import takewhile

from msgspec.structs import replace

from phasekeeper.domain.hero.attack.protection import DEF_NEGATION
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.characteristics import complete
from phasekeeper.domain.hero.model.damage import Damage
from phasekeeper.domain.hero.model.sheet import Attack, HeroSheet
from phasekeeper.domain.hero.model.state import Fighter, HeroState, Ongoing
from phasekeeper.domain.terms import Sum
from phasekeeper.projections.players.sight import UNSEEN, Sight

UNTOLD_DICE = Damage()  # in place of those that a foe's Damage Negation has thinned


def as_known(state: HeroState, sight: Sight) -> HeroState:
    def named(who: str) -> str:
        return who if not who or sight.sees(who) else UNSEEN

    felt = (each for each in state.ongoing if sight.shows(each.by) or sight.shows(each.on))
    ongoing = tuple(replace(each, by=named(each.by), on=named(each.on)) for each in felt)
    everyone = {
        who: each if sight.shows(who) else _blank(state, ongoing, who, each)
        for who, each in sorted(state.combatants.items())
        if sight.sees(who)
    }
    if any(UNSEEN in (each.by, each.on) for each in ongoing):
        everyone[UNSEEN] = _blank(state, ongoing, UNSEEN, None)
    ours = takewhile(lambda hit: sight.shows(hit.who) and sight.sees(hit.target), state.pending)
    return HeroState(
        rules=state.rules,
        options=state.options,
        combatants=everyone,
        started=state.started,
        acting=state.acting if state.acting in everyone else None,
        turn=state.turn,
        segment=state.segment,
        pending=tuple(_hit(hit, sight) for hit in ours),
        ongoing=ongoing,
    )


def _blank(state: HeroState, ongoing: tuple[Ongoing, ...], who: str, seen: Fighter | None) -> Fighter:
    """An ordinary person, who has by name whatever he keeps up on the party."""
    values = complete({}, state.edition)
    kept_up = (getattr(each, "attack", "") for each in ongoing if each.by == who)
    sheet = HeroSheet(
        name=who,
        group=seen.sheet.group if seen else "",
        hidden=seen is None,
        characteristics=values,
        edition=state.edition,
        attacks=tuple(Attack(name, "ranged") for name in kept_up if name),
    )
    conditions = seen.conditions if seen else {}
    return Fighter(sheet=sheet, conditions=conditions, stun=values["stun"], body=values["body"], end=values["end"])


def _hit(hit: Hit, sight: Sight) -> Hit:
    """Each field is copied by name, so that a new one is a secret."""
    negated = any(term.rule == DEF_NEGATION for term in hit.classes.terms) and not sight.shows(hit.target)
    return Hit(
        hit.who,
        hit.target,
        hit.attack,
        UNTOLD_DICE if negated else hit.damage,
        Sum(hit.classes.label, ()),
        hit.form,
        others=tuple(filter(sight.sees, hit.others)),
        location=hit.location,
        struck=hit.struck,
        delayed=hit.delayed,
        level=hit.level,
    )
