"""Three sparring partners with round figures, in either edition, at the start of Ash's first Phase.

Ash: CV 7, STR 20, Phases 3 6 9 12. Birch: CV 4, Phases 4 8 12. Cedar: CV 3, Phases 6 12.
The last two have no defences and no REC, and are too tough to Stun or fell by accident.
"""

from tests.hero.cast import attack
from tests.table import Fight, character

BOLT = attack("Bolt", "ranged", "8d6", defense="ed")
KNIFE = attack("Knife", "hth", "1d6K")
RIFLE = attack("Rifle", "ranged", "2d6K")
MIND = attack("Mind", "mental", "4d6")

_ASH = {"str": 20, "dex": 21, "con": 20, "spd": 4, "pd": 5, "ed": 5, "rec": 0, "end": 100, "stun": 50}
_TOUGH = {"con": 99, "body": 50, "pd": 0, "ed": 0, "rec": 0, "end": 100, "stun": 200}


def ring(*attacks, birch=None, options=(), rules="hero5", start=True, **ash):
    def sheet(name, cv, keys):
        return character(name, **({"ocv": cv, "dcv": cv} if rules == "hero6" else {}) | keys)

    fight = Fight(
        rules,
        sheet("Ash", 7, _ASH | {"attacks": attacks or [BOLT, KNIFE, RIFLE, MIND]} | ash),
        sheet("Birch", 4, _TOUGH | {"dex": 12, "spd": 3} | (birch or {})),
        sheet("Cedar", 3, _TOUGH | {"dex": 9, "spd": 2}),
        options=options,
    )
    return fight.given("start") if start else fight


def sixth(*attacks, **keys):
    return ring(*attacks, rules="hero6", **keys)


def power(damage, kind="ranged", **keys):
    return attack("Power", kind, damage, **keys)


def odds(fight, words, *keys, who="Ash", target="Birch"):
    """One figure of the odds, or a tuple of several."""
    data = fight.play(f"{who}: odds {target} {words}")
    return data[keys[0]] if len(keys) == 1 else tuple(data[key] for key in keys)


def taken(fight, words):
    """The STUN and BODY that Birch takes from a hit."""
    data = fight.play(f"attack Birch roll 5 {words}")["taken"]
    return data["stun"], data["body"]


def dcv(fight, who="Ash"):
    return fight.show(who)["dcv"]["hth"]


def value(fight, key, who="Birch"):
    shown = fight.show(who)
    return shown[key] if key in shown else shown["characteristics"][key]


def has(fight, condition, who="Birch"):
    return condition in fight.show(who)["conditions"]


def told(fight, command):
    """What the GM reads in reply."""
    reply = fight.session.send(command)
    assert reply.ok, reply.lines
    return " ".join(reply.lines)


def card(fight, who="Ash"):
    return told(fight, f"show {who}")
