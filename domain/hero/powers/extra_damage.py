"""Weapon Master and Deadly Blow."""

from collections.abc import Iterable

from phasekeeper.domain.hero.levels.coverage import names_any
from phasekeeper.domain.hero.mechanic import Mechanic
from phasekeeper.domain.hero.model.abilities import ExtraDamage
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.sheet import Attack, HeroSheet
from phasekeeper.domain.hero.model.state import HeroState
from phasekeeper.domain.rulebook import Breach, Chapter
from phasekeeper.domain.terms import Term

DC_TALENT = Chapter("HERO", "Adding damage").rule(
    "DC-TALENT",
    "Weapon Master and Deadly Blow add their Damage Classes to the attacks that they are for, but never to a mental "
    "one. In 6th Edition they are an addition, and so inside any doubling cap.",
    reading="In 5th Edition they count as the attack's own dice.",
    gm="Whether the circumstances of a Deadly Blow hold: `using NAME` says that they do.",
)


class Talents(Mechanic):
    called_by = ("extra_damage",)

    def prepare(self, state: HeroState, prepared: PreparedAttack) -> None:
        terms = prepared.base_classes if state.edition == 5 else prepared.more_classes
        for each in talents_for(prepared.fighter.sheet, prepared.form):
            if not each.when or each.name in prepared.how.using:
                terms.append(Term(each.name, each.dc, DC_TALENT))

    def check(self, state: HeroState, prepared: PreparedAttack) -> Iterable[Breach]:
        sheet = prepared.fighter.sheet
        fitting = {each.name for part in prepared.every for each in talents_for(sheet, part.form)}
        for name in prepared.how.using if prepared.leads else ():
            if name not in fitting:
                yield DC_TALENT, f"{name} adds nothing to {prepared.attack.name}. Leave `using` out."


def talents_for(sheet: HeroSheet, form: Attack) -> list[ExtraDamage]:
    if form.power != "damage" or form.kind == "mental" or not form.damage:
        return []
    suited = (each for each in sheet.extra_damage if form.damage.killing or not each.killing)
    return [each for each in suited if not each.names or names_any(each.names, form, ())]
