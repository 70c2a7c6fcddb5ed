"""Ash's Rifle, on a Birch of 10 BODY."""

from tests.hero.ring import power, sixth


def shot(place, body, *dice, options=("impairing", "disabling"), **birch):
    """`body` is as rolled, before the location's multiplier."""
    fight = sixth(power("4d6K"), options=["hit-locations", *options], birch={"body": 10} | birch)
    return fight.given(f"attack Birch at {place} roll 3 stun {body} body {body} {' '.join(dice)}")


def effects(fight):
    return {(each["label"], each["on"], each["value"]) for each in fight.show("Birch")["effects"]}
