"""Flash."""

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.hero.attack.defences import protection
from phasekeeper.domain.hero.health.effects import EffectBegan
from phasekeeper.domain.hero.mechanic import AttackPower
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.conditions import BLINDED
from phasekeeper.domain.hero.model.damage import Damage
from phasekeeper.domain.hero.model.sheet import Edition
from phasekeeper.domain.hero.model.state import FighterEvent, HeroDecision
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

FLASH = Chapter("HERO", "Other attacks").rule(
    "FLASH",
    "A Flash's dice are counted as Normal BODY, and in 5th Edition a half die counts only on a 6. Less Flash "
    "Defense, that is how many Segments the sense is out.",
    reading="The Segment of the hit is the first. A second Flash adds its Segments.",
    gm="What the loss of any sense but sight means.",
)


class Flashed(FighterEvent, frozen=True):
    rule = FLASH
    segments: Sum


class Flash(AttackPower):
    called_by, rule, counts_body = ("flash",), FLASH, True

    def count(self, damage: Damage, faces: tuple[int, ...], edition: Edition) -> int:
        if edition == 5 and damage.half:
            return Damage(damage.dice).normal_body(faces) + (faces[-1] == 6)
        return damage.normal_body(faces)

    def takes_effect(self, decision: HeroDecision, hit: Hit, who: str, count: int) -> None:
        target, sense = decision.state[who], hit.form.affects or "sight"
        segments = sum_of("Segments", Term("rolled", count, FLASH), *protection(target, "flash_defense", FLASH))
        decision.record(Flashed(who, segments.at_least(0, FLASH)))
        if segments.total > 0:
            condition = BLINDED if "sight" in sense else f"without {sense}"
            earlier = (each.at for each in target.effects if (each.rule, each.on) == (FLASH, condition))
            last = max(earlier, default=decision.state.tick - 1) + segments.total
            decision.record(EffectBegan(who, "Flash", condition, 0, FLASH, "segment", last))
            put_condition(decision, who, condition, FLASH)
