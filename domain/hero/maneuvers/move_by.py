"""Move By and Move Through."""

from collections.abc import Iterable

from phasekeeper.domain.hero.advantages import NO_KNOCKBACK
from phasekeeper.domain.hero.attack.apply import apply_hit
from phasekeeper.domain.hero.mechanic import Mechanic
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.measures import length, one_hex, round_down_half
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.sheet import HTH, MANEUVERS, Attack, Maneuver
from phasekeeper.domain.hero.model.state import FighterEvent, HeroDecision, HeroState
from phasekeeper.domain.terms import Sum, Term

MAN_MOVE_BY = MANEUVERS.rule(
    "MAN-MOVE-BY",
    'Move By: -2 OCV and -2 DCV, and -2 OCV for each target after the first. Half his STR, plus 1d6 for each 5" '
    "or 10 m of velocity. He takes a third of the damage, against his own defences.",
    reading="With a weapon, the weapon takes that third. The dice of a Hand-To-Hand Attack are halved with STR.",
)
MAN_MOVE_THROUGH = MANEUVERS.rule(
    "MAN-MOVE-THROUGH",
    'Move Through: -1 OCV for each 5" or 10 m of velocity, and -3 DCV. His STR, plus 1d6 for each 3" or 6 m. '
    "He takes half the damage, against his own defences, or all of it if he does no Knockback.",
    reading="Where Knockback is not in play he takes half. With a weapon, the weapon takes it.",
)


class RecoilFelt(FighterEvent, frozen=True):
    """The DamageTaken that comes next is the attacker's share of his own blow."""

    stun: Sum
    body: Sum
    rule: str


class MovingBy(Mechanic):
    called_by = (MAN_MOVE_BY, MAN_MOVE_THROUGH, "recoil")
    maneuvers = (
        Maneuver("Move By", MAN_MOVE_BY, ocv=-2, dcv=-2, kinds=HTH, velocity=5),
        Maneuver("Move Through", MAN_MOVE_THROUGH, dcv=-3, kinds=HTH, velocity=3),
    )

    def prepare(self, state: HeroState, prepared: PreparedAttack) -> None:
        rule = prepared.maneuver.rule
        prepared.many_targets |= MAN_MOVE_BY in prepared.calls
        prepared.halves_strength = MAN_MOVE_BY if rule == MAN_MOVE_BY else ""
        prepared.recoil = {MAN_MOVE_BY: 3, MAN_MOVE_THROUGH: 2}.get(rule, 0) * (prepared.attack.str_min is None)

    def penalties(self, state: HeroState, prepared: PreparedAttack, roll: int, classes: int) -> Iterable[Term]:
        count, speed = len(prepared.rolls), prepared.how.velocity
        if MAN_MOVE_BY in prepared.calls and not (prepared.repeats and state.edition == 6):
            yield Term(f"{count} targets", -2 * (count - 1), MAN_MOVE_BY)
        if MAN_MOVE_THROUGH in prepared.calls:
            yield Term(
                f"velocity {length(speed, state.edition)}", -(speed // (5 * one_hex(state.edition))), MAN_MOVE_THROUGH
            )

    def aftermath(self, decision: HeroDecision, hit: Hit, who: str, rolled: tuple[int, int], flew: int | None) -> None:
        rule, parts = (
            MAN_MOVE_BY if hit.recoil == 3 else MAN_MOVE_THROUGH,
            1 if (hit.recoil, flew) == (2, 0) else hit.recoil,
        )
        label = {1: "all of it, with no Knockback", 2: "half", 3: "a third"}[parts]
        stun, body = (
            Sum(name, (Term("rolled", dealt, rule), Term(label, round_down_half(dealt, parts) - dealt, rule)))
            for name, dealt in zip(("STUN", "BODY"), rolled, strict=True)
        )
        decision.record(RecoilFelt(hit.who, stun, body, rule))
        form = Attack(hit.attack, "hth", hit.damage, limitations=(NO_KNOCKBACK,))
        own = Hit(hit.who, hit.who, hit.attack, hit.damage, hit.classes, form)
        apply_hit(decision, own, hit.who, stun.total, body.total, recoil=True)
