"""Flash."""

from msgspec.structs import replace

from phasekeeper.domain.common import put_condition
from phasekeeper.domain.hero.attack.resisting import resisted
from phasekeeper.domain.hero.health.effects import EffectBegan
from phasekeeper.domain.hero.mechanic import AttackPower
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.conditions import SIGHT, without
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
    gm="What the loss of a sense that does not target means.",
)


class Flashed(FighterEvent, frozen=True):
    rule = FLASH
    segments: Sum
    sense: str = ""  # if it is one of several


class Flash(AttackPower):
    called_by, rule, counts_body = ("flash",), FLASH, True

    def count(self, damage: Damage, faces: tuple[int, ...], edition: Edition) -> int:
        if edition == 5 and damage.half:
            return Damage(damage.dice).normal_body(faces) + (faces[-1] == 6)
        return damage.normal_body(faces)

    def takes_effect(self, decision: HeroDecision, hit: Hit, who: str, count: int) -> None:
        senses = hit.form.traits or [SIGHT]
        for sense in senses:  # Flash Defense may be limited to some of them
            one = replace(hit, form=replace(hit.form, affects=sense))
            segments = resisted(
                decision.state, one, who, sum_of("Segments", Term("rolled", count, FLASH)), "flash_defense"
            )
            decision.record(Flashed(who, segments, sense * (len(senses) > 1)))
            if segments.total:
                _put_out(decision, who, without(sense), segments.total)


def _put_out(decision: HeroDecision, who: str, condition: str, segments: int) -> None:
    earlier = (each.at for each in decision.state[who].effects if (each.rule, each.on) == (FLASH, condition))
    last = max(earlier, default=decision.state.tick - 1) + segments
    decision.record(EffectBegan(who, "Flash", condition, 0, FLASH, "segment", last))
    put_condition(decision, who, condition, FLASH)
