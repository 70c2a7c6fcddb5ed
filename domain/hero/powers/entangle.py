"""Entangle."""

from collections.abc import Iterable

from msgspec.structs import replace

from phasekeeper.domain.common import GM_WORD, put_condition
from phasekeeper.domain.hero.advantages import does_body, is_exotic
from phasekeeper.domain.hero.mechanic import AttackPower
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.conditions import MODIFIERS, Condition
from phasekeeper.domain.hero.model.questions import Counted, Intent
from phasekeeper.domain.hero.model.sheet import Attack
from phasekeeper.domain.hero.model.state import Fighter, FighterEvent, HeroDecision, HeroState, Ongoing
from phasekeeper.domain.hero.powers.desolidification import AFFECTS_DESOLID, may_matter
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Breach, Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

ENTANGLE = Chapter("HERO", "Damage and defences").rule(
    "ENTANGLE",
    "An Entangle has the Normal BODY that is rolled, and 1 DEF for each die besides any that was bought. Physical "
    "attacks on its victim hit it first. He escapes by bringing it to 0 BODY, with no Attack Roll: double what it "
    "had left leaves him a Full Phase, and just enough a Half.",
    reading="A second Entangle leaves the higher DEF, and the higher BODY plus 1. 6th Edition's PD and ED are equal.",
)
MOD_ENTANGLED = MODIFIERS.rule(
    "MOD-ENTANGLED", "Someone `entangled` has DCV 0 and half OCV, and cannot move.", gm="Whether he can attack at all."
)

ENTANGLED = "entangled"


class Bonds(Ongoing, frozen=True):
    kind, gives = "entangle", ("", ENTANGLED)
    body: int
    defense: int
    form: Attack | None  # what made it, if that could matter

    @property
    def figures(self) -> dict[str, str]:
        return {"Entangle": f"{self.body} BODY"}

    def made_with(self, state: HeroState) -> Attack | None:
        return self.form or Attack("Entangle", "ranged")

    def end(self, decision: HeroDecision) -> None:
        decision.record(BondsRemoved(self.on))

    def strike(self, decision: HeroDecision, rolled: int) -> int:
        """Deal BODY to it, and return how much got past its DEF."""
        body = sum_of("BODY", Term("rolled", rolled, ENTANGLE), Term("DEF", -self.defense, ENTANGLE))
        decision.record(EntangleStruck(self.on, body := body.at_least(0, ENTANGLE), max(0, self.body - body.total)))
        put_condition(decision, self.on, ENTANGLED, ENTANGLE, on=body.total < self.body)
        return body.total


class Entangled(FighterEvent, frozen=True):
    rule = ENTANGLE
    body: int
    defense: int
    form: Attack | None = None

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        bonds = Bonds("", self.who, entry, self.body, self.defense, self.form)
        return state.replacing(Bonds.find(state, on=self.who), new=bonds)


class EntangleStruck(FighterEvent, frozen=True):
    rule = ENTANGLE
    body: Sum
    left: int

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        bonds = Bonds.find(state, on=self.who)
        return state.replacing(bonds, new=replace(bonds, body=self.left) if bonds and self.left else None)


class BondsRemoved(FighterEvent, frozen=True):
    rule = GM_WORD

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.replacing(Bonds.find(state, on=self.who))


class Entangle(AttackPower):
    called_by, rule, counts_body, points = ("entangle", ENTANGLED), ENTANGLE, True, {5: 10, 6: 10}
    conditions = {ENTANGLED: Condition(MOD_ENTANGLED, ("half OCV", "no DCV"))}

    def takes_effect(self, decision: HeroDecision, hit: Hit, who: str, count: int) -> None:
        if count:
            old = Bonds.find(decision.state, on=who)
            body = max(old.body, count) + 1 if old else count
            defense = max(hit.damage.dice + hit.form.extra_def, old.defense if old else 0)
            form = hit.form if may_matter(decision.state, hit.form, who) else None
            if old and old.form and old.form.has(AFFECTS_DESOLID):
                form = old.form
            decision.record(Entangled(who, body, defense, form))
            put_condition(decision, who, ENTANGLED, ENTANGLE)

    def forbids(self, state: HeroState, intent: Intent) -> Iterable[Breach]:
        if intent.moves and ENTANGLED in state[intent.who].conditions:
            yield MOD_ENTANGLED, f"{intent.who} is entangled and cannot move. Type `escape` first."

    def shields(self, decision: HeroDecision, hit: Hit, who: str, body: int) -> bool:
        if (bonds := _in_the_way(decision.state, hit, who)) and does_body(hit.form):
            bonds.strike(decision, body)
        return False

    def softens(self, state: HeroState, hit: Hit, target: Fighter, damage: Sum, of: Counted, *, defended: bool) -> Sum:
        if defended or not (bonds := _in_the_way(state, hit, target.name)):
            return damage
        return damage.plus(Term("Entangle", -bonds.body - bonds.defense, ENTANGLE)).at_least(0, ENTANGLE)


def _in_the_way(state: HeroState, hit: Hit, who: str) -> Bonds | None:
    physical = hit.form.power == "damage" and hit.form.kind != "mental" and not is_exotic(hit.form)
    return Bonds.find(state, on=who) if physical and not hit.form.doses else None
