"""How Novus combatants fight in a forecast. No rule is stated here: the rules are asked."""

from collections.abc import Collection, Hashable, Iterator, Sequence

from phasekeeper.domain.novus.actions import Action, Cast, Guard, Stand, target_of
from phasekeeper.domain.novus.boons import BOONS, KNOCK_PRONE, LIGHTNING, BuyBoon, added_damage, boon_faults
from phasekeeper.domain.novus.catalogue import BASIC_DODGE, Spell
from phasekeeper.domain.novus.clock import lost_target
from phasekeeper.domain.novus.declarations import Plan, bearing_of, facing, hardest, matchup, plans
from phasekeeper.domain.novus.declare import Declare, available
from phasekeeper.domain.novus.health import full_hp
from phasekeeper.domain.novus.odds import odds
from phasekeeper.domain.novus.plan import cost, due
from phasekeeper.domain.novus.resolve import Forgo, Resolve, roller
from phasekeeper.domain.novus.snags import FUMBLE, STRAIN, SufferSnag
from phasekeeper.domain.novus.state import DEAD, DECLARING, FLEEING, PRONE, STRAINED, Fighter, NovusState
from phasekeeper.domain.tactic import Matchup, Tactic, Trial, could_lose

BADLY_HURT = 1 / 3  # of his Hit Points
_DODGE = Guard(BASIC_DODGE.name)
_WOUNDING = [each for each in BOONS.values() if each.adds]

NovusTrial = Trial[NovusState]


