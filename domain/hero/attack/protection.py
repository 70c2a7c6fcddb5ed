"""Which of a target's defences are in an attack's way, and what they come to."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from phasekeeper.domain.hero.advantages import AREA, EXPLOSION, is_area
from phasekeeper.domain.hero.attack.locations import CHEST
from phasekeeper.domain.hero.model.attack import Hit
from phasekeeper.domain.hero.model.conditions import SIGHT, UNAWARE
from phasekeeper.domain.hero.model.sheet import Attack, Defense
from phasekeeper.domain.hero.model.state import UNCONSCIOUS, Fighter
from phasekeeper.domain.rulebook import Chapter
from phasekeeper.domain.terms import Term

_chapter = Chapter("HERO", "Damage and defences")
DEF_SECTIONAL = _chapter.rule(
    "DEF-SECTIONAL",
    "Sectional armour counts only against a blow to a location that it covers.",
    reading="Against a blow with no location, what covers the chest counts.",
)
DEF_NEGATION = _chapter.rule("DEF-NEGATION", "Damage Negation takes Damage Classes off an attack before it is rolled.")
DEF_LIMITED = _chapter.rule(
    "DEF-LIMITED",
    "A defence that is limited to some special effects, or fails against some, counts wholly or not at all. Combat "
    "Luck is no help to someone Knocked Out or `unaware`, or against his own Move By or Move Through.",
    reading="An attack's special effects are its tags, its name and its power, and whether it is physical, energy or "
    "mental, Normal or Killing, an area or an Explosion. The label of a `hurt` is its name.",
    gm="Whether Combat Luck helps someone who is `surprised`, or takes a blow on purpose: `switch` it off.",
)
DEF_ABLATIVE = _chapter.rule(
    "DEF-ABLATIVE",
    "An Ablative defence meets a blow before any other. After the first blow that passes it, it works on 15 or less, "
    "and on 1 less after each more. After nine it is gone.",
    reading="Of several, the weakest comes first. `reload` puts it right again.",
)
WORN_OUT = 9
DEFENCE_NAMES = {
    "pd": "PD",
    "ed": "ED",
    "rpd": "rPD",
    "red": "rED",
    "mental_defense": "Mental Defense",
    "power_defense": "Power Defense",
    "flash_defense": "Flash Defense",
    "knockback_resistance": "Knockback Resistance",
}


def special_effects(attack: Hit | Attack) -> set[str]:
    """The words by which a Vulnerability or a limited defence may know it, in lower case."""
    form, name = (attack.form, attack.attack) if isinstance(attack, Hit) else (attack, attack.name)
    words = [name, *form.tags, form.kind, form.power, *[AREA] * is_area(form), *[EXPLOSION] * form.has(EXPLOSION)]
    if form.power == "damage":
        words += nature(form), "killing" if form.damage and form.damage.killing else "normal"
    elif form.power == "flash":
        words += form.traits or [SIGHT]
    return {word.casefold() for word in words}


def is_any(attack: Hit | Attack, effects: Iterable[str]) -> bool:
    """An effect of several words, such as Physical Killing, also fits an attack that is each of them."""
    own = special_effects(attack)
    return any(each in own or own.issuperset(each.split() or [each]) for each in map(str.casefold, effects))


def covering(target: Fighter, location: int | None = None, against: Hit | Attack | None = None) -> list[Defense]:
    """His defences that are on and in the way. Against nothing in particular, the limited ones are not."""
    if not target.sheet.defenses:
        return []
    roll = min(location or CHEST, 18)
    return [
        each
        for each in target.defenses
        if (not each.locations or roll in each.locations) and _counts(each, target, against)
    ]


def _counts(defense: Defense, target: Fighter, against: Hit | Attack | None) -> bool:
    if defense.only and not (against and is_any(against, defense.only)):
        return False
    if defense.never and against and is_any(against, defense.never):
        return False
    if defense.ablative and target.count(DEF_ABLATIVE, defense.name) >= WORN_OUT:
        return False
    if not defense.conscious:
        return True
    hit = against if isinstance(against, Hit) else None
    out = UNCONSCIOUS in target.conditions and not (hit and hit.was_awake)
    return not (out or UNAWARE in target.conditions or (hit and hit.who == target.name))


def activation_of(target: Fighter, defense: Defense) -> int | None:
    """The roll on which it works, if it needs one."""
    if defense.ablative and (passed := target.count(DEF_ABLATIVE, defense.name)):
        return min(defense.activation or 16, 16) - passed
    return defense.activation


def protection(target: Fighter, defence: str, rule: str, worn: Sequence[Defense] | None = None) -> list[Term]:
    """One defence, as terms to take off. His own is there even at 0: that it did not help is often the point."""
    own = max(target.sheet[defence], 0)
    terms = [Term(DEFENCE_NAMES[defence], -own, rule, target.edited.get(defence, 0))]
    if not (target.effects or target.sheet.defenses or worn):
        return terms
    for change in target.changes(defence, f"r{defence}"):
        value = max(change.value, -own)
        own += value
        terms.append(Term(change.label, -value, change.rule, change.cause))
    total = defence.removeprefix("r")
    if total != defence and (lowering := [each for each in target.changes(total) if each.value < 0]):
        left = max(0, target.sheet[total] + sum(each.value for each in target.changes(total, defence)))
        terms += [replace(lowering[-1], value=own - left)] if own > left else []
    return terms + [
        Term(each.name, -value, DEF_SECTIONAL if each.locations else rule, target.switched.get(each.name, 0))
        for each in (covering(target) if worn is None else worn)
        if (value := each.values.get(defence, 0))
    ]


def negation(target: Fighter | None, form: Attack) -> list[Term]:
    if target is None or form.power != "damage":
        return []
    key = f"{nature(form)}_negation"
    total = target[key] - form.reduced_negation
    for each in covering(target, against=form):
        total += each.values.get(key, 0)
    return [Term("Damage Negation", -total, DEF_NEGATION)] if total > 0 else []


def nature(form: Attack) -> str:
    return "mental" if form.kind == "mental" else "physical" if form.defense == "pd" else "energy"
