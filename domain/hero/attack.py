"""Making an attack, and its odds beforehand."""

from fractions import Fraction
from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.hero.blow import DamageAwaited, settle
from phasekeeper.domain.hero.classes import Force, force
from phasekeeper.domain.hero.defence import block_ocv, try_block
from phasekeeper.domain.hero.endurance import attack_cost, spend_end
from phasekeeper.domain.hero.level_rules import CSL_NEGATIVE
from phasekeeper.domain.hero.levels import Deed
from phasekeeper.domain.hero.maneuvers import STRIKE, maneuver_called
from phasekeeper.domain.hero.negative import impose
from phasekeeper.domain.hero.phase import end_phase, spend_time
from phasekeeper.domain.hero.state import HeroCommand, HeroEvent, HeroState, HeroTable, Hit
from phasekeeper.domain.hero.to_hit import HIT_CALLED, HIT_ROLL, chance, needed, succeeds
from phasekeeper.domain.hero.values import dcv, ocv, own_ocv, range_modifier
from phasekeeper.domain.messages import Command
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum

_chapter = Chapter("HERO", "Hitting")
HIT_REACH = _chapter.rule("HIT-REACH", 'A HTH attack reaches 1".', gm="Stretching and long weapons.")
HIT_TARGETS = _chapter.rule("HIT-TARGETS", "An attack has one target, unless its maneuver or power gives it more.")


class AttackMade(HeroEvent, frozen=True):
    who: str
    targets: tuple[str, ...]
    attack: str
    maneuver: str
    rule: str


class AttackRolled(HeroEvent, frozen=True):
    who: str
    target: str
    ocv: Sum
    dcv: Sum
    need: int
    hit: bool
    rule: str
    roll: int | None = None
    called: int | None = None  # the DCV that a player's call hits, once range and the situation are in


class Odds(Struct, frozen=True):
    ocv: Sum
    dcv: Sum
    force: Force | None
    end: Sum
    block: Sum | None  # the OCV of a Block that it must get past first

    @property
    def need(self) -> int:
        return needed(self.ocv, self.dcv)

    @property
    def chance(self) -> Fraction:
        """Of the Attack Roll itself."""
        return chance(self.need)

    @property
    def block_chance(self) -> Fraction:
        return chance(needed(self.block, self.ocv)) if self.block else Fraction(0)


class MakeAttack(HeroCommand, frozen=True):
    is_attack: ClassVar[bool] = True
    who: str
    targets: tuple[str, ...]
    attack: str
    maneuver: str = STRIKE.name
    range: int = 0
    wait: bool = False

    def odds(self, state: HeroState, target: str) -> Odds:
        fighter, foe = state[self.who], state[target]
        attack, maneuver = fighter.sheet.attack(self.attack), maneuver_called(self.maneuver)
        return Odds(
            ocv(fighter, attack, maneuver, range_modifier(attack, self.range)),
            dcv(state, foe, attack.kind),
            force(state, fighter, attack, maneuver),
            attack_cost(state, fighter, attack),
            block_ocv(foe) if attack.kind == "hth" else None,
        )

    def decide(self, table: HeroTable) -> None:
        attack, maneuver = table.state[self.who].sheet.attack(self.attack), maneuver_called(self.maneuver)
        spend_time(table, self.who, maneuver.takes)
        if maneuver.does != "attack":
            table.forbid(maneuver.rule, f"{maneuver.name} is not an attack. Type `{maneuver.does}` for it.")
        if len(self.targets) > 1:
            table.forbid(HIT_TARGETS, f"A {maneuver.name} has one target. Name only one.")
        if (attack.kind == "hth" or attack.negative) and self.range > 1:
            rule = CSL_NEGATIVE if attack.negative else HIT_REACH
            table.forbid(rule, f'{attack.name} has no range. Move to within 1" first.')
        table.record(AttackMade(self.who, self.targets, attack.name, maneuver.name, maneuver.rule))
        cost = self.odds(table.state, self.targets[0]).end
        for target in self.targets:
            self._against(table, target)
        spend_end(table, self.who, *cost.terms)
        end_phase(table, self.who, Deed(maneuver, attack))

    def replacing(self, old: Command) -> Self:
        # The old attack's damage dice are in the same entry or in a later one; this one's must be too.
        return replace(self, wait=old.wait) if isinstance(old, MakeAttack) else self

    def _against(self, table: HeroTable, target: str) -> None:
        odds = self.odds(table.state, target)
        if odds.block and try_block(table, target, self.who, odds.ocv):
            return
        if not self._roll(table, target, odds):
            return
        attack = table.state[self.who].sheet.attack(self.attack)
        if attack.negative:
            impose(table, self.who, attack, target)
        if odds.force:
            hit = Hit(self.who, target, attack.name, odds.force.damage, odds.force.classes)
            if self.wait and not table.dice.has("damage"):
                table.record(DamageAwaited(hit))
            else:
                settle(table, hit)

    def _roll(self, table: HeroTable, target: str, odds: Odds) -> bool:
        fighter, cup = table.state[self.who], table.dice.cup("attack")
        own = own_ocv(fighter, fighter.sheet.attack(self.attack), maneuver_called(self.maneuver)).total
        roll, called = None, cup.result(own)
        if called is None:
            roll = cup.total(3)
            rule, hit = HIT_ROLL, succeeds(roll, odds.need)
        else:
            called += odds.ocv.total - own
            rule, hit = HIT_CALLED, called >= odds.dcv.total
        table.record(AttackRolled(self.who, target, odds.ocv, odds.dcv, odds.need, hit, rule, roll, called))
        return hit
