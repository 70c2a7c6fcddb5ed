"""What a HERO character does with his Phase."""

from collections.abc import Collection, Hashable, Iterator, Sequence

from phasekeeper.domain.hero.attack.apply import SettleDamage
from phasekeeper.domain.hero.attack.costs import charges_left
from phasekeeper.domain.hero.attack.declare import MakeAttack
from phasekeeper.domain.hero.attack.prospects import Prospects
from phasekeeper.domain.hero.health.endurance import end_at_hand
from phasekeeper.domain.hero.levels.assigning import AssignLevels
from phasekeeper.domain.hero.maneuvers.defending import DODGE, Defend
from phasekeeper.domain.hero.model.abilities import TURN
from phasekeeper.domain.hero.model.options import EGO_ORDER
from phasekeeper.domain.hero.model.questions import Intent
from phasekeeper.domain.hero.model.sheet import FULL, Attack, HeroSheet
from phasekeeper.domain.hero.model.state import DEAD, DYING, PRONE, UNCONSCIOUS, Fighter, HeroState, Ongoing
from phasekeeper.domain.hero.powers.breakout import BreakOut, is_due
from phasekeeper.domain.hero.powers.kept_up import Release
from phasekeeper.domain.hero.powers.mental import CONTROLLED, MentalHold
from phasekeeper.domain.hero.powers.switches import Switch, is_on, unpaid, upkeep_of
from phasekeeper.domain.hero.tactics.attacks import GOOD_ENOUGH, Attacks, Choice, fatal_body, martial, upkeep
from phasekeeper.domain.hero.tactics.bearing import Bearing, bearing_of, facing
from phasekeeper.domain.hero.tactics.escaping import escapes
from phasekeeper.domain.hero.tactics.healing import Cure, cures
from phasekeeper.domain.hero.tactics.matchup import matchup
from phasekeeper.domain.hero.tactics.powers import Usual, UsualPowers
from phasekeeper.domain.hero.time.actions import Hold, Stand
from phasekeeper.domain.hero.time.recovery import Recover
from phasekeeper.domain.hero.time.speed import too_early
from phasekeeper.domain.ruleset import Ruleset
from phasekeeper.domain.tactic import Matchup, Tactic, Trial, could_lose

BADLY_HURT = 0.25  # of his STUN
MOST_BURNT = 0.5  # of the STUN that he has left
_STUN_FOR_END = 3  # at the worst
WAKES_SOON = -20  # STUN

HeroTrial = Trial[HeroState]


