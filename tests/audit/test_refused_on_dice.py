"""A command that is refused only on some of the engine's dice could be given until they suit."""

from itertools import count

import pytest

from phasekeeper.store.verification import verify_fight
from tests.audit.duels import hero, novus
from tests.audit.test_leaning import for_players, listed

ON_A_HIT = "attack Orc with Bolt mod -2 dice 1 2"  # too few faces, which only a hit finds out


@pytest.fixture
def refused_once():
    return next(fight for _ in count() if not (fight := hero(seed=None)).session.send(ON_A_HIT).ok)


@pytest.mark.parametrize("command", ["attack Orc", "attack Imp roll 18", "attack Orc as Haymaker"])
def test_the_next_entry_says_so_though_another_process_records_it(refused_once, command):
    assert refused_once.history.fight.version == 2
    assert refused_once.store.open("test").send(command).ok
    assert (listed(refused_once, "rerolls"), refused_once.play("why 3")["tries"]) == ([3], 2)
    assert verify_fight(refused_once.store.catalogue, "test").fault is None


def test_nobody_elses_entry_uses_it_up(refused_once):
    between = ("undo", "redo", 'dispute 2 "no"', "note x", "skill per", "move")
    assert listed(refused_once.given(*between, "attack Orc"), "rerolls") == [9]


def test_the_players_are_told_and_only_once(refused_once):
    fight = refused_once.given("attack Orc roll 18", "next", "next", "next", "attack Orc")
    assert ("Try 2" in for_players(fight, 3), listed(fight, "rerolls")) == (True, [3])


def test_a_refusal_that_any_dice_would_bring_is_no_try():
    fight = hero(seed=None)
    fight.refusal("attack Orc with Bolt roll 3 stundie 9 knockback 99 dice 1 2")
    fight.refusal("attack Orc with Bolt range 9999")
    assert fight.given("attack Orc").play("why")["tries"] == 1


def test_a_second_helper_does_not_get_a_successful_first_aid_refused():
    fight = novus("resolve roll 9 9", "boon bleed", "Orc, Ana: aid Ana bonus 90")
    assert "bleeding" not in fight.show("Ana")["conditions"]
