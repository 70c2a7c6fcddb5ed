"""Damage Classes: the dice that an attack does once STR, maneuvers and levels are added."""

from fractions import Fraction
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.hero.advantages import NO_STR_BONUS, THROWN, classes_a_die, is_exotic, points_a_class, quarters
from phasekeeper.domain.hero.attack.protection import negation
from phasekeeper.domain.hero.levels.coverage import covers, is_mental
from phasekeeper.domain.hero.levels.rules import CSL_DAMAGE
from phasekeeper.domain.hero.model.attack import one_offs
from phasekeeper.domain.hero.model.conditions import MOD_UNDERWATER, UNDERWATER, valued
from phasekeeper.domain.hero.model.damage import MOST_DICE, Damage
from phasekeeper.domain.hero.model.measures import length, round_up_half
from phasekeeper.domain.hero.model.options import DOUBLING_CAP, HEROIC
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.sheet import Attack, Edition, Maneuver
from phasekeeper.domain.hero.model.state import Fighter, HeroState
from phasekeeper.domain.hero.values import STR_MINIMUM, assigned, helps, strength_short
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

_chapter = Chapter("HERO", "Adding damage")
DC_BASE = _chapter.rule(
    "DC-BASE",
    "A Damage Class is 1d6 of Normal damage, ½d6 of a mental attack, an NND or any power of 10 points a die, "
    "or a third of a Killing die: +1, then ½d6, then 1d6.",
    reading="A power of fewer than 5 points a die, such as a Dispel, gains or loses the dice that 5 points buy for "
    "each. An Aid at 6 points a die gains 1d6.",
)
DC_STR = _chapter.rule(
    "DC-STR",
    "STR does 1d6 for each 5 points, and ½d6 for 3 or 4 left over. It adds a Damage Class for each 5 to a HTH "
    "attack, but never to an NND.",
)
DC_DOUBLE = _chapter.rule(
    "DC-DOUBLE",
    "All additions together can at most double an attack's own Damage Classes, or those of STR when he is "
    "unarmed. Velocity added to Normal damage is not held to this, nor is a Normal HTH weapon in a superheroic "
    "campaign. In 6th Edition it applies only with the option doubling-cap.",
)
DC_MANEUVER = _chapter.rule(
    "DC-MANEUVER",
    "A maneuver's Damage Classes, and Extra DCs with a martial one, count half on a Killing attack, except in "
    "6th Edition. Unarmed, Extra DCs are part of the base. Each adds 5 STR in a contest of STR.",
)
DC_ADVANTAGE = _chapter.rule(
    "DC-ADVANTAGE",
    "Advantages make each Damage Class dearer: at +½ it takes 7½ STR to add one. In 6th Edition every "
    "addition is thinned in the same way, and so is what Damage Negation, Spreading, range or water takes off.",
    reading="In 6th Edition what is left over from each addition is pooled, and half a Damage Class is ½d6.",
)
DC_BOOST = _chapter.rule("DC-BOOST", "Each extra Boostable Charge adds a Damage Class, up to 4.")
PUSHING = _chapter.rule(
    "PUSHING",
    "Pushing adds points to STR or to a power that costs END, for 1 END each: up to 10. In a Heroic campaign "
    "it takes an EGO Roll, and adds up to 5 and what the roll was made by.",
    gm="Whether the moment is desperate enough.",
)

MOST_BOOST = 4
BARE = Damage()


class AttackDice(Struct, frozen=True):
    damage: Damage
    classes: Sum
    idle: int  # levels on damage that add nothing


class _Strength(Struct, frozen=True):
    terms: list[Term]
    half: bool = False  # it has half a die more
    left_over: Fraction | int = 0  # the part of a Damage Class that thinning leaves


class _Rate(Struct, frozen=True):
    """Where a Damage Class that is added or lost is not worth one of the attack's own."""

    price: Fraction  # of one of its own
    label: str
    rule: str


