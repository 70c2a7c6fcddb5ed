"""GROUP-FIRE: a group stops shooting at someone who has fallen."""

import pytest

from phasekeeper.store.verification import verify_fight
from tests.hero.cast import attack
from tests.table import Fight, character

AGENTS = character("Agent", count=3, dex=20, attacks=[attack("Gun", "ranged", "8d6")])


def ambush(*options, stun=20):
    cast = (character(name, side="party", stun=stun, body=30, con=60) for name in ("Moth", "Wren"))
    return Fight("hero6", AGENTS, *cast, options=options).given("start")


def at_table(fight, line):
    reply = fight.session.send(line, at_table=True)
    assert reply.ok, reply.lines
    return reply.data


def half_phases(fight):
    return [fight.show(f"Agent {number}")["half_phases"] for number in (1, 2, 3)]


def test_those_who_have_yet_to_attack_keep_their_phase_and_their_end():
    fight = ambush("hold-fire", stun=1)
    assert "Agent 2 and Agent 3 hold fire" in fight.play("Agent*: attack Moth rolls 5 5 5")["story"]
    assert half_phases(fight) == [0, 2, 2]
    assert fight.show("Agent 2")["end"] == 20


def test_without_the_option_they_all_fire():
    assert half_phases(ambush(stun=1).given("Agent*: attack Moth rolls 5 5 5")) == [0, 0, 0]


def test_they_can_then_attack_someone_else():
    fight = ambush("hold-fire", stun=1).given("Agent*: attack Moth rolls 5 5 5", "Agent*: attack Wren rolls 18 18")
    assert half_phases(fight) == [0, 0, 0]


def test_someone_who_was_down_already_is_attacked_on_purpose():
    fight = ambush("hold-fire").given("set Moth stun 0", "Agent*: attack Moth rolls 5 5 5")
    assert half_phases(fight) == [0, 0, 0]


def test_with_the_tables_dice_each_attack_waits_for_the_damage_before_it():
    fight = ambush("hold-fire")
    at_table(fight, "Agent*: attack Moth rolls 5 6 7")
    assert half_phases(fight) == [0, 2, 2]
    assert "Rolled 6" in at_table(fight, "damage stun 12 body 4")["story"]
    assert "Agent 3 holds fire" in at_table(fight, "damage stun 12 body 4")["story"]
    assert half_phases(fight) == [0, 0, 2]
    assert verify_fight(fight.store.catalogue, "test").fault is None


def test_a_miss_keeps_nobody_waiting():
    fight = ambush("hold-fire")
    at_table(fight, "Agent*: attack Moth rolls 18 5 18")
    at_table(fight, "damage stun 12 body 4")
    assert (half_phases(fight), fight.session.state.pending) == ([0, 0, 0], ())


def test_a_hit_on_another_target_keeps_nobody_waiting():
    fight = ambush("hold-fire")
    at_table(fight, "Agent 1-2: attack among Moth, Wren rolls 5 5")
    assert [hit.target for hit in fight.session.state.pending] == ["Moth", "Wren"]


def test_an_amended_blow_that_no_longer_fells_him_lets_the_next_attack_be_made():
    fight = ambush("hold-fire")
    at_table(fight, "Agent*: attack Moth rolls 5 18 18")
    felling = at_table(fight, "damage stun 40 body 8")["entry"]
    assert half_phases(fight.given(f"amend {felling} damage stun 8 body 0")) == [0, 0, 0]


@pytest.mark.parametrize("dice", ["rolls 5 5 19", "rolls 5 5 5 shots 3"])
def test_an_attack_that_would_be_refused_is_refused_at_once(dice):
    assert not ambush("hold-fire").session.send(f"Agent*: attack Moth {dice}", at_table=True).ok


def test_in_novus_a_group_that_is_given_a_new_target_holds_fire_too():
    goblins = character("Goblin", count=3, weapons=[{"name": "Claw", "ab": 30, "base_damage": 60}])
    fight = Fight("novus", goblins, character("Ana"), character("Bo"), options=["hold-fire"])
    fight.given("Goblin*: initiative 9 9", "Ana: initiative 2 2", "Bo: initiative 2 3", "start", "next", "next")
    fight.given("Goblin*: declare attack Ana", "set Ana hp 0")
    story = fight.play("Goblin*: resolve at Bo rolls 12 12 12")["story"]
    assert "Goblin 2 and Goblin 3 hold fire" in story
