"""Two who trade blows, in each game."""

from tests.table import Fight, character

STURDY = {"spd": 4, "con": 20, "stun": 60, "body": 15, "end": 60, "pd": 10, "ed": 10}


def hero(*commands, options=(), seed=1, store=None):
    """Ana is up, and the first command is entry 3."""
    bolt = {"name": "Bolt", "kind": "ranged", "damage": "8d6"}
    frag = bolt | {"name": "Frag", "advantages": ["explosion"]}
    levels = [{"name": "All", "count": 2, "cost": 8}]
    ana = character("Ana", side="party", dex=20, attacks=[bolt, frag], levels=levels, **STURDY)
    others = character("Orc", dex=18, attacks=[bolt], **STURDY) + character("Imp", dex=10, **STURDY)
    return Fight("hero5", ana, others, options=options, seed=seed, store=store).given("start", *commands)


def novus(*commands, hp=60, seed=1):
    """Entry 2 is Ana's initiative and 6 the Orc's declaration. He is up, and the first command is entry 7."""
    sword = [{"name": "Sword", "ab": 10, "base_damage": 8, "size": "medium"}]
    ana = character("Ana", side="party", hp=hp, weapons=sword, **{"def": 18})
    fight = Fight("novus", ana, character("Orc", hp=60, weapons=sword, **{"def": 18}), seed=seed)
    fight.given("Ana: initiative total 5", "Orc: initiative total 20", "start", "attack Orc", "attack Ana")
    return fight.given(*commands)


def board(fight):
    return fight.play("show")["combatants"]
