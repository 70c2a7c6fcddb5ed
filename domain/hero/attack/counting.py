"""Reading a hit's dice, or the totals that were called for them."""

from phasekeeper.domain.dice import Throw
from phasekeeper.domain.hero.advantages import DOES_KNOCKBACK, STANDARD_EFFECT, does_body
from phasekeeper.domain.hero.attack.defences import stun_multiplier
from phasekeeper.domain.hero.mechanic import POWERS
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.damage import Damage
from phasekeeper.domain.hero.model.sheet import Attack, Edition
from phasekeeper.domain.rulebook import BadInput, Chapter

DMG_STANDARD = Chapter("HERO", "Damage and defences").rule(
    "DMG-STANDARD",
    "The dice of a power with Standard Effect are not rolled. Each counts as a 3, and a half die as 1.",
    reading="Dice that are added to it count the same. A STUN multiplier is still rolled.",
)


def count_damage(throw: Throw, hit: Hit, edition: Edition) -> tuple[int | None, int, tuple[int, ...]]:
    """The STUN, the BODY and the faces. Killing STUN that was not called is None, as it needs its multiplier."""
    damage = hit.damage
    if (is_standard := hit.form.has(STANDARD_EFFECT)) or not throw.calls:
        faces = _standard(damage) if is_standard else throw.faces(damage.thrown)
        return *read_damage(hit, damage, faces), faces
    ones, sixes = (1,) * damage.thrown, (6,) * damage.thrown
    low, high, of = damage.total(ones), damage.total(sixes), str(damage)
    if damage.killing:
        if (body := throw.called("body", of, low, high)) is None:
            raise BadInput("Killing damage is called with its BODY: `stun N body N`.")
        # A blow to the head is the worst in both editions, where locations are in play.
        worst = max(stun_multiplier(edition, hit.form, location=each) for each in (None, 3))
        return throw.called("stun", of, body, body * worst), body, ()
    stun, counts_body = throw.called("stun", of, low, high), has_body(hit.form)
    body = throw.called("body", of, 0, damage.normal_body(sixes)) if counts_body else 0
    if stun is None or body is None:
        raise BadInput(f"Call the damage as `stun N{' body N' if counts_body else ''}`, or give its `dice`.")
    if body > stun:
        raise BadInput(f"Normal damage never does more BODY than STUN. Did you mean `stun {body} body {stun}`?")
    return stun, body, ()


def count_effect(throw: Throw, hit: Hit, edition: Edition) -> tuple[int, tuple[int, ...]]:
    """What a power's dice come to, and their faces unless the number was called."""
    damage, power = hit.damage, POWERS[hit.form.power]
    if hit.form.has(STANDARD_EFFECT):
        return power.count(damage, faces := _standard(damage), edition), faces
    low, high = (power.count(damage, (face,) * damage.thrown, edition) for face in (1, 6))
    for name in ("body" if power.counts_body else "stun", "total"):
        if (given := throw.called(name, str(damage), low, high)) is not None:
            return given, ()
    if throw.calls:
        raise BadInput(f"Call {hit.attack} as `{'body' if power.counts_body else 'total'} N`, or give its `dice`.")
    faces = throw.faces(damage.thrown)
    return power.count(damage, faces, edition), faces


def count_hit_dice(throw: Throw, hit: Hit, edition: Edition) -> tuple[int, ...]:
    """Its faces, however they are to be counted."""
    power = POWERS.get(hit.form.power)
    count = count_effect if power and not power.counts_both(hit.form) else count_damage
    return count(throw, hit, edition)[-1]


def has_body(form: Attack) -> bool:
    """Whether its BODY is counted, if only for Knockback."""
    return does_body(form) or bool(form.has(DOES_KNOCKBACK))


def read_damage(hit: Hit, damage: Damage, faces: tuple[int, ...]) -> tuple[int | None, int]:
    if damage.killing:
        return None, damage.total(faces)
    return damage.total(faces), damage.normal_body(faces) * has_body(hit.form)


def _standard(damage: Damage) -> tuple[int, ...]:
    return (3,) * damage.dice + (2,) * damage.half
