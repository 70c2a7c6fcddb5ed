"""From the STUN and BODY that were rolled to those that are taken. Nothing here rolls or records."""

from collections.abc import Collection, Sequence
from fractions import Fraction

from phasekeeper.domain.hero.advantages import (
    ARMOR_PIERCING,
    AVLD,
    LESS_STUN,
    MORE_STUN,
    NND,
    PENETRATING,
    REDUCED_PENETRATION,
    does_body,
)
from phasekeeper.domain.hero.attack.locations import LOC_ROLL, location_at
from phasekeeper.domain.hero.attack.protection import DEFENCE_NAMES, covering, nature, protection
from phasekeeper.domain.hero.mechanic import in_play
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.conditions import among
from phasekeeper.domain.hero.model.measures import round_down_half
from phasekeeper.domain.hero.model.options import LOCATION_FIRST
from phasekeeper.domain.hero.model.questions import Counted
from phasekeeper.domain.hero.model.sheet import Attack, Defense, Edition
from phasekeeper.domain.hero.model.state import UNCONSCIOUS, Fighter, HeroState
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Sum, Term, sum_of

_chapter = Chapter("HERO", "Damage and defences")
DMG_NORMAL = _chapter.rule(
    "DMG-NORMAL",
    "Normal damage does the dice's total in STUN. For BODY, a 1 counts 0, a 6 counts 2 and the rest count "
    "1. A half die is a d6 halved and rounded up, and does 1 BODY if it shows 4 or more.",
)
DMG_KILLING = _chapter.rule(
    "DMG-KILLING",
    "Killing damage does the dice's total in BODY, and that times 1d6-1, at least 1, in STUN; in 6th Edition, "
    "times ½d6. Each Increased STUN Multiplier adds 1, and each Decreased one takes 1 off.",
)
DMG_MENTAL = _chapter.rule(
    "DMG-MENTAL",
    "A mental attack does only STUN, has no range penalty, and only Mental Defense reduces it.",
    reading="A roster's mental_defense is the final value, with any share of EGO already in it.",
)
DEF_NORMAL = _chapter.rule("DEF-NORMAL", "All of the target's PD or ED comes off both STUN and BODY of Normal damage.")
DEF_KILLING = _chapter.rule(
    "DEF-KILLING",
    "Only resistant defence reduces Killing BODY. With any resistant defence, the whole PD or ED reduces "
    "the STUN; with none, nothing does. In 6th Edition the whole PD or ED always reduces the STUN.",
)
DEF_HARDENED = _chapter.rule(
    "DEF-HARDENED",
    "Each level of Hardened on a defence cancels one of Armor Piercing or Penetrating. In 6th Edition it is "
    "Impenetrable that cancels Penetrating.",
)
DEF_REDUCTION = _chapter.rule(
    "DEF-REDUCTION",
    "Damage Reduction takes away 25, 50 or 75% of what gets past defences. Only the resistant kind works on "
    "Killing damage.",
)
DEF_ONCE = _chapter.rule(
    "DEF-ONCE", "Against a Damage Over Time that meets defences only once, they are a stock that the doses use up."
)
DEF_WEAKNESS = _chapter.rule(
    "DEF-WEAKNESS",
    "Find Weakness takes a Half Phase and a roll, with the range penalty and less any Lack Of Weakness. Each success "
    "halves the target's normal or resistant PD and ED against the attacks that it is for. Each further try is at "
    "another -2, and a failure ends the tries.",
    basis="unconfirmed",
    reading="It lasts for the fight.",
)
ADV_PIERCING = _chapter.rule("ADV-PIERCING", "Armor Piercing halves the defence, rounding up.")
ADV_PENETRATING = _chapter.rule(
    "ADV-PENETRATING",
    "A Penetrating attack does at least what its dice count as Normal BODY: as STUN if it is Normal, and as "
    "BODY if it is Killing.",
    reading="Killing damage that was called as totals counts 1 for each die, and so does a called Drain or the like, "
    "which keeps that many points.",
)
ADV_NND = _chapter.rule(
    "ADV-NND",
    "An NND does STUN only. It does nothing to someone who has the named defence, and no other defence counts.",
    basis="unconfirmed",
    reading="He has it if its name, or the attack's, is under `immune` on his sheet, is a defence that is on, or "
    "is marked on him.",
)
ADV_AVLD = _chapter.rule(
    "ADV-AVLD",
    "An AVLD, or 6th Edition's AVAD, does STUN only, and only the named defence comes off it.",
    basis="unconfirmed",
)
DMG_LIMITED = _chapter.rule(
    "DMG-LIMITED",
    "A STUN Only attack does no BODY. One with Reduced Penetration meets the defence with each half of its BODY.",
    basis="unconfirmed",
)
AUTOMATON = _chapter.rule(
    "AUTOMATON",
    "An automaton cannot be Stunned or impressed. One that takes no STUN is never Knocked Out, and is destroyed "
    "at 0 BODY.",
    basis="unconfirmed",
    gm="The abilities that it loses as it takes BODY.",
)
DMG_MINIMUM = _chapter.rule("DMG-MINIMUM", "A blow always does at least as much STUN as BODY.")