class NovusTactic(Tactic[NovusState]):
    period, tick, ticks, action, limit = "round", "round", 1, "round", 100
    assumes = (
        "There is no map: everyone can reach everyone, with no range penalty.",
        "Nobody spends Fate, Blocks, cancels, gives First Aid, flees or strikes the fallen.",
    )

    def __init__(self, start: NovusState, spread: Collection[str]) -> None:
        super().__init__(start, spread)
        self._full = {who: max(1, full_hp(each.sheet).total) for who, each in start.combatants.items()}
        self._plans: dict[Hashable, list[Plan]] = {}

    def act(self, trial: NovusTrial) -> None:
        state = trial.state
        if state.wave == DECLARING:
            if state.acting and not (state[state.acting].declared or state[state.acting].disability):
                self._declare(trial, state[state.acting])
            return
        for who in state.blows:
            self._spend_points(trial, who)
        while (fighter := roller(trial.state)) and self._resolve(trial, fighter):
            self._spend_points(trial, fighter.name)

    def _declare(self, trial: NovusTrial, fighter: Fighter) -> None:
        who = fighter.name
        for actions, abilities in self._declarations(trial.state, fighter) if FLEEING not in fighter.conditions else ():
            if trial.attempt(Declare(who, actions)):
                trial.note(who, *abilities)
                return
        trial.attempt(Declare(who))

    def _declarations(self, state: NovusState, fighter: Fighter) -> Iterator[tuple[tuple[Action, ...], Sequence[str]]]:
        """The best first, each with the abilities that it uses."""
        who, ap = fighter.name, available(fighter)
        first: tuple[Action, ...] = ()
        if PRONE in fighter.conditions and ap >= (price := cost(state, fighter, Stand()).total):
            first, ap = (Stand(),), ap - price
        for cast in self._healing(state, fighter) if fighter.sheet.spells else ():
            yield (*first, cast), [cast.spell]
        for target in self.targets(state, who):
            useful = [each for each in self._between(fighter, target) if each.worth and each.sp <= fighter.sp]
            for plan in (each for each in useful if each.ap <= ap or ap == fighter.round_ap):
                if ap - plan.ap >= BASIC_DODGE.ap:
                    yield (*first, *plan.at(target), _DODGE), plan.abilities
                yield (*first, *plan.at(target)), plan.abilities
            if useful:
                break
        if ap >= BASIC_DODGE.ap:
            yield (*first, _DODGE), ()
        yield first, ()

    def _healing(self, state: NovusState, fighter: Fighter) -> Iterator[Cast]:
        """Of the ally who needs it most, if that gives back more than his attack would take, and nobody else has."""
        spells = sorted((each for each in fighter.sheet.spells if each.sp <= fighter.sp), key=_heals, reverse=True)
        allies = [state[each] for each in self.allies(fighter.name)]
        least = next((self.harm(fighter.name, each) for each in self.targets(state, fighter.name)), 0)
        tended = {target_of(each.action) for ally in allies for each in ally.plan}
        needy = (each for each in allies if each.hp <= BADLY_HURT * self._full[each.name] and not self.is_dead(each))
        for ally in sorted((each for each in needy if each.name not in tended), key=lambda each: each.hp):
            for spell in (each for each in spells if _heals(each) + min(0, ally.hp) > 0):
                worth = _heals(spell) / self._full[ally.name] if ally.hp > 0 else 1
                cast = Cast(spell.name, ally.name if spell.targeted else "")
                if (spell.targeted or ally is fighter) and worth * odds(state, fighter.name, cast).chance > least:
                    yield cast

    def _resolve(self, trial: NovusTrial, fighter: Fighter) -> bool:
        who, planned = fighter.name, due(fighter)
        if not (planned and lost_target(trial.state, planned)):
            return trial.attempt(Resolve(who)) or trial.attempt(Forgo(who))
        if target_of(planned.action) in self.allies(who):
            return trial.attempt(Resolve(who, target_of(planned.action))) or trial.attempt(Forgo(who))
        targets = self.targets(trial.state, who)
        return bool(targets) and (trial.attempt(Resolve(who, targets[0])) or trial.attempt(Forgo(who)))

    def _spend_points(self, trial: NovusTrial, who: str) -> None:
        while (blow := trial.state.blows.get(who)) and blow.boons and blow.action.target in self.foes(who):
            if not any(trial.attempt(each) for each in self._boons(trial.state, who)):
                break
        if blow and blow.snags:
            weapon = None if isinstance(blow.action, Cast) else trial.state[who].sheet.weapon(blow.action.weapon)
            if weapon and not weapon.is_natural:
                trial.attempt(SufferSnag(who, FUMBLE))
            elif STRAINED not in trial.state[who].conditions:  # each Strain would make the next likelier
                trial.attempt(SufferSnag(who, STRAIN))

    def _boons(self, state: NovusState, who: str) -> Iterator[BuyBoon]:
        """The damage that fells the foe, or another attack, or knocking him down, or the most damage."""
        foe = state[state.blows[who].action.target]
        legal = (each for each in _WOUNDING if not foe.fallen and not any(boon_faults(state, who, each.name, 1)))
        damage, wounding = max(((added_damage(state, who, each).total, each.name) for each in legal), default=(0, ""))
        if damage and damage >= foe.hp:
            yield BuyBoon(who, wounding, 1)
        if state.blows[who].boons >= BOONS[LIGHTNING].price and (targets := self.targets(state, who)):
            yield BuyBoon(who, LIGHTNING, BOONS[LIGHTNING].price, targets[0])
        if not foe.fallen and PRONE not in (*foe.conditions, *foe.sheet.immune):
            yield BuyBoon(who, KNOCK_PRONE, 1)
        if damage:
            yield BuyBoon(who, wounding, 1)

    def _between(self, fighter: Fighter, target: str) -> list[Plan]:
        key = who, bearing, target = self.twins[fighter.name], bearing_of(fighter), self.twins[target]
        if key not in self._plans:
            self._plans[key] = plans(facing(self.start, who, bearing, target), who, target)
        return self._plans[key]

    def clock(self, state: NovusState) -> int:
        return state.round

    def is_down(self, combatant: Fighter) -> bool:
        return combatant.fallen

    def is_dead(self, combatant: Fighter) -> bool:
        return DEAD in combatant.conditions

    def health(self, combatant: Fighter) -> float:
        return max(1, combatant.hp) / self._full[combatant.sheet.name]

    def harm(self, who: str, target: str) -> float:
        return next((each.damage for each in self._between(self.start[who], target)), 0) / self._full[target]

    def could_fall(self, state: NovusState, who: str, periods: int) -> bool:
        fighter, mean, most = state[who], 0.0, 0
        if fighter.bleeding:
            return True
        for foe in (state[each] for each in self.foes(who) if not state[each].fallen):
            if best := next((each for each in self._between(foe, who) if each.worth and each.sp <= foe.sp), None):
                mean, most = mean + best.damage, max(most, hardest(best))
                if could_lose(fighter.hp, mean, most, periods):
                    return True
        return False

    def abilities(self, who: str) -> Iterator[str]:
        sheet = self.start[who].sheet
        yield from (each.name for each in sheet.weapons)
        yield from (each.name for each in sheet.spells)
        yield from (self.start.move(name).name for skill in sheet.skills for name in skill.moves)

    def bearing(self, state: NovusState, who: str) -> Hashable:
        return bearing_of(state[who]), state[who].effects, state[who].sp

    def matchup(self, who: str, target: str) -> Matchup | None:
        fighter = self.start[who]
        state = facing(self.start, who, bearing_of(fighter), target)
        affordable = (each for each in plans(state, who, target) if each.sp <= fighter.sp)
        attacks = (each for each in affordable if each.blows[0][1].defense and not each.blows[0][1].effects.harmless)
        return next((matchup(state, who, each, max(1, self.start[target].hp)) for each in attacks), None)


def _heals(spell: Spell) -> int:
    whom = "target" if spell.targeted else "self"
    results = (each for each in spell.effects.results if (each.what, each.on) == ("hp", whom) and each.when != "miss")
    return sum(each.by for each in results) if spell.base_damage is None else 0
