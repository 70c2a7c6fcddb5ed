"""A cast with every limit on the use of a power and every attack that lasts, and a GM who uses them all."""

from tests.hero.cast import attack, level
from tests.table import character

VERBS = ["switch", "shift", "weakness", "release", "reload", "move", "edit", "leave", "land", "late"]
OPTIONS = ["knockback"]

_STURDY = {"con": 24, "body": 30, "stun": 150, "end": 120, "rec": 25, "spd": 4, "pd": 8, "ed": 8}
_RUNNING = {"name": "Running", "distance": 12}
_KIT, _MAGIC = {"framework": "Kit"}, {"framework": "Magic", "skill": "Lore", "skill_per": 20}

CAST = (
    character(
        "Wren",
        side="party",
        dex=20,
        attacks=[
            attack("Bolt", "ranged", "10d6", variable=True, reserve="Cell", **_KIT),
            attack("Sting", "mental", "2d6", linked="Bolt"),
            attack("Ram", "ranged", "6d6", activation=12, failure="jammed"),
            attack("Frag", "ranged", "8d6", advantages=["explosion"], **_KIT),
            attack("Axe", "hth", "2d6K", advantages=["thrown"], note="a gift"),
        ],
        defenses=[
            {
                "name": "Field",
                "rpd": 10,
                "end": 2,
                "on": False,
                "active_points": 20,
                "variable": True,
                "reserve": "Cell",
                **_KIT,
            },
            {"name": "Plate", "rpd": 3, "red": 3, "ablative": "stun"},
            {"name": "Flare", "red": 4, "charges": 3, "continuing": "5 segments", "active_points": 10, **_KIT},
        ],
        movement=[
            _RUNNING,
            {"name": "Wings", "mode": "flight", "distance": 20, "active_points": 20, "charges": 4, **_KIT},
        ],
        frameworks=[{"name": "Kit", "points": 60}],
        reserves=[{"name": "Cell", "end": 14, "rec": 6}],
        extra_damage=[{"name": "Ambush", "dc": 3, "killing": True, "when": "from hiding"}],
        levels=[level(3, ["Bolt", "Ram"])],
        find_weakness=13,
        **_STURDY,
    )
    + character(
        "Old Moth",
        side="party",
        dex=16,
        attacks=[
            attack("Storm", "ranged", "8d6", extra_time="extra phase", concentration="half", **_MAGIC),
            attack("Hail", "ranged", "6d6", extra_time="delayed phase", area="radius", area_size=4, **_MAGIC),
            attack("Doom", "ranged", "4d6", extra_time="extra segment", advantages=["constant"], **_MAGIC),
        ],
        defenses=[
            {
                "name": "Circle",
                "red": 9,
                "end": 1,
                "on": False,
                "extra_time": "3 segments",
                "concentration": "zero",
                "throughout": True,
            }
        ],
        powers=[
            {"name": "Mist", "power": "desolidification", "activation": 13, "failure": "burnout", "charges": 5},
            {"name": "Vigour", "power": "characteristics", "changes": ["spd +1", "stun +10"], "active_points": 20},
        ],
        frameworks=[{"name": "Magic", "kind": "pool", "points": 80, "skill": "Lore"}],
        skills=[{"name": "Lore", "roll": 17}],
        **_STURDY,
    )
    + character(
        "Slag",
        dex=12,
        str=30,
        attacks=[
            attack("Venom", "hth", "1d6K", doses=3, every="2 segments", advantages=["one defense"]),
            attack(
                "Rot",
                "ranged",
                "2d6",
                power="drain",
                affects="dex",
                doses=2,
                every="5 segments",
                limitations=["lockout"],
            ),
            attack("Blaze", "ranged", "5d6", defense="ed", advantages=["constant", "uncontrolled"]),
            attack("Flames", "hth", "5d6", defense="ed", advantages=["offensive"]),
        ],
        powers=[{"name": "Flames", "power": "damage shield", "on": True, "end": 1, "active_points": 30}],
        defenses=[{"name": "Soot", "ed": 4, "linked": "Flames"}],
        lack_of_weakness=1,
        **_STURDY,
    )
    + character("Rough", count=2, dex=10, attacks=[attack("Sling", "ranged", "7d6")], **_STURDY | {"spd": 2})
)

_ATTACKS = {
    "Wren": [
        *("{foe} with Bolt points 30 and Sting", "{foe} with Bolt and Ram", "{foe} with Ram", "{foe} with Punch"),
        *('{foe}, {other} with Ram and Bolt as "Rapid Fire"', "{foe} with Bolt spread 2", "{foe} with Ram bounce 1"),
        *("{foe}, {other} with Frag distances 0 3 range 30", "{foe} with Axe range 6 using Ambush"),
    ],
    "Old Moth": ["{foe} with Storm", "{foe}, {other} with Hail distances 1 5", "{foe} with Doom", "{foe} as Grab"],
    "Slag": ["{foe} with Venom", "{foe} with Rot", "{foe} with Blaze", "{foe} with Blaze phases 2", "{foe} as Grab"],
}
_ACTIONS = {
    "Wren": [
        "switch Field",
        "switch Field points 10",
        "move 5 by Wings",
        "weakness {foe}",
        "reload Ram",
        "reload Plate",
        "switch Flare",
        "reload Flare",
    ],
    "Old Moth": [
        "switch Circle",
        "switch Mist",
        "switch Vigour",
        "switch Vigour points 10",
        "shift Storm, Doom",
        "shift Hail",
    ],
    "Slag": ["switch Flames on", "squeeze", "recover"],
}
_ASIDES = ("Slag: release Blaze", '"Old Moth": release Doom', '"Old Moth": release Storm', "Wren: abort switch Field")
_ASIDES += ("rest {foe}", "rest {foe} full", "unmark {foe} afflicted", "mark {foe} stunned", "hurt {foe} stun 15")


def play(state, random):
    """A line that is likely to be legal now."""
    if not state.started or state.pending or state.acting is None:
        return "start" if not state.started else "damage" if state.pending else "next"
    if random.random() < 0.12:
        return aside(state, random)
    return "next" if state[state.acting].phase is None else action(state, state.acting, random)


def action(state, who, random):
    if random.random() < 0.35:
        return _filled(random.choice(_ACTIONS.get(who, ["escape", "stand"])), state, random, who)
    means = _filled(random.choice(_ATTACKS.get(who, ["{foe}", "{foe} with Punch"])), state, random, who)
    return f"attack {means} roll {random.randint(4, 13)}{random.choice(['', '', ' wait'])}"


def aside(state, random):
    return _filled(random.choice(_ASIDES), state, random)


def _filled(line, state, random, who=""):
    others = [name for name in state.combatants if name != who]
    foe, other = random.sample(others, 2) if others[1:] else (who, who)
    return line.format(foe=f'"{foe}"', other=f'"{other}"')
