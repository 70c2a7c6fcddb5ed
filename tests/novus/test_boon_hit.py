import pytest

from tests.novus.cast import clash, hit, last_entry


def test_a_boon_needs_a_roll_just_made():
    assert clash("attack Troll").refused("boon Knock") == "BOON-HIT"
    assert hit().given("next").refused("Wren: boon Knock") == "BOON-HIT"


@pytest.mark.parametrize(("total", "hp"), [(24, 46), (9, 60)])
def test_one_that_an_amendment_leaves_unearned_stops_it_until_it_is_dropped(total, hp):
    fight = hit()
    blow, boon = last_entry(fight), fight.play("boon Strong")["entry"]
    assert fight.play(f"whatif {blow} resolve total {total}")["stopped"] == boon
    assert fight.given(f"amend {blow} dropping {boon} resolve total {total}").show("Troll")["hp"] == hp
