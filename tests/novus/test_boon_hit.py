import pytest

from tests.novus.cast import clash, hit, last_entry


def test_a_boon_needs_a_roll_just_made():
    assert clash("attack Troll").refused("boon Knock") == "BOON-HIT"
    assert hit().given("next").refused("Wren: boon Knock") == "BOON-HIT"


@pytest.mark.parametrize(("total", "hp"), [(24, 46), (9, 60)])
def test_one_that_an_amendment_leaves_unearned_is_passed_over(total, hp):
    fight = hit()
    blow = last_entry(fight)
    fight.play("boon Strong", "next", f"amend {blow} resolve total {total}")
    assert fight.show("Troll")["hp"] == hp
