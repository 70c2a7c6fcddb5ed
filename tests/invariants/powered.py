"""A cast with every power that heals, adjusts, hides, shelters or holds a mind, and a GM who uses them all."""

from phasekeeper.domain.hero.powers.bleeding import bleeding_dice
from phasekeeper.language.hero import powers
from tests.hero.cast import attack, level
from tests.hero.zones import GLOOM, SLEET, WALL
from tests.table import character

VERBS = [each.name for each in powers.VERBS]
OPTIONS = ["bleeding", "wounding", "impairing", "disabling", "hit-locations", "knockdown"]

_STURDY = {"con": 30, "body": 14, "stun": 150, "end": 200, "rec": 25, "spd": 4, "pd": 6, "ed": 6, "breakfall": 13}
_STURDY |= {"movement": [{"name": "Running", "distance": 12}], "skills": [{"name": "Paramedics", "roll": 13}]}
_SWAT = [{"name": "Swat", "power": "deflection", "levels": 8}, {"name": "Mirror", "power": "reflection"}]
_SWAT = [each | {"on": True, "end": 0, "persistent": True} for each in _SWAT]

CAST = (
    character(
        "Wren",
        side="party",
        dex=20,
        attacks=[
            attack("Knife", "hth", "3d6K"),
            attack("Flame", "ranged", "9d6", defense="ed", tags=["Fire"]),
            attack("Mend", "hth", "3d6", power="heal", affects="any"),
            attack("Salve", "hth", "4d6", power="heal", affects="simplified", fade="turn"),
            {"name": "Hand", "kind": "ranged", "power": "telekinesis", "str": 30},
            WALL | {"changes": ["pd 5", "ed 5", "body 3"]},
            SLEET | {"changes": ["dcv -2", "running -3"]},
        ],
        powers=[{"name": "Giant", "power": "growth", "levels": 3}, {"name": "Lead", "power": "density", "levels": 2}],
        susceptibilities=[{"name": "Salt", "damage": "1d6", "every": "phase"}],
        levels=[level(3, ["Flame", "Hand", "Wall"])],
        **_STURDY,
    )
    + character(
        "Old Moth",
        side="party",
        dex=16,
        ego=20,
        attacks=[
            attack("Coax", "mental", "9d6", power="mind control"),
            attack("Pry", "mental", "4d6", power="telepathy", advantages=["cumulative"]),
            attack("Dream", "mental", "11d6", power="mental illusions"),
            attack("Undo", "ranged", "10d6", power="dispel", affects="any"),
            attack("Stone", "ranged", "5d6", power="transform"),
            attack("Prop", "ranged", "3d6", power="succor", affects="stun, dex", limitations=["only restores"]),
            attack("Damp", "ranged", "4d6", power="suppress", affects="any"),
            GLOOM,
        ],
        powers=[{"name": "Tiny", "power": "shrinking", "levels": 1}, *_SWAT],
        **_STURDY,
    )
    + character(
        "Slag",
        dex=12,
        attacks=[
            attack("Rifle", "ranged", "3d6K"),
            attack("Leech", "hth", "2d6", power="transfer", affects="str", fade="minute"),
            attack("Bend", "mental", "10d6", power="mind control"),
            WALL | {"name": "Screen"},
        ],
        powers=[
            {"name": "Veil", "power": "invisibility"},
            {"name": "Rubber", "power": "stretching", "levels": 4},
            {"name": "Regrow", "power": "regeneration", "levels": 2, "against": ["Fire"]},
            {"name": "Soak", "power": "absorption", "levels": 3, "against": ["energy"], "affects": "stun"},
            *_SWAT,
        ],
        vulnerabilities=[{"name": "Fire"}, {"name": "Mind Control", "on": "effect"}],
        susceptibilities=[{"name": "Salt", "damage": "1d6", "every": "5 segments"}],
        **_STURDY,
    )
    + character("Rough", count=2, dex=10, attacks=[attack("Sling", "ranged", "6d6")], **_STURDY | {"spd": 2})
)

_ATTACKS = {
    "Wren": [
        "Knife",
        "Knife location 4 con 18",
        "Flame",
        "Flame",
        "Hand",
        "Hand as Grab",
        "Wall",
        "Sleet",
        "Mend on stun",
    ],
    "Old Moth": [
        *("Coax level 10", "Pry", "Dream level 10 harming stun", "Stone", "Gloom"),
        *("Undo on {power}", "Damp on {power}", "Damp on dex", "Prop"),
    ],
    "Slag": ["Rifle", "Rifle", "Leech", "Bend level 10", "Screen", "Punch sfx Fire"],
}
_ACTIONS = ("heal {who} with Mend on body", "heal {who} with Salve", "perceive {who}", "block")
_ACTIONS += ("squeeze", "escape", "recover", "move full", "stand", "switch {power}")
_ASIDES = ("{who}: enter {zone}", "{who}: exit {zone}", "{who}: dismiss {zone}", "{who}: release {attack}")
_ASIDES += ("expose {who}", "expose {who} off", "fall {who} 6", "{who}: abort block")
_ASIDES += ("rest {who}", "set {who} body max", "{who}: sustain {attack} off")


def play(state, random):
    """A line that is likely to be legal now."""
    if not state.started or state.pending or state.acting is None:
        return "start" if not state.started else "damage" if state.pending else "next"
    waiting = [f'"{each.on}": reflect' for each in state.ongoing if each.kind == "caught"]
    held = [each for each in state.ongoing if each.kind == "mental hold" and random.random() < 0.05]
    waiting += [f'"{each.by}": sustain {each.attack}' for each in held]
    for wound in (each for each in state.ongoing if each.kind == "wound" and each.open and random.random() < 0.03):
        faces = " 1" * bleeding_dice(state, wound).total
        waiting.append(random.choice([f'bleed "{wound.on}" dice{faces}', f'bandage "{wound.on}"']))
    if waiting or random.random() < 0.25:
        return waiting[0] if waiting else aside(state, random)
    if state[state.acting].phase is None:
        return "next"
    if state[state.acting].conditions.keys() & {"controlled", "deceived"} and random.random() < 0.4:
        return f"breakout roll {random.randint(6, 18)}"
    return action(state, state.acting, random)


def action(state, who, random):
    if random.random() < 0.35:
        return _filled(random.choice(_ACTIONS), state, random, owner=who)
    target = random.choice([name for name in state.combatants if name != who])
    means = _filled(random.choice(_ATTACKS.get(who, ["Sling"])), state, random, owner=target)
    return f'attack "{target}" with {means} roll {random.randint(3, 11)}{random.choice(["", "", " wait"])}'


def aside(state, random):
    return _filled(random.choice(_ASIDES), state, random)


def _filled(line, state, random, owner=None):
    who = random.choice(list(state.combatants))
    sheet = state[owner or who].sheet
    names = {
        "who": [who],
        "power": [each.name for each in sheet.powers],
        "attack": [each.attack for each in state.ongoing if each.by == sheet.name and hasattr(each, "attack")],
        "zone": [each.label for each in state.ongoing if each.kind == "zone"],
    }
    return line.format(**{key: f'"{random.choice(values or ["nothing"])}"' for key, values in names.items()})
