"""Find Weakness. What a weakness does to defences is in `attack/defences.py`."""

from msgspec.structs import replace

from phasekeeper.domain.hero.attack.defences import DEF_WEAKNESS
from phasekeeper.domain.hero.attack.ranges import RANGE, doublings
from phasekeeper.domain.hero.levels.coverage import names_any
from phasekeeper.domain.hero.mechanic import Mechanic
from phasekeeper.domain.hero.model.attack import Hit, Modifier, one_offs
from phasekeeper.domain.hero.model.measures import length
from phasekeeper.domain.hero.model.questions import Intent, PreparedAttack
from phasekeeper.domain.hero.model.sheet import HALF
from phasekeeper.domain.hero.model.state import Count, Fighter, FighterCommand, FighterEvent, HeroDecision, HeroState
from phasekeeper.domain.hero.rolls import roll_against
from phasekeeper.domain.hero.time.phase import end_if_spent, spend_time
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.rulebook import BadInput
from phasekeeper.domain.terms import Term, sum_of

_NORMAL, _RESISTANT, _FAILED = "normal", "resistant", "failed"


class WeaknessSought(FighterEvent, frozen=True):
    rule = DEF_WEAKNESS
    target: str
    resistant: bool
    found: bool

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        name = _key(self.target, (_RESISTANT if self.resistant else _NORMAL) if self.found else _FAILED)
        times = state.combatants[self.who].count(DEF_WEAKNESS, name) + 1
        return state.counting(self.who, Count(DEF_WEAKNESS, name, times, entry))


class FindWeakness(FighterCommand, frozen=True):
    target: str
    resistant: bool = False
    range: int = 0
    modifiers: tuple[Modifier, ...] = ()

    def decide(self, decision: HeroDecision) -> None:
        fighter, foe, edition = decision.state[self.who], decision.state[self.target], decision.state.edition
        if fighter.sheet.find_weakness is None:
            raise BadInput(f"{self.who} has no Find Weakness.")
        spend_time(decision, Intent(self.who), HALF)
        if failed := fighter.counted(DEF_WEAKNESS, _key(self.target, _FAILED)):
            decision.forbid(
                DEF_WEAKNESS, f"{self.who} failed on {self.target} in entry {failed.cause}. Try another foe."
            )
        need = sum_of(
            "Find Weakness",
            Term("skill", fighter.sheet.find_weakness, DEF_WEAKNESS),
            Term("earlier finds", -2 * sum(weaknesses(fighter, self.target)), DEF_WEAKNESS),
            Term(f"range {length(self.range, edition)}", -2 * doublings(self.range, edition), RANGE),
            Term("Lack Of Weakness", -foe.sheet.lack_of_weakness, DEF_WEAKNESS),
            *one_offs(self.modifiers),
        )
        found = roll_against(decision, self.who, need, "skill") is not None
        decision.record(WeaknessSought(self.who, self.target, self.resistant, found))
        end_if_spent(decision, Intent(self.who))


class Weaknesses(Mechanic):
    called_by = ("find_weakness",)

    def shapes(self, state: HeroState, prepared: PreparedAttack, hit: Hit) -> Hit:
        names, times = prepared.fighter.sheet.find_weakness_with, weaknesses(prepared.fighter, hit.target)
        suits = not names or names_any(names, prepared.attack, prepared.maneuvers)
        return replace(hit, weakness=((hit.target, *times),)) if suits and any(times) else hit


def weaknesses(fighter: Fighter, target: str) -> tuple[int, int]:
    """How many he has found in the target's normal defences, and in his resistant ones."""
    return fighter.count(DEF_WEAKNESS, _key(target, _NORMAL)), fighter.count(DEF_WEAKNESS, _key(target, _RESISTANT))


def _key(target: str, what: str) -> str:
    return f"{what}: {target}"
