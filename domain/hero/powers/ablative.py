"""Ablative defences wearing down. How likely a worn one is to work is in `attack/protection.py`."""

from phasekeeper.domain.hero.advantages import is_exotic
from phasekeeper.domain.hero.attack.protection import DEF_ABLATIVE, WORN_OUT, activation_of
from phasekeeper.domain.hero.mechanic import Mechanic
from phasekeeper.domain.hero.model.questions import Blow
from phasekeeper.domain.hero.model.state import Count, FighterEvent, HeroDecision, HeroState
from phasekeeper.domain.messages import EntryNumber


class DefenseWorn(FighterEvent, frozen=True):
    rule = DEF_ABLATIVE
    defense: str
    need: int | None  # the roll on which it now works, unless it is gone

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        passed = state.combatants[self.who].count(DEF_ABLATIVE, self.defense) + 1
        return state.counting(self.who, Count(DEF_ABLATIVE, self.defense, passed, entry, wear=True))


class Ablative(Mechanic):
    called_by = ("defenses",)

    def suffers(self, decision: HeroDecision, blow: Blow) -> None:
        form, target = blow.hit.form, blow.target
        if is_exotic(form):
            return
        key = "mental_defense" if form.kind == "mental" else form.defense
        against_body = f"r{key}" if blow.hit.damage.killing and form.kind != "mental" else key
        stun, body = blow.stun, blow.body
        for each in sorted((x for x in blow.met if x.ablative and x.values.get(key)), key=lambda x: x.values[key]):
            stun, body = stun - each.values[key], body - each.values.get(against_body, 0)
            if body > 0 or (each.ablative == "stun" and stun > 0):
                gone = target.count(DEF_ABLATIVE, each.name) + 1 >= WORN_OUT
                need = None if gone else min(activation_of(target, each) or 16, 16) - 1
                decision.record(DefenseWorn(target.name, each.name, need))