class _Makings(Struct, frozen=True, gc=False):
    """All that an attack's dice follow from. They are worked out from this alone, and so only once for each."""

    attack: Attack
    form: Attack
    maneuvers: tuple[Maneuver, ...]
    own_dice: bool
    halves_strength: str
    push: int
    boost: int
    velocity: int
    edition: Edition
    options: tuple[str, ...]
    strength: int
    cause: int  # of his STR
    extra_dc: int
    on_damage: int  # levels
    assigned: int  # the entry that put them there
    base: tuple[Term, ...]
    more: tuple[Term, ...]
    circumstances: tuple[Term, ...]  # outside the doubling cap
    lost: int  # of those, the Damage Classes that rules take off


def attack_dice(state: HeroState, prepared: PreparedAttack, foe: Fighter | None = None) -> AttackDice | None:
    """What the attack would do, or None if it has no dice."""
    fighter, form, how = prepared.fighter, prepared.form, prepared.declared.how
    if form.damage is None:
        return None
    losses = _losses(prepared, foe)
    makings = _Makings(
        prepared.attack,
        form,
        prepared.maneuvers,
        prepared.own_dice,
        prepared.halves_strength,
        how.push,
        how.boost,
        how.velocity,
        state.edition,
        state.options,
        fighter["str"],
        fighter.cause("str"),
        fighter.sheet.ranged_dc if prepared.attack.kind == "ranged" else fighter.sheet.extra_dc,
        *_levels(prepared),
        base=tuple(prepared.base_classes),
        more=tuple(prepared.more_classes),
        circumstances=(*fighter.changes("dc"), *one_offs(how.modifiers, "dc"), *losses),
        lost=-sum([term.value for term in losses]) if losses else 0,
    )
    return _dice_of(makings, form.damage)


