"""Creatures that take half of some kinds of damage, or none."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct

from phasekeeper.domain.novus.actions import Attack, Cast
from phasekeeper.domain.novus.gear import HARMS
from phasekeeper.domain.novus.sheet import NovusSheet
from phasekeeper.domain.novus.state import AFFLICTIONS, BLEEDING, NovusState
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term

WEAPONS, SPELLS, MAGIC = "weapons", "spells", "magic"

DAMAGE_RESISTED = Chapter("Novus", "Attack and defence").rule(
    "DAMAGE-RESISTED",
    "A creature takes no damage of a kind that it is immune to, and half of a kind that it resists, unless the "
    "attack is of a sort that overcomes this. It may be immune to conditions too.",
    reading="Halving comes before armour and rounds down, and a Boon's addition to Base Damage is halved by itself. A "
    "weapon of two types is used in the way that harms most. Fists are a bashing weapon, and every spell is magic. "
    "The tags of a Move or a spell are its kind of damage, and so are those of a weapon that has no type.",
    gm="What a weapon with no type counts as, and a creature's slow healing.",
)


class Resistance(Struct, frozen=True):
    degree: Literal["immune to", "resists"]
    to: str

    @property
    def is_total(self) -> bool:
        return self.degree == "immune to"

    def lessen(self, damage: Sum) -> Sum:
        whole = max(0, damage.total)
        left = 0 if self.is_total else whole // 2
        return damage.plus(Term(str(self), left - whole, DAMAGE_RESISTED))

    def __str__(self) -> str:
        return f"{self.degree} {self.to}"


def resistance(
    sheet: NovusSheet, kinds: Collection[str], source: str = "", tags: Collection[str] = ()
) -> Resistance | None:
    """Against damage that may be any of `kinds`, whichever harms most."""
    if not (sheet.immune or sheet.resists) or not {*kinds, source, *tags}.isdisjoint(sheet.overcome_by):
        return None

    def covered(words: Collection[str]) -> str:
        return source if source in words else " and ".join(kinds) if all(kind in words for kind in kinds) else ""

    if to := covered(sheet.immune):
        return Resistance("immune to", to)
    return Resistance("resists", to) if (to := covered(sheet.immune + sheet.resists)) else None


def resistance_to(state: NovusState, who: str, action: Attack | Cast) -> Resistance | None:
    own, foe = state[who].sheet, state[action.target].sheet
    if isinstance(action, Cast):
        tags = (*own.spell(action.spell).effects.tags, MAGIC)
        return resistance(foe, _best_resisted(foe, tags), SPELLS, tags)
    weapon, tags = own.weapon(action.weapon), state.move(action.move).effects.tags
    kinds = _best_resisted(foe, tags if weapon.types else tags + weapon.tags) or weapon.types
    return resistance(foe, kinds, WEAPONS, (*weapon.types, *weapon.tags, *tags))


def _best_resisted(sheet: NovusSheet, tags: Collection[str]) -> list[str]:
    return [word for word in (*sheet.immune, *sheet.resists) if word in tags][:1]


def doubt(state: NovusState, who: str, action: Attack | Cast) -> str:
    """What to say where the kind of damage would matter, and the sheet does not give it."""
    own, foe = state[who].sheet, state[action.target].sheet
    words = {*foe.immune, *foe.resists, *foe.overcome_by}
    if isinstance(action, Attack) and not own.weapon(action.weapon).types and not words.isdisjoint(HARMS):
        return f"{action.weapon} has no `types`, which matter against {foe.name}. Give them with `edit`."
    elements = {*foe.immune, *foe.resists} - {*HARMS, WEAPONS, SPELLS, MAGIC, BLEEDING, *AFFLICTIONS}
    if isinstance(action, Cast) and elements and not own.spell(action.spell).effects.tags:
        return f"{action.spell} has no `tags`, so it is taken not to be {' or '.join(sorted(elements))}."
    return ""
