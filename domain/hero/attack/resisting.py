"""What a power's dice come to once its target's defence is off them."""

from phasekeeper.domain.hero.advantages import AVLD, NND
from phasekeeper.domain.hero.attack.defences import (
    ADV_AVLD,
    ADV_NND,
    ADV_PENETRATING,
    is_immune,
    named_defence,
    own_piece,
    penetrates,
    pierced,
    used_up,
)
from phasekeeper.domain.hero.attack.protection import DEFENCE_NAMES, covering, protection
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.state import HeroState
from phasekeeper.domain.terms import Sum, Term


def resisted(state: HeroState, hit: Hit, who: str, rolled: Sum, defence: str) -> Sum:
    """`defence` is the one that the power usually meets."""
    target, form, rule = state[who], hit.form, rolled.terms[0].rule
    worn, named = covering(target, against=hit), named_defence(form)
    if form.has(NND):
        return rolled.plus(Term("has the defence", -rolled.total * is_immune(target, form, named, worn), ADV_NND))
    if not form.has(AVLD):
        terms = protection(target, defence, rule, worn)
    else:
        terms = protection(target, named, ADV_AVLD, worn) if named in DEFENCE_NAMES else [own_piece(form, worn)]
    terms += pierced(form, target, worn, terms)
    left = rolled.plus(*terms, *used_up(hit.so_far[0], terms)).at_least(0, rule)
    least = min(hit.pierce, rolled.total) * penetrates(state, form, target, worn)
    return left.plus(Term("Penetrating", max(0, least - left.total), ADV_PENETRATING))
