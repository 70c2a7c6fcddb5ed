import pytest

from phasekeeper.domain.rulebook import Refusal
from tests.novus.cast import declaring, duel, move, novus, troll, wren
from tests.table import character


def test_an_effect_that_is_only_text_is_shown_when_the_move_is_used():
    fight = declaring(wren(), troll(), move("Shove", ap=3, effect="The foe steps back.")).given("attack Troll as Shove")
    assert "Shove: The foe steps back." in fight.play("resolve roll 5 5")["story"]


def test_a_roster_replaces_the_published_move_of_that_name():
    fight = declaring(wren(), troll(), move("cut", cost=5, ab=3, ap=2)).given("declare attack Troll as Cut")
    assert fight.show("Wren")["ap"] == 3
    assert fight.play("resolve roll 2 2")["damage"] == 10 + 2 - 5


def test_a_replaced_dodge_is_still_a_dodge():
    fight = duel(wren(), troll(), move("Basic Dodge", ap=2, **{"def": 2})).given("declare dodge").reopen()
    assert (fight.show("Troll")["def"], fight.show("Troll")["ap"]) == (17, 3)


def test_a_move_that_is_in_no_catalogue_is_refused_by_name():
    with pytest.raises(Refusal, match="no Move called Feint"):
        novus(character("Novice", skills=[{"name": "Axes", "ranks": 9, "moves": ["Feint"]}]))


def test_naming_a_missing_move_says_how_to_add_it():
    assert "[[move]]" in duel().refusal("Wren: learn Feint for Swords").message
