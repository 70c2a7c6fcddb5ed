"""The play on which amendments are stacked has to reach every kind of effect, or it proves little about them."""

from random import Random

from phasekeeper.domain.novus.catalogue import CHANGEABLE
from phasekeeper.domain.timeline import standing
from tests.invariants import amending
from tests.invariants.referee import Referee


def kinds(event):
    name, rule = type(event).__name__, getattr(event, "rule", "")
    if name == "EffectBegan":
        ways = (way for way in ("next_attack", "against", "waiting", "last") if getattr(event, way))
        return {event.on, rule, *ways}
    return {name, (name, rule)}


def test_seeded_play_reaches_every_kind_of_effect():
    found = set()
    for seed in range(4):
        random, gm = Random(seed), Referee("novus", [], seed, at_table=False)
        for _ in range(250):
            if not gm.ask(amending.play(gm.state, random)).ok:
                gm.move_on()
        found.update(*(kinds(event) for step in standing(gm.history, gm.history.fight) for event in step.events))
        gm.the_log_holds_it_all()
    changes = {*CHANGEABLE, "next_attack", "against", "waiting", "last", "MOVE-RESULT", "EFFECT-GM", "EffectEnded"}
    results = {("ConditionGained", "MOVE-RESULT"), ("AttackGranted", "MOVE-RESULT"), ("GripChanged", "WEAPON-DISARM")}
    assert changes | results | {"Healed", "BleedingChanged", "SaveRolled", "BlockRolled", "BoostGained"} <= found
