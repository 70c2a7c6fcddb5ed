"""An amendment that moves someone up the order does not use up a turn that he has yet to take."""

from tests.audit.duels import hero, novus

MISS = "attack Orc with Bolt roll 17"
QUICKER = "amend 2 insert set Imp dex 19"


def test_the_last_next_stops_for_him():
    fight = hero(MISS, "next", QUICKER)
    assert fight.play("show")["acting"] == "Imp"
    assert fight.given("next").play("show")["acting"] == "Orc"


def test_it_is_refused_until_he_has_caught_up_with_those_who_acted_since():
    fight = hero(MISS, "next", "attack Ana with Bolt roll 17")
    assert "play on until Imp has acted too" in " ".join(fight.session.send(QUICKER).lines)
    assert fight.given("next", "attack Ana roll 17").play(QUICKER)["entry"] == 8


def test_a_new_novus_round_begins_with_whoever_now_declares_first():
    fight = novus("resolve roll 2 3", "next", "resolve roll 2 3", "next")
    assert fight.play("show")["acting"] == "Ana"
    assert fight.given("amend 3 Orc: initiative total 3").play("show")["acting"] == "Orc"
