"""The attacks that one fighter could make on another, and how he would put his levels on each."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import cache
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.hero.advantages import is_area
from phasekeeper.domain.hero.attack.costs import attack_cost, usage_of
from phasekeeper.domain.hero.attack.declare import MakeAttack
from phasekeeper.domain.hero.attack.legality import attack_faults
from phasekeeper.domain.hero.attack.odds import defended_as, odds_against
from phasekeeper.domain.hero.attack.prepare import prepare
from phasekeeper.domain.hero.attack.prospects import Harm, Prospects, gets_there
from phasekeeper.domain.hero.attack.roll import hits_of
from phasekeeper.domain.hero.levels.assigning import LevelsAssigned
from phasekeeper.domain.hero.levels.coverage import covers, suits
from phasekeeper.domain.hero.levels.legality import Split, use_faults
from phasekeeper.domain.hero.mechanic import in_play, maneuvers_of
from phasekeeper.domain.hero.model.abilities import TURN
from phasekeeper.domain.hero.model.questions import Intent
from phasekeeper.domain.hero.model.sheet import STRIKE, Attack, HeroSheet, Kind, Maneuver
from phasekeeper.domain.hero.model.state import Fighter, HeroState, Stance, Use
from phasekeeper.domain.hero.powers.switches import is_on, upkeep_of
from phasekeeper.domain.hero.rolls import WAYS_TO_ROLL, succeeds
from phasekeeper.domain.hero.tactics.bearing import SOME_ENTRY
from phasekeeper.domain.hero.values import dcv
from phasekeeper.domain.messages import NO_ENTRY
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.domain.tactic import side_of

SURE_ENOUGH = 13  # a roll that he needs; beyond it, a level adds less than DCV is worth
DCV_WORTH = 0.1  # of his damage, for each point
GOOD_ENOUGH = 0.5  # of his best attack's worth, for him to make do with less
LONG_FIGHT = 3  # Turns
_CONCENTRATING = {None: 0, "half": 0.5, "zero": 1}  # the share of his DCV that he gives up


class Levels(Struct, frozen=True):
    """A purchase, and what it may be put on in a Phase that is used for one attack."""

    name: str
    count: int
    offense: Use | None
    defense: Use | None
    damage: bool


class Option(Struct, frozen=True):
    """An attack with a maneuver, and with no level on a CV."""

    attack: Attack
    maneuver: Maneuver
    levels: tuple[Levels, ...]  # those that are still free
    on_damage: Split
    need: int
    against: Kind | None  # the DCV that it meets, unless it is aimed at a hex
    guard: float  # what it does to his own DCV
    burst: int  # the most hits
    hit: Harm
    wears: float  # the share of the target's health that one hit takes
    rate: float  # the hits' worth in a Phase: less if it may fail to work, or takes longer
    end: int  # of his own
    drawn: int  # from a reserve


class Choice(Struct, frozen=True):
    option: Option
    split: Split
    harm: float  # the share of the target's health that it takes, on average
    hits: float  # that land in a Phase, on average
    worth: float  # his harm, allowing for his DCV and for the Recoveries that it would cost him


class Stamina(Struct, frozen=True):
    end: int
    rec: int
    spd: int
    upkeep: int
    foes: float  # that he has to drop, if his side shares the work

    def share(self, end: int, harm: float) -> float:
        """Of his Phases, those in which he attacks and need not recover, until his foes are down."""
        attacks = max(1, min(self.foes / harm, LONG_FIGHT * self.spd))
        short = attacks * (end + self.upkeep) - self.end - self.rec * (attacks - 1) / self.spd
        return attacks / (attacks + max(0, short) / self.rec)


class Attacks:
    """One fighter's on another, in a state where they face each other."""

    def __init__(self, state: HeroState, who: str, target: str, prospects: Prospects) -> None:
        self.state, self.who, self.target, self.prospects = state, who, target, prospects
        self._stamina = _stamina(state, who)
        self.options = [each for tried in _tries(state[who].sheet) for each in self._options(*tried)]
        self.choices = self._against(state[target])  # when the target has only his usual DCV
        self._known: dict[Hashable, list[Choice]] = {}

    def as_he_stands(self, foe: Fighter) -> list[Choice]:
        """The choices against a target with the levels, the stance and the conditions of this one."""
        stance = foe.stance and Stance("", NO_ENTRY, "", foe.stance.dcv, foe.stance.halves_dcv)
        key = (stance, *foe.conditions, *[(name, *each.uses.items()) for name, each in foe.levels.items()])
        if key not in self._known:
            conditions = dict.fromkeys(foe.conditions, SOME_ENTRY)
            target = replace(self.state[self.target], levels=foe.levels, stance=stance, conditions=conditions)
            self._known[key] = self._against(target)
        return self._known[key]

    def _against(self, foe: Fighter) -> list[Choice]:
        """The best first. One that cannot hurt has no worth."""
        state, easier = self.state, dict[Kind | None, int]({None: 0})
        for kind in filter(None, {each.against for each in self.options}):
            usual, now = (dcv(state, each, kind, foe=state[self.who]).total for each in (state[self.target], foe))
            easier[kind] = usual - now
        found = (_choice(each, each.need + easier[each.against], self._stamina) for each in self.options)
        return sorted(found, key=lambda each: (-each.worth, each.option.end))

    def command(self, option: Option) -> MakeAttack:
        return MakeAttack(self.who, (self.target,), option.attack.name, option.maneuver.name)

    def _options(self, attack: Attack, maneuver: Maneuver) -> Iterator[Option]:
        levels = tuple(_levels(self.state, self.state[self.who], attack, maneuver))
        spare, on_damage = 2 * (sum(each.count for each in levels if each.damage) // 2), Split()
        for each in (each for each in levels if each.damage):
            if count := min(spare, each.count):
                on_damage[each.name], spare = {"damage": count}, spare - count
        for split in ({}, on_damage) if on_damage else ({},):
            with suppress(Refusal):
                yield from self._weighed(attack, maneuver, levels, split)

    def _weighed(
        self, attack: Attack, maneuver: Maneuver, levels: tuple[Levels, ...], split: Split
    ) -> Iterator[Option]:
        who, target, state = self.who, self.target, assigned(self.state, self.who, split)
        prepared = prepare(state, MakeAttack(who, (target,), attack.name, maneuver.name).declared)
        intent = Intent(who, prepared.maneuvers, attack, (target,), moves=prepared.moves)
        barred = (breach for each in in_play(state, state[who]) for breach in each.forbids(state, intent))
        if any(barred) or any(attack_faults(state, prepared)):
            return
        odds = odds_against(state, prepared, target)
        if odds.hit is None or odds.hit.form.power != "damage":
            return
        hit, drawn = self.prospects.blow(state, odds.hit), usage_of(state, prepared).end * bool(attack.use.reserve)
        yield Option(
            attack=attack,
            maneuver=maneuver,
            levels=levels,
            on_damage=split,
            need=odds.need,
            against=None if is_area(attack) else defended_as(attack),
            guard=maneuver.dcv - _CONCENTRATING[attack.use.concentration] * dcv(state, state[who], "hth").total,
            burst=prepared.burst,
            hit=hit,
            wears=wear(hit, state[target]),
            rate=float(gets_there(prepared, odds)) / phases_for(attack, state[who]),
            end=attack_cost(state, prepared).total - drawn,
            drawn=drawn,
        )


def assigned(state: HeroState, who: str, split: Split) -> HeroState:
    return LevelsAssigned(who, split).evolve(state, NO_ENTRY) if split else state


def upkeep(state: HeroState, who: str) -> int:
    """The END of his own that his powers take in each Phase."""
    costly = (each for each in state[who].sheet.switchables if each.end and not each.use.reserve)
    return sum(upkeep_of(each) for each in costly if is_on(state, who, each.name))


def _stamina(state: HeroState, who: str) -> Stamina:
    fighter, sides = state[who], [side_of(each.sheet) for each in state.combatants.values()]
    foes = max(1, len(sides) / sides.count(side_of(fighter.sheet)) - 1)
    return Stamina(fighter["end"], max(1, fighter["rec"]), max(1, fighter["spd"]), upkeep(state, who), foes)


def fatal_body(fighter: Fighter) -> int:
    return 0 if fighter.sheet.automaton == "takes no stun" else -fighter.sheet["body"]


def wear(hit: Harm, target: Fighter) -> float:
    """The mean share of what it takes to drop him, by whichever way is quickest."""
    stun, body = max(1, target["stun"]), max(1, target["body"] - fatal_body(target))
    shares = [
        sum(min(taken, full) * ways for taken, ways in each.items()) / (full * hit.ways)
        for each, full in ((hit.stun, stun), (hit.body, body))
    ]
    if target.sheet.minion:
        shares.append((1 - min(hit.stun[0], hit.body[0]) / hit.ways) / target.sheet.minion)
    return max(shares)


def phases_for(attack: Attack, fighter: Fighter) -> int:
    time = attack.use.extra_time
    return 1 + ceil(time * fighter["spd"] / TURN) if isinstance(time, int) else 1 + (time == "extra phase")


def martial(sheet: HeroSheet, does: str) -> list[Maneuver]:
    return [each for each in maneuvers_of(sheet).values() if each.does == does and each.martial and sheet.knows(each)]


def striking_maneuvers(sheet: HeroSheet) -> list[Maneuver]:
    """Those of his own and of his martial art that do damage, and neither hold the target nor floor him himself."""
    own = (each for each in maneuvers_of(sheet).values() if each in sheet.maneuvers or each.name in sheet.martial)
    striking = (each for each in own if each.does == "attack" and each.damage in ("normal", "killing", "nnd"))
    return [each for each in striking if not each.effect and each.falls != "both"]


def _tries(sheet: HeroSheet) -> Iterator[tuple[Attack, Maneuver]]:
    for maneuver in (STRIKE, *striking_maneuvers(sheet)):
        for attack in sheet.every_attack:
            if attack.power == "damage" and attack.kind in maneuver.kinds:
                yield attack, maneuver


def _levels(state: HeroState, fighter: Fighter, attack: Attack, maneuver: Maneuver) -> Iterator[Levels]:
    mental = attack.offense == "omcv" if attack.offense else attack.kind == "mental"
    wanted: tuple[Use, ...] = ("oecv" if mental else "ocv", "dcv", "decv", "damage")
    for purchase in fighter.sheet.levels:
        if purchase.count and suits(purchase, Intent(fighter.name, (maneuver,), attack)):
            legal = [use for use in wanted if not any(use_faults(state, fighter, purchase, use))]
            helps = covers(purchase, attack, maneuver)
            offense = wanted[0] if helps and wanted[0] in legal else None
            defense = next((use for use in wanted[1:3] if use in legal), None)
            yield Levels(purchase.name, purchase.count, offense, defense, helps and "damage" in legal)


def _choice(option: Option, need: int, stamina: Stamina) -> Choice:
    """Levels go on OCV until he is sure enough, beginning with those that can go nowhere else, and then on DCV."""
    split, guard, enough = Split(), option.guard, SURE_ENOUGH + 2 * (option.burst - 1)
    for each in sorted(option.levels, key=lambda each: each.defense is not None):
        uses = split[each.name] = dict(option.on_damage.get(each.name, {}))
        free = each.count - sum(uses.values())
        if each.offense and (count := min(free, max(0, enough - need)) if each.defense else free):
            uses[each.offense], need, free = count, need + count, free - count
        if each.defense and free:
            uses[each.defense], guard = free, guard + free
    hits = _mean_hits(need, option.burst) * option.rate
    harm = min(hits * option.wears, _mean_hits(need, 1))
    worth = harm and harm * stamina.share(option.end, harm) * (1 + DCV_WORTH) ** guard
    return Choice(option, split, harm, hits, worth)


@cache
def _mean_hits(need: int, burst: int) -> float:
    made = (roll for roll in WAYS_TO_ROLL if succeeds(roll, need))
    return sum(WAYS_TO_ROLL[roll] * hits_of(burst, max(0, need - roll)) for roll in made) / WAYS_TO_ROLL.total()
