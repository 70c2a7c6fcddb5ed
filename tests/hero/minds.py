"""Ash as a mentalist, against Birch's EGO of 15 and Mental Defense of 5."""

from tests.hero.ring import power, ring


def mentalist(kind="mind control", dice="12d6", *, rules="hero6", birch=None, levels=(), **keys):
    victim = {"ego": 15, "mental_defense": 5} | (birch or {})
    return ring(power(dice, "mental", power=kind, **keys), rules=rules, birch=victim, levels=levels)


def holds(fight, who="Birch"):
    return fight.show(who)["mental_holds"]
