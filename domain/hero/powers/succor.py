"""Succor."""

from phasekeeper.domain.hero.advantages import ONLY_RESTORES
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.state import FighterEvent, HeroDecision, HeroState, Signal
from phasekeeper.domain.hero.powers.adjustment import Adjustment, ceiling
from phasekeeper.domain.hero.powers.kept_up import KeptUp
from phasekeeper.domain.hero.powers.suppress import end_effects, let_go, use_of
from phasekeeper.domain.hero.powers.traits import AimedAtTraits
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Term, sum_of

SUCCOR = Chapter("HERO", "Healing and adjusting").rule(
    "SUCCOR",
    "A Succor raises a trait as an Aid does, but nothing fades while its user pays its END in each Phase, and all is "
    "gone when he stops. Each use is paid for. In 6th Edition it is an Aid that costs END to maintain.",
    basis="unconfirmed",
    reading="All uses together give no more than the dice could roll. A Persistent one goes on while he is Stunned or "
    "Knocked Out, or takes a Recovery.",
    gm="When one that is Always On gives its points, and whether that takes an action.",
)

PERSISTENT = "persistent"


class Succoring(KeptUp, frozen=True):
    kind = "succoring"
    label: str  # of its effects, on all whom this use reached
    persistent: bool

    def is_broken(self, signal: Signal, who: str, others: tuple[str, ...]) -> bool:
        lasts = self.persistent and signal in (Signal.POWERS_OFF, Signal.RESTED)
        return not lasts and super().is_broken(signal, who, others)

    def end(self, decision: HeroDecision) -> None:
        decision.record(SuccorEnded(self.by, self.label))
        end_effects(decision, SUCCOR, self.label)


class SuccorBegan(FighterEvent, frozen=True):
    rule = SUCCOR
    attack: str
    points: int
    label: str
    persistent: bool = False

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        kept = Succoring(self.who, self.who, entry, self.attack, self.points, self.label, self.persistent)
        return state.replacing(new=kept)


class SuccorEnded(FighterEvent, frozen=True):
    rule = SUCCOR
    label: str

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.replacing(Succoring.find(state, label=self.label))


class Succor(AimedAtTraits):
    called_by, rule, points, kept_up = ("succor", Succoring.kind), SUCCOR, {5: 5, 6: 6}, True
    advantages = {PERSISTENT: (2, 1)}

    def prepare(self, state: HeroState, prepared: PreparedAttack) -> None:
        super().prepare(state, prepared)
        prepared.harmless, prepared.helps, prepared.sure = True, True, SUCCOR

    def takes_effect(self, decision: HeroDecision, hit: Hit, who: str, count: int) -> None:
        form, (label, is_new) = hit.form, use_of(decision, hit, Succoring)
        succor = Adjustment(label, SUCCOR, ceiling(hit), restores=bool(form.has(ONLY_RESTORES)))
        if succor.make(decision, who, form.traits, sum_of("Points", Term("rolled", count, SUCCOR))) and is_new:
            decision.record(
                SuccorBegan(hit.who, hit.attack, form.active_points or 0, label, bool(form.has(PERSISTENT)))
            )

    def reacts(self, decision: HeroDecision, signal: Signal, who: str) -> None:
        let_go(decision, Succoring, SUCCOR, signal, who)
