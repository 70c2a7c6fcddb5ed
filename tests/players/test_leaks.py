"""Whole fights, read as the players would, for anything that they should not know."""

from random import Random

import pytest
from msgspec.structs import replace

from phasekeeper.bundled import bundled_fights
from phasekeeper.domain.games import RULESETS
from phasekeeper.domain.state import PARTY as PARTY_SIDE
from phasekeeper.projections.explanation import Explanation
from phasekeeper.projections.players.chronicle import Chronicle
from phasekeeper.session import Store
from tests.invariants import babble
from tests.invariants.casts import CASTS
from tests.invariants.games import GAMES
from tests.players.scene import BRUTE, LURKER, PARTY, ambush, everything, numbers_in, words_in
from tests.table import Fight

TELL_TALE = 9000  # a third of it is still more than any honest figure
HONEST = 1000

# Those that add nothing to the damage that a foe does, which the party is rightly told.
_HERO = ("dex", "ego", "con", "rec", "pd", "ed", "rpd", "ocv", "dcv", "stun", "body", "end", "knockback_resistance")
FIELDS = {"hero5": _HERO, "hero6": _HERO, "novus": ("def", "hp", "ar", "con", "fate", "initiative")}


def with_tell_tale_foes(rules, random):
    """Only some figures are made huge in any one fight: with all of them, no blow would land."""
    options = [option for option in RULESETS[rules].options if random.random() < 0.5]
    fight = Fight(rules, CASTS[rules], options=options, seed=random.randrange(1000))
    foes = [who for who, each in fight.session.state.combatants.items() if each.sheet.side != PARTY_SIDE]
    fields = [field for field in RULESETS[rules].fields if field.removeprefix("max_") in FIELDS[rules]]
    for who in foes:
        for field in random.sample(fields, len(fields) // 3):
            fight.play(f'set "{who}" {field} {TELL_TALE + random.randrange(900)}')
    return fight.given(f'hide "{random.choice(foes)}"')


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rules", CASTS)
def test_random_play_gives_away_no_figure_of_a_foes_and_nobody_hidden(rules, seed):
    fight = with_tell_tale_foes(rules, random := Random(seed))
    for _ in range(40):
        any(fight.session.send(way).ok for way in GAMES[rules].ways_on)
        for _ in range(3):
            line = babble.command(fight.history, random)
            fight.session.send(f'{line} allow "xyzzy"' if random.random() < 0.3 else line)
    seen = everything(fight)
    hidden = [who for who, each in fight.session.state.combatants.items() if each.sheet.hidden]
    assert sum(isinstance(each, Explanation) for each in seen) > 25
    assert [each for each in seen if max(numbers_in(each), default=0) > HONEST] == []
    assert [each for each in seen if any(secret in words_in(each) for secret in ("xyzzy", *hidden))] == []


def test_two_fights_that_differ_only_in_secrets_look_the_same():
    def played(brute, lurker, spy, seed):
        fight = ambush(PARTY, brute, lurker, seed=seed).given(
            "start",
            "attack Kestrel with Stiletto roll 3 stun 15 body 4",
            "next",
            "levels ocv 2 dcv 2",
            "attack Slag with Gale roll 3 dice 6 5 4 4 4 4 3 2",
            "next",
            "levels dcv 1",
            "attack Kestrel with Cannon roll 3 stun 25 body 9",
            "next",
            "attack Kestrel with Hex roll 3",
            "next",
            "attack Slag with Gale roll 18",
            "late Slag: abort dodge",
            f"leave {spy}",
            "next",
            "block",
        )
        fight.until("Slag").play("attack Kestrel with Punch block 3", "next", "recover", "next", "next")
        return [replace(each, time=None) if isinstance(each, Explanation) else each for each in everything(fight)]

    other = BRUTE
    for old, new in {"dex = 12": "dex = 17", "ed = 12": "ed = 10", "str = 35": "str = 50", "9d6": "7d6"}.items():
        other = other.replace(old, new)
    other = other.replace("7919", "5000").replace("811", "70").replace("Streetwise", "Sly").replace("syndicate", "law")
    first = played(BRUTE, LURKER, "Nightjar", seed=1)
    assert first == played(other, LURKER.replace("Nightjar", "Owl").replace("26", "30"), "Owl", seed=2)
    assert "Kestrel takes 15 STUN." in words_in(first)


@pytest.mark.parametrize("bundled", bundled_fights(), ids=lambda each: each.title)
def test_in_a_bundled_fight_each_foe_can_be_hidden_without_trace(bundled):
    session = Store(":memory:").import_log(bundled.log)
    history = session.history

    def story():
        view = Chronicle(history, history.fight)
        return words_in([view.explain(number) for number in range(1, history.fight.version + 1)])

    foes = [who for who, each in session.state.combatants.items() if each.sheet.side != PARTY_SIDE]
    assert any(who in story() for who in foes)
    for who in foes:
        assert session.send(f'hide "{who}"').ok
        assert who not in story()
