"""A GM who plays legally, and then thinks better of it in every way that there is."""

from phasekeeper.domain.novus.catalogue import CHANGEABLE
from phasekeeper.domain.timeline import standing

HERO_ATTACKS = {
    "Wren": ["with Sabre", "with Maul", "with Pistol", "as Grab", "as Legsweep", "with Maul as Haymaker"],
    "Old Moth": [f"with {name}" for name in ("Gale", "Dread", "Burst", "Glare", "Web", "Wither", "Hex", "Gale")],
    "Slag": ["", "with Claw", "as Grab"],
}
BOONS = ("Bleeder", "Daze Foe", "Knock Prone", "Strong Attack", "Initiative Boost", "Attack Boost", "Disarm Foe")
DECLARATIONS = (
    "attack {foe}",
    "attack {foe} defensively 1",
    "attack {foe} split, attack {foe} split",
    'attack {foe} as "Shoulder Dip", block as "Turning Blade"',
    'attack {foe} as Answer, block as "Turning Blade"',
    "attack {foe} as Rattle, use Jeer at {foe}",
    "attack {foe} as Rattle, use Gather",
    "use Jeer at {foe}, use Gather",
    "attack {foe} as Unread",
    "cast Ward at {foe}",
    'cast "Cause Fear" at {foe}',
    "dodge",
)
RULINGS = (
    'effect {who} {value} {by:+} "charm" for {n} rounds',
    'effect {who} {value} {by:+} "omen" until attack',
    'effect {who} {value} {by:+} "charm"',
    'effect {who} stunned "spell" for {n} rounds',
    'lift {who} "charm"',
    "hurt {who} 1{n} slashing",
    "heal {who} {n}",
    "set {who} ap {n}",
    "rest {who}",
    "card Rattle damage {by}",
)


def play(state, random):
    """A line that is likely to be legal now."""
    if not state.started:
        return "start"
    if state.acting is None or random.random() < 0.06:
        return random.choice(["next", _aside(state, random)])
    return (_novus if state.rules == "novus" else _hero)(state, random)


def change(history, random):
    """What follows `amend` or `whatif`."""
    steps = [step for step in standing(history, history.fight) if step.number > 2]
    if not steps:
        return "2 insert note early"
    recent = steps[: random.choice([4, 12, 99])]
    step = random.choice([each for each in recent if each.is_attack or random.random() < 0.25] or recent)
    state, only = history.fight.state, random.choice(["", "only "])
    match random.choice(["replace", "replace", "replace", "drop", "insert", "order"]):
        case "drop":
            return f"{step.number} {only}drop"
        case "insert":
            return f"{step.number} {only}insert {_aside(state, random)}"
        case "order":
            field = "initiative" if state.rules == "novus" else "dex"
            return f"{step.number} {only}insert set {_anyone(state, random)} {field} {random.randint(8, 26)}"
    return f"{step.number} {only}{_otherwise(step, state, random)}"


def _otherwise(step, state, random):
    who = getattr(step.instruction.commands[0], "who", "") if step.instruction.commands else ""
    if state.rules == "novus":
        if step.is_attack:
            return f"resolve roll {random.randint(2, 9)} {random.randint(2, 9)}"
        return _declaration(state, who, random) if who else "next"
    if step.is_attack:
        return _attack(state, who, random)
    return random.choice(["levels dcv 1", "levels ocv 1", "dodge", step.instruction.text])


def _hero(state, random):
    who = state.acting
    if state.pending:
        return "damage"
    if state[who].phase is None:
        return "next"
    others = ["levels ocv 1", "levels dcv 1", "dodge", "recover", "next", "stand", "escape", "hold"]
    return _attack(state, who, random) if random.random() < 0.65 else random.choice(others)


def _attack(state, who, random):
    means = random.choice(HERO_ATTACKS.get(who, ["with Sling"]))
    targets = dict.fromkeys(_foe(state, who, random) for _ in range(3 if "Burst" in means else 1))
    roll = random.choice(["", "", f"roll {random.randint(4, 16)}", f"roll {random.randint(4, 16)} wait"])
    return f"attack {', '.join(targets)} {means} {roll}"


def _novus(state, random):
    who = state.acting
    if state.wave == 0:
        return _declaration(state, who, random)
    if (blow := state.blows.get(who)) and blow.boons:
        return f"boon {random.choice(BOONS)}"
    if state[who].next_roll is None:
        return "next"
    return random.choice(["resolve", "resolve", f"resolve roll {random.randint(2, 9)} 9", "forgo"])


def _declaration(state, who, random):
    words = random.choice(DECLARATIONS) if random.random() < 0.75 else DECLARATIONS[0]
    return f"declare {words.format(foe=_foe(state, who, random))}"


def _aside(state, random):
    if state.rules == "novus" and random.random() < 0.7:
        figures = {"value": random.choice(CHANGEABLE), "by": random.choice([-3, -1, 2]), "n": random.randint(1, 3)}
        return random.choice(RULINGS).format(who=_anyone(state, random), **figures)
    who, gauge = _anyone(state, random), "hp" if state.rules == "novus" else "stun"
    return random.choice([f"adjust {who} {gauge} -{random.randint(1, 30)}", f"mark {who} prone", "note a pause"])


def _anyone(state, random):
    return f'"{random.choice(list(state.combatants))}"'


def _foe(state, who, random):
    return f'"{random.choice([name for name in state.combatants if name != who])}"'
