"""Seeded play with HERO's powers and their limits, with amendments. PHASEKEEPER_FIGHTS=N plays more fights."""

from random import Random

import pytest

from phasekeeper.domain.hero.model.state import HeroEvent
from phasekeeper.domain.hero.registry import MODULES
from phasekeeper.domain.messages import defined_in
from phasekeeper.domain.timeline import standing
from phasekeeper.projections.players import hero_limits, hero_powers
from tests.invariants import babble, limited, powered
from tests.invariants.referee import PERMISSION, Referee
from tests.invariants.test_stacked_amendments import FIGHTS, Sceptic
from tests.players.scene import everything, numbers_in, words_in
from tests.players.test_leaks import HONEST, TELL_TALE

EDITIONS = pytest.mark.parametrize("rules", ["hero5", "hero6"])
CASTS = pytest.mark.parametrize("cast", [powered, limited], ids=["powers", "limits"])
LONG_AFTER = {*range(1500, 1530), *range(7200, 7230)}  # the Turns in which 5 hours and a day of Impairing are up


def table(cast, rules, seed, kind=Referee):
    return kind(rules, cast.OPTIONS, seed, at_table=False, cast=cast.CAST)


def play(cast, gm, random, lines, send=None):
    for _ in range(lines):
        if not (send or gm.ask)(cast.play(gm.state, random)).ok and random.random() < 0.3:
            gm.move_on()


def change(cast, gm, random):
    steps = [step for step in standing(gm.history, gm.history.fight) if step.number > 2][: random.choice([5, 25])]
    step, only = random.choice(steps), random.choice(["", "", "only "])
    who = getattr(step.instruction.commands[0], "who", "") if step.instruction.commands else ""
    ways = ["drop", f"insert {cast.aside(gm.state, random)}"]
    ways += [cast.action(gm.state, who, random)] * 2 if who in gm.state.combatants else []
    return f"{step.number} {only}{random.choice(ways)}"


@pytest.mark.parametrize(("cast", "told"), [(powered, hero_powers), (limited, hero_limits)], ids=["powers", "limits"])
def test_the_play_reaches_every_event_of_these_powers(cast, told):
    modules = [each for each in vars(told).values() if each in MODULES and ".powers." in each.__name__]
    missing = set(defined_in(modules, HeroEvent))
    for seed, rules in enumerate(["hero5", "hero6"] * 10):
        if missing:
            play(cast, gm := table(cast, rules, seed), Random(seed), 400)
            missing -= {type(event) for step in standing(gm.history, gm.history.fight) for event in step.events}
    assert missing == set()


@pytest.mark.parametrize("fight", range(FIGHTS))
@EDITIONS
@CASTS
def test_every_invariant_holds_through_play_babble_and_amendments(cast, rules, fight):
    random, gm = Random(f"{rules} {fight}"), table(cast, rules, fight, Sceptic)
    try:
        play(cast, gm, random, 20)
        for _ in range(12):
            play(cast, gm, random, 8, gm.send)
            for verb in (random.choice(cast.VERBS), "attack"):
                gm.send(babble.command(gm.history, random, verb=verb) + PERMISSION * (random.random() < 0.5))
            gm.undo_restores(cast.play(gm.state, random))
            gm.amend_with_itself(random.randrange(20))
            gm.amend(change(cast, gm, random))
        gm.time_passes()
        gm.the_log_holds_it_all()
    except AssertionError:
        print("\n".join(line for line in gm.sent if not line.startswith(("whatif", "why"))))
        raise


@pytest.mark.parametrize("hidden", ["Slag", "Rough 1"])
@EDITIONS
@CASTS
def test_the_players_learn_no_figure_of_a_foes_and_of_nobody_hidden(cast, rules, hidden):
    random, gm = Random(f"{rules} {hidden}"), table(cast, rules, 1)
    for field in ("con", "stun", "end", "rec", *random.sample(["ego", "body", "mental_defense", "power_defense"], 2)):
        full = f"max_{field}" if field in ("stun", "body", "end") else field
        gm.fight.play(*(f'set "{who}" {full} {TELL_TALE + 7}' for who in ("Slag", "Rough 2")))
    gm.fight.play(f'hide "{hidden}"')
    play(cast, gm, random, 200)
    seen = everything(gm.fight)
    assert [each for each in seen if max(numbers_in(each) - LONG_AFTER, default=0) > HONEST] == []
    assert [each for each in seen if hidden in words_in(each)] == []
