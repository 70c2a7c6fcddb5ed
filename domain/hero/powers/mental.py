"""Mind Control, Telepathy and Mental Illusions: whether they take hold."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from msgspec.structs import replace

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.hero.advantages import CUMULATIVE, active_points
from phasekeeper.domain.hero.attack.resisting import resisted
from phasekeeper.domain.hero.mechanic import AttackPower, end_all
from phasekeeper.domain.hero.model.attack import Hit, one_offs
from phasekeeper.domain.hero.model.conditions import Condition
from phasekeeper.domain.hero.model.questions import PreparedAttack, Query
from phasekeeper.domain.hero.model.sheet import Attack
from phasekeeper.domain.hero.model.state import Count, FighterEvent, HeroDecision, HeroState, Ongoing, Signal, Tick
from phasekeeper.domain.hero.powers.kept_up import KeptUp
from phasekeeper.domain.hero.powers.tally import Tallied
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Breach, Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

MINDS = Chapter("HERO", "Mental powers")
MIND_LEVEL = MINDS.rule(
    "MIND-LEVEL",
    "Mind Control, Telepathy and Mental Illusions declare a level before they roll: the target's EGO, or that and 10, "
    "20 or 30. The dice's total, less Mental Defense, must reach it, or nothing happens. With Cumulative, one "
    "attacker's totals add up, each less the defence. Mind Control leaves him `controlled`, and an illusion "
    "`deceived`.",
    reading="With no `level` it is EGO alone. A new use takes the place of the same attacker's last one. Telepathy "
    "ends when its user is Stunned, is Knocked Out or leaves; the other two go on without him. What has added up is "
    "lost when the hold ends.",
    gm="Which level a command, a question or a scene needs, and what its victim then does. `mod level +10` is for "
    "extras, such as that he forgets it.",
)
MIND_ILLUSION = MINDS.rule(
    "MIND-ILLUSION",
    "An illusion needs 10 more to do STUN, and 20 more to do BODY too. It strikes once, after the first failed "
    "Breakout Roll, against his usual defences, with 1d6 for each 5 of its total or of its Active Points, whichever is "
    "less. One at EGO+30 cuts him off from the world, and halves his DCV.",
    reading="The total is counted after Mental Defense. The damage is Normal, and does no Knockback.",
)

CONTROLLED, DECEIVED = "controlled", "deceived"
LEVELS = (0, 10, 20, 30)

_CONDITIONS = {"mind control": CONTROLLED, "mental illusions": DECEIVED}
_TO_HARM = {None: 0, "stun": 10, "body": 20}


class MentalHold(Ongoing, frozen=True):
    kind, target_breaks = "mental hold", (Signal.LEFT,)
    form: Attack
    level: int
    spare: int  # by how much the level was beaten
    since: Tick  # when it took hold
    fed: Tick  # when it began to weaken
    phases: int  # the count of his Phases when it took hold, or when he last rolled
    paid: int  # the count of its maker's Phases, up to the last that it is paid for
    steps: int = 0  # how many of the times for a Breakout Roll have had theirs
    harm: Literal["stun", "body"] | None = None  # that it has yet to do
    dice: int = 0

    @property
    def attack(self) -> str:
        return self.form.name

    @property
    def label(self) -> str:
        return self.form.name

    @property
    def gives(self) -> tuple[str, str]:
        return "", _CONDITIONS.get(self.form.power, "")

    @property
    def figures(self) -> dict[str, str]:
        return {self.attack: f"level {self.level} by {self.by}, Breakout at {-(self.spare // 5):+}"}

    @property
    def outlasts(self) -> bool:
        return self.form.power != "telepathy"

    def is_broken(self, signal: Signal, who: str, others: tuple[str, ...]) -> bool:
        reading_stops = who == self.by and signal is Signal.POWERS_OFF and self.form.power == "telepathy"
        return reading_stops or Ongoing.is_broken(self, signal, who, others)

    def end(self, decision: HeroDecision) -> None:
        decision.record(MindFreed(self.on, self.by, self.attack))
        if condition := self.gives[1]:
            put_condition(decision, self.on, condition, MIND_LEVEL, on=bool(decision.state.giving(self.on, condition)))
        end_all(decision, [x for x in KeptUp.every(decision.state, by=self.by, on=self.on) if x.attack == self.attack])


class MindMet(FighterEvent, frozen=True):
    rule = MIND_LEVEL
    by: str
    attack: str
    level: int
    effect: Sum
    needed: Sum

    @property
    def took_hold(self) -> bool:
        return self.effect.total >= self.needed.total


class MindHeld(FighterEvent, frozen=True):
    rule = MIND_LEVEL
    by: str
    form: Attack
    level: int
    spare: int
    harm: Literal["stun", "body"] | None = None
    dice: int = 0

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        now, phases, paid = state.tick, state.combatants[self.who].phases, state.combatants[self.by].phases
        hold = MentalHold(self.by, self.who, entry, self.form, self.level, self.spare, now, now, phases, paid)
        old = MentalHold.find(state, by=self.by, on=self.who, attack=self.form.name)
        return state.replacing(old, new=replace(hold, harm=self.harm, dice=self.dice))


class MindFreed(FighterEvent, frozen=True):
    rule = MIND_LEVEL
    by: str
    attack: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        state = state.counting(self.who, Count(MIND_LEVEL, f"{self.by}'s {self.attack}", 0, entry))
        return state.replacing(MentalHold.find(state, by=self.by, on=self.who, attack=self.attack))


class MentalPower(AttackPower):
    rule, points = MIND_LEVEL, {5: 5, 6: 5}
    heeds: ClassVar[tuple[str, ...]] = ("level",)

    def check(self, state: HeroState, prepared: PreparedAttack) -> Iterable[Breach]:
        if prepared.how.level not in LEVELS:
            yield MIND_LEVEL, "The level is 0, 10, 20 or 30. Give anything more as `mod level +N`."

    def shapes(self, state: HeroState, prepared: PreparedAttack, hit: Hit) -> Hit:
        how = prepared.how
        return replace(hit, level=how.level, harm=how.harm, extras=tuple(one_offs(how.modifiers, "level")))

    def takes_effect(self, decision: HeroDecision, hit: Hit, who: str, count: int) -> None:
        target, form = decision.state[who], hit.form
        rolled = sum_of("Effect", Term("rolled", count, MIND_LEVEL))
        effect = resisted(decision.state, hit, who, rolled, "mental_defense")
        if form.has(CUMULATIVE):
            effect = _added_up(decision, hit, who, effect)
        needed = sum_of(
            "Needed",
            Term("EGO", target["ego"], MIND_LEVEL, target.cause("ego")),
            Term("the level", hit.level, MIND_LEVEL),
            Term(f"to do {(hit.harm or '').upper()}", _TO_HARM[hit.harm], MIND_ILLUSION),
            *hit.extras,
        )
        decision.record(met := MindMet(who, hit.who, form.name, hit.level, effect, needed))
        if met.took_hold:
            dice = min(effect.total, active_points(form, decision.state.edition)) // 5 if hit.harm else 0
            decision.record(MindHeld(who, hit.who, form, hit.level, effect.total - needed.total, hit.harm, dice))
            if condition := _CONDITIONS.get(form.power):
                put_condition(decision, who, condition, MIND_LEVEL)


class MindControl(MentalPower):
    called_by = ("mind control",)
    conditions = {CONTROLLED: Condition(MIND_LEVEL)}


class Telepathy(MentalPower):
    called_by = ("telepathy",)


class MentalIllusions(MentalPower):
    called_by, heeds = ("mental illusions", DECEIVED), ("level", "harm", "trait")
    conditions = {DECEIVED: Condition(MIND_LEVEL)}

    def prepare(self, state: HeroState, prepared: PreparedAttack) -> None:
        if prepared.how.trait in ("pd", "ed"):
            prepared.form = replace(prepared.form, defense="pd" if prepared.how.trait == "pd" else "ed")

    def check(self, state: HeroState, prepared: PreparedAttack) -> Iterable[Breach]:
        yield from super().check(state, prepared)
        if prepared.how.trait not in (("", "pd", "ed") if prepared.how.harm else ("",)):
            yield MIND_ILLUSION, "With an illusion, `on` names the defence that its harm meets: `harming stun on ed`."

    def terms(self, state: HeroState, query: Query) -> None:
        for each in MentalHold.every(state, on=query.fighter.name) if query.of == "dcv" else ():
            if each.gives[1] == DECEIVED and each.level == LEVELS[-1]:
                query.halvings.append(Term("lost in an illusion", 0, MIND_ILLUSION, each.cause))


def _added_up(decision: HeroDecision, hit: Hit, who: str, effect: Sum) -> Sum:
    name = f"{hit.who}'s {hit.attack}"
    if earlier := decision.state[who].counted(MIND_LEVEL, name):
        effect = effect.plus(Term("earlier rolls", earlier.value, MIND_LEVEL, earlier.cause))
    effect = effect.at_most(hit.form.most or effect.total, "past the most that it adds up to", MIND_LEVEL)
    decision.record(Tallied(who, MIND_LEVEL, name, effect.total))
    return effect