_FRACTIONS = {(1, 4): "¼", (1, 2): "½", (3, 4): "¾", (3, 2): "1½"}


def stun_multiplier(edition: Edition, form: Attack, *, face: int = 6, location: int | None = None) -> int:
    die = max(1, face - 1) if edition == 5 else (face + 1) // 2
    base = die if location is None else location_at(location).killing_stun
    return max(1, base + form.has(MORE_STUN) - form.has(LESS_STUN))


def stuns(target: Fighter, stun: int) -> bool:
    return stun > max(target["con"], 0) and not target.sheet.automaton


def used_up(so_far: int, terms: Sequence[Term]) -> list[Term]:
    return [Term("used up by earlier doses", min(so_far, -sum(x.value for x in terms)), DEF_ONCE)] if so_far else []


def altered(state: HeroState, hit: Hit, target: Fighter, rolled: Sum, of: Counted) -> Sum:
    for mechanic in in_play(state, target):
        rolled = mechanic.alters(state, hit, target, rolled, of)
    return rolled


def damage_rule(hit: Hit) -> str:
    return DMG_KILLING if hit.damage.killing else DMG_MENTAL if hit.form.kind == "mental" else DMG_NORMAL


def past_defences(
    state: HeroState,
    hit: Hit,
    target: Fighter,
    stun: int,
    body: int,
    location: int | None = None,
    *,
    pierce: int | None = None,
    failed: Collection[str] = (),
) -> tuple[Sum, Sum]:
    """The STUN and BODY taken. `pierce` is what the dice count as Normal BODY; `failed` defences did not activate."""
    form, killing, rule = hit.form, hit.damage.killing, damage_rule(hit)
    stuns_, bodies = sum_of("STUN", Term("rolled", stun, rule)), sum_of("BODY", Term("rolled", body, rule))
    place = None if location is None else location_at(location)
    early = LOCATION_FIRST in state.options
    worn = covering(target, location, hit)
    worn = [each for each in worn if each.name not in failed] if failed else worn
    mechanics = in_play(state, target, also=hit.calls)
    if mechanics:
        stuns_, bodies = altered(state, hit, target, stuns_, "stun"), altered(state, hit, target, bodies, "body")

    for why in () if hit.never_doubled else among(target, "double STUN"):
        if not (hit.was_awake and why.label == UNCONSCIOUS):
            stuns_ = stuns_.plus(Term(f"doubled, {why.label}", stuns_.total, why.rule, why.cause))
            break
    if not does_body(form):
        bodies = bodies.plus(Term("STUN only", -bodies.total, DMG_LIMITED))
    if place and early and not killing:
        stuns_ = multiplied(stuns_, place.normal_stun, place.name, LOC_ROLL)
    for mechanic in mechanics:
        stuns_ = mechanic.softens(state, hit, target, stuns_, "stun", defended=False)
        bodies = mechanic.softens(state, hit, target, bodies, "body", defended=False)

    stuns_, bodies = _defended(state, hit, target, worn, stuns_, bodies)

    if place:
        bodies = multiplied(bodies, place.body, place.name, LOC_ROLL)
        stuns_ = stuns_ if killing or early else multiplied(stuns_, place.normal_stun, place.name, LOC_ROLL)
    if percent := _reduction(target, worn, form, killing=killing):
        left = Fraction(100 - percent, 100)
        stuns_, bodies = (multiplied(each, left, "Damage Reduction", DEF_REDUCTION) for each in (stuns_, bodies))
    for mechanic in mechanics:
        stuns_ = mechanic.softens(state, hit, target, stuns_, "stun", defended=True)
        bodies = mechanic.softens(state, hit, target, bodies, "body", defended=True)
    if penetrates(state, form, target, worn):
        least = pierce if pierce is not None else hit.damage.dice if killing or not does_body(form) else body
        if killing:
            bodies = bodies.plus(Term("Penetrating", max(0, least - bodies.total), ADV_PENETRATING))
        else:
            stuns_ = stuns_.plus(Term("Penetrating", max(0, least - stuns_.total), ADV_PENETRATING))
    if target.sheet.automaton == "takes no stun":
        return stuns_.plus(Term("automaton", -stuns_.total, AUTOMATON)), bodies
    short = bodies.total - stuns_.total
    return stuns_.plus(Term("to match the BODY", short, DMG_MINIMUM)) if short > 0 else stuns_, bodies