class HeroTactic(Tactic[HeroState]):
    period, tick, ticks, action, limit = "Turn", "Segment", TURN, "Phase", 20
    assumes = (
        "There is no map: everyone can reach everyone, with no range penalty, and an area holds one foe.",
        "Nobody Aborts, Pushes, Grabs, reloads, flees or strikes the fallen.",
    )

    def __init__(self, ruleset: Ruleset[HeroState], start: HeroState, spread: Collection[str]) -> None:
        super().__init__(start, spread)
        self._ruleset = ruleset
        held = (each.haste or (each.phase and each.phase.held) for each in start.combatants.values())
        self._some_wait = EGO_ORDER in start.options or any(held)
        self._attacks: dict[Hashable, Attacks] = {}
        self._prospects: dict[Hashable, Prospects] = {}
        self._healers = {
            who for who, each in start.combatants.items() if "heal" in (x.power for x in each.sheet.attacks)
        }
        self._cures: dict[tuple[str, str], list[Cure]] = {}
        self._powers = UsualPowers(
            ruleset, start, lambda who: map(self.twins.__getitem__, self.foes(who)), self._between
        )

    def act(self, trial: HeroTrial) -> None:
        while trial.state.pending and trial.attempt(SettleDamage()):
            pass
        if (who := trial.state.acting) and (fighter := trial.state.combatants[who]).phase:
            self._play_phase(trial, fighter.sheet)
            if self._some_wait and trial.state[who].phase:  # he came up too early for what he wants to do
                trial.attempt(Hold(who))
        for who in self.sides if self._some_wait else ():
            if (phase := trial.state[who].phase) and phase.held:
                self._play_phase(trial, trial.state[who].sheet)

    def _play_phase(self, trial: HeroTrial, sheet: HeroSheet) -> None:
        who = sheet.name
        if not (targets := self.targets(trial.state, who)):
            return
        may_be_held = trial.state.ongoing or CONTROLLED in trial.state.combatants[who].conditions
        if may_be_held and not self._gets_free(trial, who, targets[0]):
            return
        if who in self._healers and self._heal(trial, who, targets[0]):
            return
        if self._is_left_to_rest(trial.state, who) and trial.attempt(Recover(who)):
            return
        if (sheet.defenses or sheet.powers) and not self._powers_up(trial, sheet, targets[0]):
            return
        state, fighter = trial.state, trial.state.combatants[who]
        for target in targets:
            foe = state.combatants[target]
            choices = self._between(who, bearing_of(state, fighter), target, bearing_of(state, foe)).as_he_stands(foe)
            if choices and choices[0].worth and self._attack(trial, who, target, choices):
                return
        self._stand(trial, who)
        if not (_is_short(trial.state[who]) and self._recover(trial, who)):
            dodge = max(martial(sheet, "dodge") or [DODGE], key=lambda each: each.dcv)
            if trial.state[who].end > 0 and trial.attempt(Defend(who, dodge.name)):
                trial.note(who, dodge.name)

    def _powers_up(self, trial: HeroTrial, sheet: HeroSheet, target: str) -> bool:
        """Whether he has any of his Phase left. Without the END for powers and attack, he recovers or goes without."""
        who, wanted = sheet.name, self._usually(sheet.name).wanted
        if due := [name for name, on in wanted.items() if on != is_on(trial.state, who, name)]:
            powers = (each for each in map(sheet.switchable, due) if wanted[each.name] and not each.use.reserve)
            attack = next((each.option.end for each in self._usual_choices(who, target)), 0)
            cost, fighter = sum(each.end for each in powers), trial.state[who]
            short = cost and min(cost + attack, fighter["end"]) - fighter.end
            if short > fighter["rec"] and fighter.end >= attack:
                due = [name for name in due if not (wanted[name] and sheet.switchable(name).end)]
            elif short > 0 and self._recover(trial, who):
                return False
            for name in due:
                trial.attempt(Switch(who, name, wanted[name]))
        trial.note(who, *(name for name in wanted if wanted[name] and is_on(trial.state, who, name)))
        return trial.state[who].phase is not None

    def _attack(self, trial: HeroTrial, who: str, target: str, choices: Sequence[Choice]) -> bool:
        """Whether that settles his Phase, if only with a Recovery or a wait that the attack needs."""
        fighter, best = trial.state.combatants[who], 0.0
        owed, rested = 0, fighter["end"]  # the most END that he ever has when he comes to attack
        if fighter.sheet.defenses or fighter.sheet.powers:
            owed = sum([each.end for each in unpaid(fighter) if not each.use.reserve])
            rested -= upkeep(trial.state, who) - owed
        for choice in choices:
            option, left = choice.option, charges_left(fighter, choice.option.attack)
            spent = left is not None and left < option.burst
            if spent or not choice.worth or (option.drawn and option.drawn > end_at_hand(fighter, option.attack)):
                continue
            cost = option.end + owed
            if cost > rested and _STUN_FOR_END * (cost - rested) >= fighter.stun * MOST_BURNT:
                continue
            best = best or choice.worth
            if choice.worth < GOOD_ENOUGH * best and self._recover(trial, who):
                return True
            if cost > max(0, fighter.end) < rested:
                continue
            if self._some_wait and too_early(trial.state, fighter, Intent(who, (option.maneuver,), option.attack)):
                return True
            self._stand(trial, who)
            levels = trial.state.combatants[who].levels
            for name, uses in choice.split.items():
                if uses != (levels[name].uses if name in levels else {}):
                    trial.attempt(AssignLevels(who, choice.split))
                    break
            command = MakeAttack(who, (target,), option.attack.name, option.maneuver.name)
            if trial.attempt(command) or (self._makes_room(trial, who, option.attack) and trial.attempt(command)):
                trial.note(who, option.attack.name, option.maneuver.name)
                return True
            best = 0 if best == choice.worth else best
        return bool(best) and self._recover(trial, who)

    def _makes_room(self, trial: HeroTrial, who: str, attack: Attack) -> bool:
        """Whether he let go of something that he was keeping up from the same Multipower or pool."""
        sheet, framework = trial.state[who].sheet, attack.use.framework
        kept = dict.fromkeys(name for each in Ongoing.every(trial.state, by=who) for name, _ in each.uses)
        rivals = (name for name in kept if framework and sheet.ability(name).use.framework == framework)
        return bool([name for name in rivals if trial.attempt(Release(who, name))])

    def _heal(self, trial: HeroTrial, who: str, target: str) -> bool:
        """Whoever it helps most, if that is more than his attack would take from the target."""
        state, healer = trial.state, trial.state[who]
        offers = [
            (cure.worth(state[ally], state.tick), ally, cure)
            for ally in self.allies(who)
            for cure in self._cures_for(self.twins[who], self.twins[ally])
            if cure.end <= healer.end
        ]
        least = next((each.harm for each in self._usual_choices(who, target)), 0)
        for worth, ally, cure in sorted(offers, key=lambda each: -each[0]):
            if worth > least:
                self._stand(trial, who)
                if trial.attempt(cure.command(who, ally)):
                    trial.note(who, cure.attack.name)
                    return True
        return False

    def _cures_for(self, who: str, patient: str) -> list[Cure]:
        if (who, patient) not in self._cures:
            state = facing(self.start, {each: self._usually(each).bearing for each in (who, patient)})
            self._cures[who, patient] = list(cures(self._ruleset, state, who, patient))
        return self._cures[who, patient]

    def _stand(self, trial: HeroTrial, who: str) -> None:
        fighter = trial.state.combatants[who]
        if PRONE in fighter.conditions and fighter.phase and fighter.phase.left == FULL:
            trial.attempt(Stand(who))

    def _recover(self, trial: HeroTrial, who: str) -> bool:
        fighter = trial.state[who]
        if not (fighter.phase and fighter.phase.left == FULL and fighter["rec"] > 0):
            return False
        for each in (each for each in fighter.defenses if upkeep_of(each) and not each.use.reserve):
            trial.attempt(Switch(who, each.name, on=False))
        return trial.attempt(Recover(who))

    def _is_left_to_rest(self, state: HeroState, who: str) -> bool:
        """He is badly hurt, nobody has hurt him for a Phase, and an ally is there to draw the next blow."""
        fighter = state.combatants[who]
        return (
            fighter.stun <= BADLY_HURT * fighter.sheet["stun"]
            and fighter["rec"] > 0
            and (state.tick - fighter.hurt) * fighter["spd"] > TURN
            and any(each != who and not self.is_down(state[each]) for each in self.allies(who))
        )

    def _gets_free(self, trial: HeroTrial, who: str, target: str) -> bool:
        """Whether he has any of his Phase left, once he has tried to get out of whatever holds him."""
        if any(is_due(trial.state, each) for each in MentalHold.every(trial.state, on=who)):
            trial.attempt(BreakOut(who))
        if CONTROLLED in trial.state[who].conditions:
            return False
        for escape in escapes(trial.state, who, self._usual_choices(who, target)):
            if trial.attempt(escape):
                trial.note(who, escape.attack or escape.maneuver)
                break
        return trial.state[who].phase is not None

    def _between(self, who: str, bearing: Bearing, target: str, targets: Bearing) -> Attacks:
        key = (who := self.twins[who]), bearing, (target := self.twins[target]), targets
        if key not in self._attacks:
            self._attacks[key] = self._weigh(who, bearing, target, targets)
        return self._attacks[key]

    def _weigh(self, who: str, bearing: Bearing, target: str, targets: Bearing) -> Attacks:
        """What a given blow does to the target is worked out once, whoever deals it."""
        prospects = self._prospects.setdefault((target, targets), Prospects(rough=True))
        return Attacks(facing(self.start, {who: bearing, target: targets}), who, target, prospects)

    def _usually(self, who: str) -> Usual:
        return self._powers.of(self.twins[who])

    def _usual_choices(self, who: str, target: str) -> list[Choice]:
        who, target = self.twins[who], self.twins[target]
        return self._between(who, self._usually(who).bearing, target, self._usually(target).bearing).choices

    def clock(self, state: HeroState) -> int:
        return state.tick

    def is_down(self, combatant: Fighter) -> bool:
        return UNCONSCIOUS in combatant.conditions or DEAD in combatant.conditions

    def is_dead(self, combatant: Fighter) -> bool:
        return DEAD in combatant.conditions

    def health(self, combatant: Fighter) -> float:
        sheet = combatant.sheet
        if sheet.minion:
            return max(1, sheet.minion - combatant.hits) / sheet.minion
        if sheet.automaton == "takes no stun":
            return max(1, combatant.body) / max(1, sheet["body"])
        return (combatant.stun if combatant.stun > 1 else 1) / (sheet.characteristics["stun"] or 1)

    def harm(self, who: str, target: str) -> float:
        return self.start[who]["spd"] * next((each.harm for each in self._usual_choices(who, target)), 0)

    def could_fall(self, state: HeroState, who: str, periods: int) -> bool:
        fighter, stun, body, most = state[who], 0.0, 0.0, (0, 0)
        if DYING in fighter.conditions or any(who in each.targets and who != each.by for each in state.ongoing):
            return True
        for foe in (state[each] for each in self.foes(who)):
            if foe.stun < WAKES_SOON or self.is_dead(foe):
                continue
            if any(each.points or each.ends != "never" for each in (*foe.effects, *fighter.effects)):
                return True  # things will be otherwise once that has passed
            now = self._between(foe.name, bearing_of(state, foe), who, bearing_of(state, fighter)).choices
            if choices := now[:1] + self._usual_choices(foe.name, who)[:1]:
                choice = max(choices, key=lambda each: each.harm)
                hit, hits = choice.option.hit, choice.hits * foe["spd"]
                stun, body = stun + hits * float(hit.mean.stun), body + hits * float(hit.mean.body)
                most = max(most[0], *hit.stun), max(most[1], *hit.body)
                if could_lose(fighter.stun, stun, most[0], periods, fighter["rec"]):
                    return True
        left = 0 if fighter.sheet.minion and (stun or body) else fighter.body - fatal_body(fighter)
        return could_lose(left, body, most[1], periods)

    def abilities(self, who: str) -> Iterator[str]:
        sheet = self.start[who].sheet
        yield from (each.name for each in sheet.attacks if each in sheet.every_attack)
        yield from (each.name for each in sheet.powers)
        yield from (each.name for each in sheet.defenses if each.end or not is_on(self.start, who, each.name))
        yield from (*sheet.martial, *(each.name for each in sheet.maneuvers))

    def left_to_gm(self, who: str) -> tuple[str, ...]:
        return self.start[who].sheet.unplayed

    def bearing(self, state: HeroState, who: str) -> Hashable:
        return bearing_of(state, state[who]), state[who].hits, state[who].counts, *state[who].charges_used.items()

    def matchup(self, who: str, target: str) -> Matchup | None:
        attacks = self._weigh(who, self._usually(who).bearing, target, self._usually(target).bearing)
        choices = (each for each in attacks.choices if charges_left(self.start[who], each.option.attack) != 0)
        return next((matchup(attacks, each) for each in choices), None)


def _is_short(fighter: Fighter) -> bool:
    return fighter.stun < fighter["stun"] or fighter.end < fighter["end"]
