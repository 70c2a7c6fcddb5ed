"""What a key can add to an attack in the panel, and the attacks for which each is offered."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from phasekeeper.domain.hero.advantages import BEAM, BOOSTABLE, EXPLOSION, UNCONTROLLED, is_area
from phasekeeper.domain.hero.attack.protection import is_any
from phasekeeper.domain.hero.model.characteristics import COMBAT_VALUES, FIGURED, PRIMARY
from phasekeeper.domain.hero.model.sheet import Ability, Attack, HeroSheet
from phasekeeper.domain.hero.powers.vulnerability import effects_that_matter
from phasekeeper.language.words import quote

Choices = Mapping[str, str]  # by label

_REQUIRED = "The total of the 3d6 that it requires? Leave it empty to have them rolled."
_HARMS = {
    "STUN, for 10 more": "stun",
    "STUN and BODY, for 20 more": "body",
    "STUN against ED, for 10 more": "stun on ed",
    "STUN and BODY against ED, for 20 more": "body on ed",
}
_LEVELS = {
    "mind control": ("what he would do anyway", "what he would not mind", "what he is against", "what he abhors"),
    "telepathy": ("surface thoughts", "hidden thoughts", "memory", "the unconscious"),
    "mental illusions": ("small changes", "large changes", "another scene altogether", "cut off from the world"),
}


class Scene(Struct, frozen=True):
    sheet: HeroSheet
    targets: Sequence[HeroSheet]


class Detail(Struct, frozen=True):
    word: str  # in the command
    key: str
    label: str
    question: str
    suits: Callable[[Attack, Scene], object] = lambda attack, scene: True
    choices: Callable[[Attack, Scene], Choices] | None = None  # with none, it takes numbers
    unasked: bool = False  # the attack would be wrong without it, so the question comes by itself


def _levels(attack: Attack, scene: Scene) -> Choices:
    return {f"EGO +{10 * step:<2}  {reach}": str(10 * step) for step, reach in enumerate(_LEVELS[attack.power])}


def _traits(attack: Attack, scene: Scene) -> Choices:
    """Characteristics, and the targets' powers. What is on is likeliest to be Dispelled, so it is before attacks."""
    names = ("stun", "body", "end", *PRIMARY, *FIGURED, *(COMBAT_VALUES if scene.sheet.edition == 6 else ()))
    values = {} if attack.power == "dispel" else {name.upper(): name for name in names}
    owned: list[Ability] = []
    for sheet in scene.targets:
        owned += [*sheet.powers, *sheet.defenses, *sheet.attacks, *sheet.movement]
    powers = {each.name: quote(each.name) for each in owned}
    return powers | values if attack.power == "suppress" else values | powers


def _is_open(attack: Attack, scene: Scene) -> bool:
    return attack.affects == "any" and bool(_traits(attack, scene))


def _talents(attack: Attack, scene: Scene) -> Choices:
    killing = bool(attack.damage and attack.damage.killing)
    talents = (each for each in scene.sheet.extra_damage if each.when and (killing or not each.killing))
    return {f"{each.name}: {each.when}": quote(each.name) for each in talents}


def at_stake(sheet: HeroSheet) -> list[str]:
    """The special effects that his weaknesses and his limited defences and powers name."""
    failing = (word for each in sheet.powers if each.power != "absorption" for word in each.against)
    return [*dict.fromkeys((*effects_that_matter(sheet), *failing))]


def _effects(attack: Attack, scene: Scene) -> Choices:
    """Those that would matter to its targets, and that it does not have already."""
    words = (word for each in scene.targets for word in at_stake(each))
    return {word: quote(word) for word in words if not is_any(attack, [word])}


def _shrinks(attack: Attack, scene: Scene) -> object:
    """Whether it has anything that fewer points would lessen."""
    return (attack.damage and attack.damage.thrown) or attack.strength or attack.changes or attack.area_size


def _is_shot(attack: Attack) -> bool:
    return attack.kind == "ranged" and not is_area(attack)


POINTS = Detail("points", "p", "points", "At how many Active Points?", _shrinks)
VELOCITY = Detail("velocity", "", "velocity", "At what velocity?")
RANGE = Detail("range", "r", "range", "How far away is the target?")
DETAILS = (
    POINTS,
    RANGE,
    VELOCITY,
    Detail("shots", "b", "burst", "How many shots?", lambda attack, _: attack.autofire),
    Detail("level", "l", "level", "At what level?", lambda attack, _: attack.power in _LEVELS, _levels, unasked=True),
    Detail(
        "harming",
        "h",
        "harm",
        "What is the illusion to do?",
        lambda attack, _: attack.power == "mental illusions",
        lambda *_: _HARMS,
    ),
    Detail("on", "o", "trait", "On which trait?", _is_open, _traits, unasked=True),
    Detail(
        "distances",
        "d",
        "distances",
        "How far from the centre is each? Leave it empty for full damage.",
        lambda attack, _: attack.has(EXPLOSION),
        unasked=True,
    ),
    Detail("sfx", "f", "effect", "Which special effect does it have?", _effects, _effects),
    Detail("using", "u", "talent", "Which of these holds?", _talents, _talents),
    Detail("phases", "n", "phases", "For how many Phases is it given END?", lambda a, _: a.has(UNCONTROLLED)),
    Detail("boost", "e", "boost", "How many extra Charges?", lambda attack, _: attack.has(BOOSTABLE)),
    Detail(
        "spread",
        "x",
        "spread",
        "How many Damage Classes are given up to Spread it?",
        lambda attack, _: _is_shot(attack) and not attack.has(BEAM),
    ),
    Detail("bounce", "c", "bounce", "How many bounces?", lambda a, scene: _is_shot(a) and scene.sheet.levels),
    Detail("skill", "k", "skill roll", _REQUIRED, lambda attack, _: attack.use.skill, unasked=True),
    Detail("activation", "v", "activation", _REQUIRED, lambda attack, _: attack.activation, unasked=True),
)
