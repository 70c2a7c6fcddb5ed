"""Falls."""

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.hero.advantages import NO_KNOCKBACK
from phasekeeper.domain.hero.attack.apply import DamageRolled, apply_hit
from phasekeeper.domain.hero.attack.counting import count_damage
from phasekeeper.domain.hero.attack.defences import DMG_NORMAL
from phasekeeper.domain.hero.health.vitals import disability
from phasekeeper.domain.hero.mechanic import announce
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.damage import Damage
from phasekeeper.domain.hero.model.measures import length, one_hex, round_down_half
from phasekeeper.domain.hero.model.sheet import Attack, Edition
from phasekeeper.domain.hero.model.state import PRONE, FighterCommand, FighterEvent, HeroDecision, HeroState, Signal
from phasekeeper.domain.hero.rolls import roll_against
from phasekeeper.domain.hero.skills import own_skill
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Term, sum_of

FALL = Chapter("HERO", "Weaknesses and wounds").rule(
    "FALL",
    'A fall does Normal physical damage: 1d6 for each full 1" or 2 m, up to 10d6, which it stays to 30 m. It is 15d6 '
    "to 60 m, 20d6 to 100 m, 25d6 to 150 m, and 30d6 beyond. He lands prone. A Breakfall roll, at -1 for each 4 m or "
    "part, halves the damage; made by half, it leaves him unhurt and on his feet.",
    reading="The halving comes before defences. After Knockback over an edge, the fall takes the place of `impact`.",
    gm="When he lands: a fall of more than 10 m takes more than one Segment. What he lands on.",
)

_DICE_TO_DEPTH = ((30, 10), (60, 15), (100, 20), (150, 25))  # in metres
_MOST_DICE = 30


class Fell(FighterEvent, frozen=True):
    rule = FALL
    distance: int
    edition: Edition

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        return state.changing(self.who, flung=None)


class FallBroken(FighterEvent, frozen=True):
    rule = FALL
    wholly: bool


class Fall(FighterCommand, frozen=True):
    discretion = "hurt"
    distance: int

    def decide(self, decision: HeroDecision) -> None:
        who, edition = decision.state[self.who].name, decision.state.edition
        metres = self.distance * 2 // one_hex(edition)
        decision.record(Fell(who, self.distance, edition))
        announce(decision, Signal.MOVED, who)
        if (broken := self._break(decision, metres)) and broken.wholly:
            return
        put_condition(decision, who, PRONE, FALL)
        announce(decision, Signal.KNOCKED_DOWN, who)
        if dice := _dice(metres):
            damage, classes = Damage(dice), sum_of("DC", Term(f"for {length(self.distance, edition)}", dice, FALL))
            form = Attack("Fall", "ranged", damage, limitations=(NO_KNOCKBACK,))
            hit = Hit("", who, form.name, damage, classes, form, never_doubled=True)
            stun, body, faces = count_damage(decision.dice.throw("damage"), hit, edition)
            decision.record(DamageRolled("", who, damage, classes, stun or 0, body, DMG_NORMAL, faces))
            stun, body = (round_down_half(each or 0, 2 if broken else 1) for each in (stun, body))
            apply_hit(decision, hit, who, stun, body)

    def _break(self, decision: HeroDecision, metres: int) -> FallBroken | None:
        fighter = decision.state[self.who]
        if disability(fighter) or not (skill := own_skill(fighter, "Breakfall")):
            return None
        need = skill.plus(Term(length(self.distance, decision.state.edition), -metres // 4, FALL))
        if (margin := roll_against(decision, self.who, need, "skill")) is None:
            return None
        decision.record(broken := FallBroken(self.who, wholly=0 < need.total <= 2 * margin))
        return broken


def _dice(metres: int) -> int:
    return min(metres // 2, next((dice for depth, dice in _DICE_TO_DEPTH if metres <= depth), _MOST_DICE))
