"""Advice on levels: what each legal split would deal and cost.

No rule is stated here. Each split is played on a copy of the fight, by the code that plays it at the table.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.decision import Decision
from phasekeeper.domain.dice import Dice, Roll, Source
from phasekeeper.domain.hero.advice.splits import splits
from phasekeeper.domain.hero.attack.declare import MakeAttack
from phasekeeper.domain.hero.attack.legality import attack_faults
from phasekeeper.domain.hero.attack.prepare import prepare
from phasekeeper.domain.hero.attack.prospects import Prospect, Prospects
from phasekeeper.domain.hero.levels.assigning import LevelsAssigned
from phasekeeper.domain.hero.levels.legality import Split, timing_faults, use_faults
from phasekeeper.domain.hero.model.damage import Damage
from phasekeeper.domain.hero.model.state import NEVER, HeroState, Use
from phasekeeper.domain.hero.ruleset import HERO5, HERO6
from phasekeeper.domain.hero.time.phase import PhaseBegan
from phasekeeper.domain.messages import NO_ENTRY
from phasekeeper.domain.rulebook import BadInput, Breach

MOST_LEVELS = 30
PROBE = 4  # levels enough to show through a halved CV, or as a Damage Class

_MISS = (Roll("attack", called={"total": 18}), Roll("block", called={"total": 18}))


class Choice(Struct, frozen=True):
    split: Split
    ocv: int
    dcv: int  # against the counter-attack, once his own attack is made
    damage: Damage | None
    dealt: Prospect
    taken: Prospect

    @property
    def net(self) -> Fraction:
        """The STUN by which he can expect to come out of the exchange ahead."""
        return self.dealt.stun - self.taken.stun


# Each gives more for the better choice.
MERITS: dict[str, Callable[[Choice], Fraction]] = {
    "net": lambda choice: choice.net,
    "hit": lambda choice: choice.dealt.chance,
    "stun": lambda choice: choice.dealt.stun,
    "body": lambda choice: choice.dealt.body,
    "stuns": lambda choice: choice.dealt.stuns,
    "taken": lambda choice: -choice.taken.stun,
    "wounds": lambda choice: -choice.taken.body,
}


class Advice(Struct, frozen=True):
    attack: MakeAttack
    counter: MakeAttack
    choices: Sequence[Choice]
    fault: Breach | None  # why he may not assign levels just now

    def ranked(self, by: str = "net") -> list[Choice]:
        merit = MERITS[by]
        return sorted(self.choices, key=lambda choice: (merit(choice), choice.net, choice.dealt.chance), reverse=True)


def advise(state: HeroState, attack: MakeAttack, against: str | None = None) -> Advice:
    """Weigh the splits for an attack that is answered with `against`, or else the target's most harmful attack."""
    who, target = attack.who, attack.targets[0]
    if who == target:
        raise BadInput(f"Name someone other than {who} as the target.")
    if len(attack.targets) > 1 or len(prepare(state, attack.declared).rolls) > 1:
        raise BadInput("Advice weighs one Attack Roll against one target. Leave the others out.")
    now, state, prospects = state, _about_to_act(state, who), Prospects()
    exposed = _after(state, attack)
    counter = max(_answers(exposed, attack, against), key=lambda each: _harm(prospects.of(exposed, each)))

    uses: tuple[Use, ...] = (
        "oecv" if state[who].sheet.attack(attack.attack).kind == "mental" else "ocv",
        "decv" if state[target].sheet.attack(counter.attack).kind == "mental" else "dcv",
        "damage",
    )
    useful = _useful(state, attack, counter, uses)
    if (levels := sum(state[who].sheet.purchase(name).count for name in useful)) > MOST_LEVELS:
        raise BadInput(f"Advice weighs at most {MOST_LEVELS} levels, and {who} has {levels} that bear on this.")

    answered: dict[int, tuple[int, Prospect]] = {}
    choices = []
    for split in splits(_assigned(state, who, {name: {} for name in useful}), who, useful, uses):
        ready = _assigned(state, who, split)
        odds = attack.odds(ready, target)
        if odds.dice and odds.dice.idle and any("damage" in share for share in split.values()):
            continue
        guard = sum(share.get(uses[1], 0) for share in split.values())
        if guard not in answered:
            after = _after(ready, attack)
            back = counter.odds(after, who)
            answered[guard] = back.dcv.total, prospects.of(after, counter, back)
        dcv, taken = answered[guard]
        damage = odds.dice.damage if odds.dice else None
        choices.append(Choice(split, odds.ocv.total, dcv, damage, prospects.of(ready, attack, odds), taken))
    return Advice(attack, counter, choices, next(timing_faults(now, now[who], choices[0].split), None))


def _about_to_act(state: HeroState, who: str) -> HeroState:
    """His present Phase or else a new one, free to assign levels in and with nobody to wait for.

    END is no object, since burning STUN is a roll of its own.
    """
    state = replace(state, started=True, acting=who, pending=())
    if state[who].phase is None:
        state = PhaseBegan(who).evolve(state, NO_ENTRY)
    return state.changing(who, end=10_000, came_up=NEVER).changing_phase(who, assigned=NO_ENTRY)


def _assigned(state: HeroState, who: str, split: Split) -> HeroState:
    return LevelsAssigned(who, split).evolve(state, NO_ENTRY)


def _after(state: HeroState, attack: MakeAttack) -> HeroState:
    """As he stands once he has struck and missed: the maneuver's DCV is in force, and unused levels have lapsed."""
    decision = Decision(HERO5 if state.edition == 5 else HERO6, state, NO_ENTRY, Dice(Source("advice"), (), _MISS))
    attack.decide(decision)
    return state.having(decision.state[attack.who])


def _answers(state: HeroState, attack: MakeAttack, named: str | None) -> list[MakeAttack]:
    """The plain Strikes that the target could make from where he stands or, failing that, once he has closed."""
    target = attack.targets[0]
    names = [named] if named else [each.name for each in state[target].sheet.every_attack]
    tries = [[MakeAttack(target, (attack.who,), name, range=far) for far in (attack.range, 0)] for name in names]
    legal = (
        [each for each in both if not any(attack_faults(state, prepare(state, each.declared)))][:1] for both in tries
    )
    return [each for found in legal for each in found] or tries[0][1:]


def _harm(prospect: Prospect) -> tuple[Fraction, Fraction]:
    return prospect.stun, prospect.body


def _useful(state: HeroState, attack: MakeAttack, counter: MakeAttack, uses: Sequence[Use]) -> dict[str, list[Use]]:
    """For each purchase, the uses that are legal and would change something in this exchange."""
    who, target = attack.who, attack.targets[0]
    fighter, bare = state[who], state.changing(who, levels={})

    def figure(split: Split, use: Use) -> object:
        ready = _assigned(bare, who, split)
        if use in ("dcv", "decv"):
            return counter.odds(_after(ready, attack), who).dcv.total
        odds = attack.odds(ready, target)
        return (odds.dice and odds.dice.damage) if use == "damage" else odds.ocv.total

    plain = {use: figure({}, use) for use in uses}
    found = {
        purchase.name: [
            use
            for use in uses
            if not any(use_faults(state, fighter, purchase, use))
            and figure({purchase.name: {use: PROBE}}, use) != plain[use]
        ]
        for purchase in fighter.sheet.levels
        if purchase.count
    }
    return {name: fitting for name, fitting in found.items() if fitting}