def _defended(
    state: HeroState, hit: Hit, target: Fighter, worn: Sequence[Defense], stun: Sum, body: Sum
) -> tuple[Sum, Sum]:
    form = hit.form
    named = form.against and named_defence(form)

    def less(damage: Sum, defence: str, rule: str, *, times: int = 1) -> Sum:
        terms = protection(target, defence, rule, worn)
        if hit.weakness and defence.removeprefix("r") == form.defense:
            terms += _weakened(hit, target.name, terms, protection(target, f"r{form.defense}", rule, worn))
        if form.advantages:
            terms += pierced(form, target, worn, terms)
        if so_far := hit.so_far[damage is body]:
            terms += used_up(so_far, terms)
        both = Sum(damage.label, (*damage.terms, *terms))
        if times > 1:
            again = max(sum(term.value for term in terms), -(damage.total // 2)) * (times - 1)
            both = both.plus(Term("again, for the other half", again, DMG_LIMITED))
        return both.at_least(0, rule)

    if form.has(NND):
        if not is_immune(target, form, named, worn):
            return Sum(stun.label, (*stun.terms, Term("no defence", 0, ADV_NND))), body
        return stun.plus(Term("has the defence", -stun.total, ADV_NND)), body.plus(Term("none", -body.total, ADV_NND))
    if form.has(AVLD):
        if named in DEFENCE_NAMES:
            return less(stun, named, ADV_AVLD), less(body, named, ADV_AVLD) if body.total else body
        term = own_piece(form, worn)
        return Sum(stun.label, (*stun.terms, term)).at_least(0, ADV_AVLD), body.plus(term).at_least(0, ADV_AVLD)
    if form.kind == "mental":
        body = less(body, "mental_defense", DMG_MENTAL) if body.total else body
        return less(stun, "mental_defense", DMG_MENTAL), body
    total, resistant, times = form.defense, f"r{form.defense}", 2 if form.has(REDUCED_PENETRATION) else 1
    if not hit.damage.killing:
        return less(stun, total, DEF_NORMAL), less(body, total, DEF_NORMAL, times=times)
    armoured = state.edition == 6 or any(term.value for term in protection(target, resistant, DEF_KILLING, worn))
    return less(stun, total if armoured else resistant, DEF_KILLING), less(body, resistant, DEF_KILLING, times=times)


def named_defence(form: Attack) -> str:
    """That of an NND or an AVLD, spelt as a key."""
    return "_".join(form.against.casefold().replace("defence", "defense").split())


def own_piece(form: Attack, worn: Sequence[Defense]) -> Term:
    """The defence of his own that an AVLD names."""
    pieces = [each for each in worn if each.name.casefold() == form.against.casefold()]
    return Term(form.against or "defence", -max((v for p in pieces for v in p.values.values()), default=0), ADV_AVLD)


def _weakened(hit: Hit, who: str, terms: Sequence[Term], resistant: Sequence[Term]) -> list[Term]:
    """What a weakness that has been found gives back of these defences. Each halving rounds up."""
    hard = -sum(term.value for term in resistant)
    found = next((times for name, *times in hit.weakness if name == who), [0, 0])
    parts = zip((max(0, -sum(term.value for term in terms) - hard), hard), found, strict=True)
    return [Term("weakness found", sum(part + -part // 2**times for part, times in parts), DEF_WEAKNESS)]


def pierced(form: Attack, target: Fighter, worn: Sequence[Defense], terms: Sequence[Term]) -> list[Term]:
    """What Armor Piercing gives back of these defences."""
    if not (piercing := form.has(ARMOR_PIERCING)):
        return []
    hardness = {each.name: each.values.get("hardened", 0) for each in worn}
    soft = -sum(term.value for term in terms if hardness.get(term.label, target["hardened"]) < piercing)
    held = soft != -sum(term.value for term in terms)
    halved = Term("Armor Piercing", soft // 2, ADV_PIERCING)
    return [halved, Term("Hardened", 0, DEF_HARDENED)] if held else [halved]


def penetrates(state: HeroState, form: Attack, target: Fighter, worn: Sequence[Defense]) -> bool:
    if not (levels := form.has(PENETRATING)):
        return False
    key, spent = ("hardened", form.has(ARMOR_PIERCING)) if state.edition == 5 else ("impenetrable", 0)
    return levels > max((target[key], *(each.values.get(key, 0) for each in worn))) - spent


def is_immune(target: Fighter, form: Attack, named: str, worn: Sequence[Defense]) -> bool:
    if named in DEFENCE_NAMES and any(term.value for term in protection(target, named, ADV_NND, worn)):
        return True
    has = (*target.sheet.immune, *target.conditions, *(name for each in worn for name in (each.name, *each.immune)))
    return not {form.against.casefold(), form.name.casefold()}.isdisjoint(map(str.casefold, has))


def _reduction(target: Fighter, worn: Sequence[Defense], form: Attack, *, killing: bool) -> int:
    key = f"{nature(form)}_reduction"
    most = 0
    for each in (f"resistant_{key}",) if killing else (f"resistant_{key}", key):
        most = max(most, target[each], *[piece.values.get(each, 0) for piece in worn] if worn else ())
    return most and min(100, most)


def multiplied(damage: Sum, factor: Fraction, label: str, rule: str) -> Sum:
    (above, below), total = factor.as_integer_ratio(), damage.total
    if not (change := round_down_half(total * above, below) - total):
        return damage
    return damage.plus(Term(f"×{_FRACTIONS.get((above, below), factor)}, {label}", change, rule))