@lru_cache(maxsize=4096)
def _dice_of(makings: _Makings, bought: Damage) -> AttackDice:
    form, edition, on_damage = makings.form, makings.edition, makings.on_damage
    per_die = classes_a_die(form, edition)
    thinning, halved = _thinning(form, edition), _halved_dice(makings, bought)
    strength = _strength(makings, thinning)
    from_levels = Term(f"from {on_damage} levels", on_damage // 2, CSL_DAMAGE, makings.assigned)
    base = _base(makings, bought, strength, thinning, per_die)
    added, speed = _additions(makings, from_levels), _velocity(makings)

    classes, left_over = base.plus(*(() if bought == BARE else strength.terms), *added), strength.left_over
    if rate := _rate(form, edition, thinning):
        classes, left_over = _thin(classes, sum(term.value for term in (*added, speed)), rate, left_over)

    # Velocity is held to the doubling cap only on a Killing attack.
    classes = classes.plus(speed) if bought.killing else classes
    ceiling = _ceiling(makings, max(base.total, 0))
    over = 0 if ceiling is None else max(0, classes.total - ceiling)
    classes = classes.plus(Term("past double", -over, DC_DOUBLE))
    has_room = bought == BARE or ceiling is None or classes.total < ceiling
    classes = classes if bought.killing else classes.plus(speed)

    classes = classes.plus(*makings.circumstances)
    halves = (strength.half and has_room) + halved % 2
    if rate:
        classes, rest = _thin_losses(classes, makings.lost, rate, left_over * has_room)
        if 2 * rest >= 1 and per_die == 1 and classes.total >= 0:
            classes, halves = Sum(classes.label, (*classes.terms, Term("½d6 left over", 0, rate.rule))), halves + 1
    classes = classes.at_least(0, STR_MINIMUM).at_most(3 * MOST_DICE, "past the limit", DC_BASE)
    dice = _dice(bought, classes.total, halves, per_die)
    return AttackDice(dice, classes, on_damage - 2 * max(0, from_levels.value - over))


@lru_cache(maxsize=1024)
def _thinning(form: Attack, edition: Edition) -> Fraction | int:
    """How much dearer Advantages make a Damage Class. Counting by half dice has paid for the +1 of an exotic attack."""
    price, usual = quarters(form, edition), 8 if is_exotic(form) else 4
    return Fraction(price, usual) if price > usual else 1


def _rate(form: Attack, edition: Edition, thinning: Fraction | int) -> _Rate | None:
    thinning = thinning if edition == 6 else 1
    if (points := points_a_class(form, edition)) < 5:
        return _Rate(Fraction(points * thinning, 5), f"at {float(points * thinning):g} points a die", DC_BASE)
    return None if thinning == 1 else _Rate(Fraction(thinning), "thinned by Advantages", DC_ADVANTAGE)


def _halved_dice(makings: _Makings, bought: Damage) -> int:
    """Dice that only add to his STR are halved with it."""
    form = makings.form
    halves = makings.halves_strength and not bought.killing and form.str_min is None and uses_strength(form)
    return bought.dice if halves else 0


def _base(makings: _Makings, bought: Damage, strength: _Strength, thinning: Fraction | int, per_die: int) -> Sum:
    """What the doubling cap is twice of."""
    count = 2 * bought.dice + bought.half if per_die == 2 else replace(bought, killing=per_die == 3).classes
    halved = _halved_dice(makings, bought)
    price = points_a_class(makings.form, makings.edition) * thinning
    own = Term(makings.maneuvers[0].name if makings.own_dice else str(bought), count, DC_BASE)
    return sum_of(
        "DC",
        *(strength.terms if bought == BARE else [own]),
        Term(f"half of {bought}", halved // 2 - halved, makings.halves_strength),
        *_trained(makings, extra=makings.attack.damage == BARE, maneuvers=False),
        Term("Pushed", 0 if uses_strength(makings.form) else int(makings.push / price), PUSHING),
        *makings.base,
    )


def _additions(makings: _Makings, from_levels: Term) -> tuple[Term, ...]:
    """All but STR and velocity."""
    maneuver = makings.maneuvers[0]
    return (
        *_trained(makings, extra=makings.attack.damage != BARE, maneuvers=True),
        Term(maneuver.name, maneuver.dc * (maneuver.damage == "killing" and not makings.own_dice), maneuver.rule),
        Term("extra Charges", min(makings.boost, MOST_BOOST), DC_BOOST),
        from_levels,
        *makings.more,
    )


def _velocity(makings: _Makings) -> Term:
    maneuver, velocity = makings.maneuvers[0], makings.velocity
    label = f"velocity {length(velocity, makings.edition)}"
    return Term(label, velocity // maneuver.velocity if maneuver.velocity else 0, maneuver.rule)


def _thin(classes: Sum, added: int, rate: _Rate, left_over: Fraction | int) -> tuple[Sum, Fraction | int]:
    """The attack's price on the additions, and the part of a Damage Class that is still left over."""
    pooled, left_over = divmod(left_over + added / rate.price % 1, 1) if added >= 0 else (0, 0)
    lost = Term(rate.label, int(added / rate.price) - added, rate.rule)
    return classes.plus(lost, Term("left over, pooled", pooled, rate.rule)), left_over


def _thin_losses(classes: Sum, lost: int, rate: _Rate, left_over: Fraction | int) -> tuple[Sum, Fraction]:
    whole, rest = divmod(left_over - lost / rate.price, 1)
    return classes.plus(Term(f"the loss, {rate.label}", whole + lost, rate.rule)), rest


def _losses(prepared: PreparedAttack, foe: Fighter | None) -> list[Term]:
    form = prepared.form
    slowed = form.power == "damage" and form.kind != "mental"
    water = valued(prepared.fighter, {UNDERWATER: -2}, MOD_UNDERWATER) if slowed else ()
    return [*negation(foe, form), *water, *prepared.fewer_classes]


@lru_cache(maxsize=1024)
def uses_strength(form: Attack) -> bool:
    """Whether STR adds to its dice."""
    exotic = is_exotic(form) or form.has(NO_STR_BONUS)
    by_hand = form.kind == "hth" or THROWN in form.advantages
    return by_hand and form.power == "damage" and form.damage is not None and not exotic


def strength_dice(strength: int) -> Damage:
    return Damage(max(strength, 0) // 5, half=max(strength, 0) % 5 >= 3)


def _trained(makings: _Makings, *, extra: bool, maneuvers: bool) -> list[Term]:
    """What his Extra DCs add, and what his maneuvers do."""
    count, dice = makings.extra_dc, makings.form.damage
    terms = [Term("Extra DCs", count, DC_MANEUVER)] if extra and makings.maneuvers[0].martial else []
    terms += [
        Term(each.name, each.dc, each.rule) for each in makings.maneuvers if maneuvers and each.damage == "normal"
    ]
    if dice and dice.killing and makings.edition == 5:
        total = sum(term.value for term in terms)
        terms.append(Term("halved for Killing", total // 2 - total, DC_MANEUVER))
    return terms


def _levels(prepared: PreparedAttack) -> tuple[int, int]:
    """How many levels on damage apply, and the entry that put them there."""
    fighter, attack, maneuvers = prepared.fighter, prepared.attack, prepared.maneuvers
    levels = entry = 0
    for purchase, count, cause in assigned(fighter, "damage"):
        # In 6th Edition a mental level may go on damage, and then adds to just what it covers.
        strictly = fighter.sheet.edition == 6 and (attack.kind == "mental" or is_mental(purchase, fighter.sheet))
        if (
            any(covers(purchase, attack, each) for each in maneuvers)
            if strictly
            else attack.kind != "mental" and helps(fighter, purchase, attack, *maneuvers)
        ):
            levels, entry = levels + count, cause
    return levels, entry


def _strength(makings: _Makings, thinning: Fraction | int) -> _Strength:
    form, push = makings.form, makings.push
    strength, cause = max(makings.strength, 0), makings.cause
    if short := strength_short(makings.strength, form):
        return _Strength([Term(f"STR {strength}, minimum {form.str_min}", -short, STR_MINIMUM, cause)])
    if not uses_strength(form):
        return _Strength([Term("STR", 0, DC_STR)])
    spare = strength - (form.str_min or 0)
    label = f"from STR {strength}" if form.str_min is None else f"STR {strength}, minimum {form.str_min}"
    used = round_up_half(spare + push, 2) if makings.halves_strength else spare + push
    terms = [
        Term(label, spare // 5, DC_STR if form.str_min is None else STR_MINIMUM, cause),
        Term(f"Pushed by {push}", (spare + push) // 5 - spare // 5, PUSHING),
        Term("half STR", used // 5 - (spare + push) // 5, makings.halves_strength),
        Term("thinned by Advantages", int(used / (5 * thinning)) - used // 5, DC_ADVANTAGE),
    ]
    return _Strength(
        terms,
        form.str_min is None and thinning == 1 and used % 5 >= 3,
        used / (5 * thinning) % 1 if isinstance(thinning, Fraction) else 0,
    )


def _ceiling(makings: _Makings, base: int) -> int | None:
    form, unarmed = makings.form, makings.attack.damage == BARE
    if makings.edition == 6:
        return 2 * base if DOUBLING_CAP in makings.options else None
    normal_weapon = uses_strength(form) and not unarmed and form.damage and not form.damage.killing
    return None if normal_weapon and HEROIC not in makings.options else 2 * base


def _dice(bought: Damage, classes: int, halves: int, per_die: int) -> Damage:
    if per_die == 3:
        unchanged = classes == replace(bought, killing=True).classes
        return bought if unchanged else replace(Damage.killing_of(classes), killing=bought.killing)
    if per_die == 2:
        return Damage(classes // 2, bool(classes % 2), bought.pips)
    extra, half = divmod(bought.half + halves, 2)
    return Damage(classes + extra, bool(half), bought.pips)
