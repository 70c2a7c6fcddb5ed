"""What a Healing can be expected to give back, and whom that would help most."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import cycle, islice

from msgspec import Struct

from phasekeeper.domain.decision import Decision
from phasekeeper.domain.dice import Dice, Roll, Source
from phasekeeper.domain.hero.attack.declare import MakeAttack
from phasekeeper.domain.hero.attack.prepare import prepare
from phasekeeper.domain.hero.attack.prospects import gets_there
from phasekeeper.domain.hero.model.attack import Details
from phasekeeper.domain.hero.model.damage import MOST_DICE
from phasekeeper.domain.hero.model.sheet import Attack
from phasekeeper.domain.hero.model.state import DEAD, Fighter, HeroState
from phasekeeper.domain.hero.powers.healing import HEAL_AGAIN
from phasekeeper.domain.messages import NO_ENTRY
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.domain.ruleset import Ruleset

NEEDY = 0.5  # of his STUN or BODY

_AVERAGE = (
    Roll("damage", tuple(islice(cycle((3, 4)), MOST_DICE + 1))),
    *(Roll(purpose, called={"total": 3}) for purpose in ("activation", "skill")),
)


class Cure(Struct, frozen=True):
    """One Healing on one patient, on average dice."""

    attack: Attack
    stun: int
    body: int
    end: int  # that it costs
    chance: float  # that it works

    def command(self, who: str, patient: str) -> MakeAttack:
        return MakeAttack(who, (patient,), self.attack.name, how=Details(willing=True))

    def worth(self, patient: Fighter, now: int) -> float:
        """As a share of his health. It counts whole if it puts him back on his feet, or stops his dying."""
        found = 0.0
        for trait, amount, left in (("stun", self.stun, patient.stun), ("body", self.body, patient.body)):
            gain = amount - patient.count(HEAL_AGAIN, trait, now)
            if gain > 0 and left + gain > 0 and left <= NEEDY * patient[trait] and DEAD not in patient.conditions:
                share = gain / max(1, patient[trait]) * (trait == "stun")
                found = max(found, share if left > 0 else 1)
        return found * self.chance


def cures(ruleset: Ruleset[HeroState], state: HeroState, who: str, patient: str) -> Iterable[Cure]:
    """Each is tried on a copy of the fight, in which the patient has nearly nothing left."""
    state = state.changing(patient, stun=1, body=1, counts=())
    for attack in (each for each in state[who].sheet.every_attack if each.power == "heal"):
        decision = Decision(ruleset, state, NO_ENTRY, Dice(Source("cure"), (), _AVERAGE))
        with suppress(Refusal):
            command = Cure(attack, 0, 0, 0, 0).command(who, patient)
            command.decide(decision)
            chance = float(gets_there(prepare(state, command.declared), command.odds(state, patient)))
            healed, healer = decision.state[patient], decision.state[who]
            yield Cure(attack, healed.stun - 1, healed.body - 1, state[who].end - healer.end, chance)
