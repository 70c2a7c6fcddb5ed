"""Which of his powers a fighter keeps on."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from math import isclose

from msgspec import Struct

from phasekeeper.domain.decision import Decision
from phasekeeper.domain.dice import Dice, Source
from phasekeeper.domain.hero.model.sheet import Defense, Switchable
from phasekeeper.domain.hero.model.state import HeroState
from phasekeeper.domain.hero.powers.absorption import Absorption
from phasekeeper.domain.hero.powers.damage_shield import DamageShield
from phasekeeper.domain.hero.powers.other import Characteristics
from phasekeeper.domain.hero.powers.regeneration import Regeneration
from phasekeeper.domain.hero.powers.switches import Switch, is_on
from phasekeeper.domain.hero.tactics.attacks import GOOD_ENOUGH, Attacks
from phasekeeper.domain.hero.tactics.bearing import Bearing, bearing_of, facing
from phasekeeper.domain.messages import NO_ENTRY
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.domain.ruleset import Ruleset
from phasekeeper.domain.tactic import HARMLESS

TRIES = 20  # for a power that takes a roll to switch on
_UNWEIGHED = (Absorption.name, Characteristics.name, Regeneration.name)  # they may help in ways that no blow shows


class Usual(Struct, frozen=True):
    """How he is when he fights."""

    bearing: Bearing
    wanted: dict[str, bool]  # whether each power that he chooses about is on


class UsualPowers:
    def __init__(
        self,
        ruleset: Ruleset[HeroState],
        start: HeroState,
        foes: Callable[[str], Iterable[str]],
        between: Callable[[str, Bearing, str, Bearing], Attacks],
    ) -> None:
        """`foes` gives one name for all who have the same sheet, as often as there are such."""
        self._ruleset, self._start, self._foes, self._between = ruleset, start, foes, between
        self._known: dict[tuple[str, bool], Usual] = {}

    def of(self, who: str, *, thrifty: bool = True) -> Usual:
        """A power that halves his damage stays off. So, if he is thrifty, does one that is not worth its END."""
        if (who, thrifty) not in self._known:
            self._known[who, thrifty] = self._chosen(who, thrifty=thrifty)
        return self._known[who, thrifty]

    def _chosen(self, who: str, *, thrifty: bool) -> Usual:
        fighter = self._start[who]
        state, wanted = facing(self._start, {who: bearing_of(self._start, fighter)}), {}
        for each in fighter.sheet.switchables:
            was_on = is_on(state, who, each.name)
            if not (
                (each.end or each.charges) if isinstance(each, Defense) else each.on or was_on or not each.use.framework
            ):
                continue
            off, on = (self._switched(state, who, each.name, on=on) for on in (False, True))
            without, with_it = (bearing_of(one, one[who]) for one in (off, on))
            wanted[each.name] = (
                is_on(on, who, each.name)
                and not (each.use.concentration and each.use.throughout)  # he could do nothing else
                and self._dealt(who, with_it) >= GOOD_ENOUGH * self._dealt(who, without)
                and (not (thrifty and each.end) or self._is_worth_its_end(who, each, without, with_it))
            )
            state = on if wanted[each.name] else off
        return Usual(bearing_of(state, state[who]), wanted)

    def _switched(self, state: HeroState, who: str, name: str, *, on: bool) -> HeroState:
        for number in range(TRIES):
            decision = Decision(self._ruleset, state, NO_ENTRY, Dice(Source("usual", str(number)), ()))
            with suppress(Refusal):
                Switch(who, name, on).decide(decision)
                if is_on(decision.state, who, name) == on:
                    return facing(decision.state, {who: bearing_of(decision.state, decision.state[who])})
        return state

    def _is_worth_its_end(self, who: str, power: Switchable, without: Bearing, with_it: Bearing) -> bool:
        """By the damage that he deals for the damage that he takes."""
        before, after = (self._dealt(who, each) / self._taken(who, each) for each in (without, with_it))
        if not isclose(before, after):
            return after > before
        if isinstance(power, Defense):
            return False
        best = (choice for attacks, _ in self._threats(who, with_it) for choice in attacks.choices[:1])
        is_touched = any(each.option.attack.kind == "hth" for each in best)
        return is_touched if power.power == DamageShield.name else power.power in _UNWEIGHED

    def _dealt(self, who: str, bearing: Bearing) -> float:
        found = HARMLESS
        for foe, count in Counter(self._foes(who)).items():
            attacks = self._between(who, bearing, foe, bearing_of(self._start, self._start[foe]))
            found += count * attacks.state[who]["spd"] * next((each.worth for each in attacks.choices), 0)
        return found

    def _taken(self, who: str, bearing: Bearing) -> float:
        """From each foe's best attack, and from the one that he is left with when his charges are gone."""
        found = HARMLESS
        for attacks, count in self._threats(who, bearing):
            lasting = [each for each in attacks.choices if not each.option.attack.charges]
            harm = sum(each.harm for each in (*attacks.choices[:1], *lasting[:1]))
            found += count * attacks.state[attacks.who]["spd"] * harm
        return found

    def _threats(self, who: str, bearing: Bearing) -> list[tuple[Attacks, int]]:
        """The foes are taken to spare no END, or each side's choice would wait for the other's."""
        foes = Counter(self._foes(who)).items()
        return [(self._between(foe, self.of(foe, thrifty=False).bearing, who, bearing), count) for foe, count in foes]
